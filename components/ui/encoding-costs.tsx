import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { ENCODINGS, type Encoding } from '@/lib/case/codes';
import type { ResultReport } from '@/lib/case/plan';
import { UsageBar } from './layer';

/** A result's tokens in each encoding. Choosing one sends it so. */
export function EncodingCosts({
  report,
  onChoose,
}: {
  report: ResultReport;
  onChoose(encoding: Encoding): void;
}): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { costs, encoding, schema_inferred, rows, omitted } = report;
  const notes = [
    !costs && t('steps.notJson'),
    costs && !encoding && t('steps.asGiven'),
    omitted > 0 && t('steps.omitted', { rows, omitted }),
    schema_inferred && t('steps.inferred'),
  ];
  return (
    <div className="space-y-1">
      {costs && (
        <div className="grid grid-cols-4 gap-1.5">
          {ENCODINGS.map((each) => (
            <button
              key={each}
              type="button"
              aria-pressed={each === encoding}
              onClick={() => onChoose(each)}
              className="space-y-1 rounded-lg border bg-panel px-2 py-1.5 text-left hover:bg-sunken aria-pressed:border-ink aria-pressed:inset-ring aria-pressed:inset-ring-ink"
            >
              <span className="block truncate text-xs text-muted">{t(`encodings.${each}`)}</span>
              <span className="block font-semibold">{format.number(costs[each])}</span>
              <UsageBar layer="tool_results" used={costs[each]} cap={Math.max(...Object.values(costs))} />
            </button>
          ))}
        </div>
      )}
      <p className="text-xs text-muted">{notes.filter(Boolean).join(' ')}</p>
    </div>
  );
}
