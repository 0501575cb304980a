import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import * as z from 'zod';
import { fleetsFor } from '@/lib/capacity/alternatives';
import type { Gpu } from '@/lib/capacity/gpus';
import type { NamedModel } from '@/lib/capacity/known-models';
import { needsOtherCheckpoint, serveCommand } from '@/lib/capacity/serve-command';
import { parseWith, readNumber } from '@/lib/case/fields';
import { findModel } from '@/lib/case/models';
import type { Plan } from '@/lib/case/plan';
import { vllmCommand } from '@/lib/inference/vllm-command';
import { hardwareText, splitText } from '@/lib/wording/capacity-notes';
import type { Sizing } from '../capacity/sizing';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { TextField } from '../ui/fields';
import { Panel } from '../ui/panel';
import { usePage } from './page-store';

const SHOWN_AT_FIRST = 4;
const userCount = z.preprocess(readNumber, z.int().min(1).max(10_000_000));

/** What the case itself needs of a server: its parsers, and YaRN for a long window. */
const caseFlags = (plan: Plan): string[] =>
  vllmCommand(plan)
    .split(/ \\\n\s*/)
    .filter((line) => line.startsWith('--') && !line.startsWith('--max-model-len'));

interface FleetPanelProps {
  sizing: Sizing;
  gpus: Gpu[];
  plan: Plan;
  own: NamedModel;
}

export function FleetPanel({ sizing: { model, setup, capacity }, gpus, plan, own }: FleetPanelProps): ReactNode {
  const t = useTranslations();
  const users = usePage((state) => state.users);
  const [chosenGpu, setChosenGpu] = useState<string>();
  const [showsAll, setShowsAll] = useState(false);
  const fleets = fleetsFor(model.architecture, setup, capacity.request_tokens, users, gpus);
  // The card of the setup is always among them, since it is probably the one at hand.
  const shown = fleets.filter(
    (fleet, index) => showsAll || index < SHOWN_AT_FIRST || fleet.setup.gpu.name === setup.gpu.name,
  );
  const chosen = shown.find((fleet) => fleet.setup.gpu.name === chosenGpu) ?? shown[0];
  const isCaseModel = model.id === own.id || findModel(model.id)?.id === own.id;
  const command = chosen && serveCommand(model, chosen.setup, isCaseModel ? caseFlags(plan) : []);
  return (
    <Panel title={t('capacity.fleet.title')} className="flex-1 basis-auto">
      <div className="space-y-3 p-3">
        <div className="flex items-start gap-3">
          <TextField
            label={t('capacity.fleet.users')}
            className="w-28 shrink-0"
            value={String(users)}
            onChange={(text) => usePage.setState({ users: parseWith(userCount, text) })}
          />
          <p className="self-end text-xs text-muted">{t('capacity.fleet.hint')}</p>
        </div>
        {!chosen || !command ? (
          <Callout tone="bad">{t('capacity.fleet.none', { window: setup.window! })}</Callout>
        ) : (
          <>
            <div
              role="radiogroup"
              aria-label={t('capacity.fleet.choices')}
              className="divide-y overflow-hidden rounded-lg border"
            >
              {shown.map((fleet) => (
                <label
                  key={fleet.setup.gpu.name}
                  className="flex min-h-8 cursor-pointer items-center gap-2 px-2.5 has-checked:bg-sunken"
                >
                  <input
                    type="radio"
                    name="fleet"
                    className="accent-ink"
                    checked={fleet === chosen}
                    onChange={() => setChosenGpu(fleet.setup.gpu.name)}
                  />
                  <span className="font-semibold whitespace-nowrap">{hardwareText(t, fleet.setup, fleet.copies)}</span>
                  <span className="flex-1 text-xs text-muted">{splitText(t, fleet)}</span>
                  <span className="whitespace-nowrap">{t('capacity.fleet.holds', { users: fleet.users })}</span>
                </label>
              ))}
            </div>
            <div className="flex items-center gap-2">
              <h3 className="mr-auto font-semibold">{t('capacity.fleet.command', { copies: chosen.copies })}</h3>
              {fleets.length > SHOWN_AT_FIRST + 1 && (
                <Button small look="quiet" onClick={() => setShowsAll(!showsAll)}>
                  {showsAll ? t('capacity.fleet.fewer') : t('capacity.fleet.all', { count: fleets.length })}
                </Button>
              )}
              <CopyButton label={t('capacity.fleet.copy')} text={() => command} />
            </div>
            <pre className="rounded-lg bg-sunken p-2.5 font-mono text-xs whitespace-pre-wrap">{command}</pre>
            {needsOtherCheckpoint(model, setup) && (
              <Callout tone="warn">
                {t('capacity.fleet.checkpoint', { type: t(`capacity.weightTypes.${capacity.weight_type}`) })}
              </Callout>
            )}
          </>
        )}
      </div>
    </Panel>
  );
}
