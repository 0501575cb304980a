import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isImported, type Case } from '@/lib/case/case';
import { withOutputLimit } from '@/lib/case/edits';
import { withValue } from '@/lib/case/paths';
import { CAPPED_LAYERS, CAPS, tokensUnder, type Cap, type Layer } from '@/lib/case/plan';
import type { BudgetField } from '@/lib/case/prompt';
import type { Inspection } from '@/lib/worker/inspection';
import { edit } from '../state/case-store';
import { Button } from '../ui/button';
import { layerColour } from '../ui/layer';
import { TokenInput } from '../ui/token-input';

/** Shown only for a case that has something under them. */
const RARE_CAPS: Cap[] = ['guidelines_max', 'results_max'];
const RESERVES = ['response_reserve', 'thinking_reserve', 'margin'] as const;

function Setting({
  label,
  field,
  note,
  children,
}: {
  label: string;
  field: string;
  note?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="grid grid-cols-[9.5rem_minmax(0,1fr)] items-center gap-x-3">
      <span title={field} className="leading-4">
        {label}
        <span className="block text-xs text-muted">{note}</span>
      </span>
      {children}
    </div>
  );
}

export function BudgetControls({
  inspection: { plan, defaults },
  subject,
}: {
  inspection: Inspection;
  subject: Case;
}): ReactNode {
  const t = useTranslations();
  if (isImported(subject)) {
    const label = t('settings.output_limit');
    const setLimit = (limit: number | undefined): void =>
      edit((current) => (isImported(current) ? withOutputLimit(current, limit) : current), 'output limit');
    return (
      <>
        <Setting label={label} field="max_tokens" note={t('budget.thinkingAndAnswer')}>
          <TokenInput
            label={label}
            value={plan.output_reserve || undefined}
            min={1}
            max={plan.window}
            emptyMeans={t('budget.noLimit')}
            onChange={setLimit}
          />
        </Setting>
        <p className="text-xs text-muted">{t('budget.importedNote')}</p>
      </>
    );
  }

  const budget = { ...defaults?.budget, ...subject.budget };
  const has = (layer: Layer): boolean =>
    plan.layers[layer] > 0 || plan.decisions.some((decision) => decision.layer === layer);
  const caps = CAPS.filter(
    (cap) => !RARE_CAPS.includes(cap) || budget[cap] !== undefined || CAPPED_LAYERS[cap].some(has),
  );
  const set = (field: BudgetField, tokens: number | null): void =>
    edit((current) => withValue(current, ['budget', field], tokens), field);
  return (
    <>
      {caps.map((cap) => {
        const label = t(`settings.${cap}`);
        return (
          <Setting
            key={cap}
            label={label}
            field={cap}
            note={t('budget.used', { tokens: tokensUnder(cap, plan.layers) })}
          >
            <TokenInput
              label={label}
              value={
                (subject.budget?.[cap] === undefined ? (plan.caps[cap] ?? budget[cap]) : subject.budget[cap]) ??
                undefined
              }
              max={plan.window}
              emptyMeans={t('budget.noCap')}
              colour={layerColour(CAPPED_LAYERS[cap].at(-1))}
              onChange={(tokens) => set(cap, tokens ?? null)}
            />
          </Setting>
        );
      })}
      {has('tool_results') && (
        <Setting label={t('settings.tool_result_max')} field="tool_result_max" note={t('budget.wholeRows')}>
          <TokenInput
            label={t('settings.tool_result_max')}
            value={budget.tool_result_max ?? undefined}
            max={plan.window}
            emptyMeans={t('budget.noCap')}
            colour={layerColour('tool_results')}
            onChange={(tokens) => set('tool_result_max', tokens ?? null)}
          />
        </Setting>
      )}
      {RESERVES.map((field) => {
        const label = t(`settings.${field}`);
        const isIdle = field === 'thinking_reserve' && !plan.thinking;
        const inForce = field === 'thinking_reserve' ? plan.thinking_reserve : 0;
        return (
          <Setting key={field} label={label} field={field} note={isIdle ? t('budget.thinkingOff') : undefined}>
            <TokenInput
              label={label}
              value={budget[field] ?? inForce}
              max={plan.window}
              onChange={(tokens) => set(field, tokens ?? 0)}
            />
          </Setting>
        );
      })}
      {subject.budget && (
        <Button small className="self-end" onClick={() => edit((current) => withValue(current, ['budget'], undefined))}>
          {t('budget.reset')}
        </Button>
      )}
    </>
  );
}
