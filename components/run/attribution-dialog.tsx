import { proxy } from 'comlink';
import { useEffect, useState, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { Case } from '@/lib/case/case';
import type { Problem } from '@/lib/case/input-error';
import { callsNeeded, type Effect } from '@/lib/inference/attribution';
import { causeText } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import type { Inspection } from '@/lib/worker/inspection';
import { useBlocks } from '../state/derived';
import { useRuns } from '../state/run-store';
import { useExperiment } from '../state/use-experiment';
import { select } from '../state/view-store';
import { Badge, Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { CheckField } from '../ui/fields';
import { Swatch } from '../ui/layer';
import { Dialog, INPUT } from '../ui/overlays';

const ANSWERS = ['given', 'expected'] as const;

interface AttributionProps {
  subject: Case;
  inspection: Inspection;
  answer: string;
  onClose(): void;
}

const sizeOf = ({ support = [0] }: Effect): number => Math.max(...support.map(Math.abs));

export default function AttributionDialog({ subject, inspection, answer, onClose }: AttributionProps): ReactNode {
  const t = useTranslations();
  const { nameOf } = useBlocks(inspection.blocks);
  const { isRunning, start, stop } = useExperiment();
  const [texts, setTexts] = useState({ given: answer.trim(), expected: subject.expect?.facts?.[0]?.[0] ?? '' });
  const [addsBlocks, setAddsBlocks] = useState(true);
  const [counts, setCounts] = useState({ removed: 0, added: 0 });
  const [effects, setEffects] = useState<Effect[]>([]);
  const [scored, setScored] = useState<{ columns: (typeof ANSWERS)[number][]; total: number }>({
    columns: [],
    total: 0,
  });
  const [problem, setProblem] = useState<Problem>();
  useEffect(
    () =>
      void inspector()
        .experiments.ablations(subject)
        .then(({ value }) => value && setCounts(value)),
    [subject],
  );

  const filled = ANSWERS.filter((name) => texts[name].trim());
  const variants = counts.removed + (addsBlocks ? counts.added : 0);
  const attribute = async (): Promise<void> => {
    setEffects([]);
    setProblem(undefined);
    setScored({ columns: filled, total: variants });
    const options = { endpoint: useRuns.getState().endpoint, answers: filled.map((name) => texts[name]), addsBlocks };
    const take = async (effect: Effect): Promise<void> => setEffects((earlier) => [...earlier, effect]);
    setProblem((await inspector().experiments.attribute(subject, options, proxy(take))).problem);
  };
  const ranked = effects.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  return (
    <Dialog wide title={t('attribution.title')} description={t('attribution.description')} onClose={onClose}>
      <div className="grid grid-cols-2 gap-3">
        {ANSWERS.map((name) => (
          <label key={name} className="flex flex-col gap-0.5 text-xs text-muted">
            {t(`attribution.${name}`)}
            <textarea
              className={`${INPUT} h-20! py-1.5 text-sm text-ink`}
              value={texts[name]}
              onChange={({ target }) => setTexts({ ...texts, [name]: target.value })}
            />
          </label>
        ))}
      </div>
      <div className="flex items-center gap-2">
        {counts.added > 0 && (
          <CheckField
            label={t('attribution.adds', { count: counts.added })}
            checked={addsBlocks}
            onChange={setAddsBlocks}
          />
        )}
        <Button
          look="primary"
          className="ml-auto"
          disabled={!isRunning && filled.length * variants === 0}
          onClick={isRunning ? stop : () => start(attribute)}
        >
          {isRunning
            ? t('cancelAt', { done: effects.length, total: scored.total })
            : t('attribution.start', { calls: callsNeeded(variants, filled.length) })}
        </Button>
      </div>
      {problem && (
        <Callout tone="bad" role="alert">
          {causeText(t, problem)}
        </Callout>
      )}
      {ranked.length > 0 && (
        <table className="w-full table-fixed">
          <caption className="caption-bottom pt-2 text-left text-xs text-muted">
            {!isRunning &&
              effects.length < scored.total &&
              t('attribution.partial', { done: effects.length, total: scored.total })}{' '}
            {t('attribution.legend')}
          </caption>
          <thead className="text-left text-xs text-muted">
            <tr>
              <th className="w-2/5 py-1 font-normal">{t('attribution.block')}</th>
              {scored.columns.map((name) => (
                <th key={name} className="font-normal">
                  {t(`attribution.${name}`)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {ranked.map(({ block, name, layer, change, support, problem: refusal }) => (
              <tr key={block} className="border-t">
                <td className="flex items-center gap-1.5 py-1 pr-3">
                  <Swatch layer={layer} />
                  <button
                    type="button"
                    className="truncate hover:underline"
                    onClick={() => {
                      select({ block });
                      onClose();
                    }}
                  >
                    {name ?? nameOf(block)}
                  </button>
                  {change === 'added' && <Badge tone="neutral">{t('attribution.notSent')}</Badge>}
                </td>
                {support?.map((nats, index) => (
                  <Support key={index} nats={nats} largest={sizeOf(ranked[0]!)} />
                ))}
                {refusal && (
                  <td colSpan={scored.columns.length} className="text-xs text-muted">
                    {causeText(t, refusal)}
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Dialog>
  );
}

function Support({ nats, largest }: { nats: number; largest: number }): ReactNode {
  const format = useFormatter();
  return (
    <td>
      <span className="flex items-center gap-2">
        <span className="w-12 shrink-0 text-right">
          {format.number(nats, { signDisplay: 'exceptZero', minimumFractionDigits: 1, maximumFractionDigits: 1 })}
        </span>
        <span
          aria-hidden
          className={`h-2 rounded-full ${nats > 0 ? 'bg-focus' : 'bg-bad'}`}
          style={{ width: `${(70 * Math.abs(nats)) / (largest || 1)}%` }}
        />
      </span>
    </td>
  );
}
