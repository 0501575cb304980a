import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { withNames } from '@/lib/case/edits';
import { shortName } from '@/lib/case/models';
import type { Plan } from '@/lib/case/plan';
import { disagreementWith, type ServedModel } from '@/lib/inference/served-models';
import { vllmCommand } from '@/lib/inference/vllm-command';
import type { Inspection } from '@/lib/worker/inspection';
import { edit } from '../state/case-store';
import { openModels, useModels } from '../state/model-store';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { CopyButton } from '../ui/copy-button';

export function HowToStart({ plan }: { plan: Plan }): ReactNode {
  const t = useTranslations('server');
  const command = vllmCommand(plan);
  return (
    <div className="flex flex-col items-start gap-2">
      <p>{t('howToStart')}</p>
      <pre className="w-full rounded-lg bg-sunken px-3 py-2 font-mono text-xs whitespace-pre-wrap">{command}</pre>
      <CopyButton label={t('copyCommand')} text={() => command} />
      <p className="text-xs text-muted">{t('elsewhere')}</p>
    </div>
  );
}

/** Warns when the server has another model or window than the case, and offers to take the server's. */
export function ServerDisagreement({
  models,
  inspection: { plan, sentModel },
}: {
  models: ServedModel[];
  inspection: Inspection;
}): ReactNode {
  const t = useTranslations('server');
  const tModels = useTranslations('models');
  const atHand = useModels((state) => state.list.models).map(({ id }) => id);
  const found = disagreementWith(models, plan, sentModel, atHand);
  if (!found) return null;
  const { served, name, model, window, isKnown } = found;
  const adopt = (): void =>
    edit((subject) => ({ ...withNames(subject, model ?? plan.model, served.id), ...(window && { window }) }));
  return (
    <Callout tone="warn" className="space-y-1.5 text-xs">
      {(name ?? model) !== undefined && (
        <p>
          {t('otherModel', {
            served: shortName(model ?? served.id),
            ours: shortName(model ? plan.model : (sentModel ?? plan.model)),
          })}
        </p>
      )}
      {name !== undefined && !isKnown && <p>{t('unknownModel', { ours: shortName(plan.model) })}</p>}
      {window !== undefined && <p>{t('otherWindow', { served: window, ours: plan.window })}</p>}
      <Button small className="text-ink" onClick={adopt}>
        {t('adopt')}
      </Button>
      {!isKnown && (
        <Button small className="ml-1.5 text-ink" onClick={() => openModels({ id: served.root ?? served.id })}>
          {tModels('loadServed')}
        </Button>
      )}
    </Callout>
  );
}
