import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { longestOutput } from '@/lib/case/plan';
import { atOnceText } from '@/lib/wording/capacity-rows';
import { sumTerms } from '@/lib/wording/sentences';
import { useInspection } from '../state/case-store';
import { useCapacity } from '../state/use-capacity';
import { showTab } from '../state/view-store';
import { Badge } from '../ui/badge';

const b = (chunks: ReactNode): ReactNode => <b className="font-semibold text-ink">{chunks}</b>;

export function Totals(): ReactNode {
  const { plan } = useInspection();
  const t = useTranslations();
  const { capacity, model, setup } = useCapacity(plan);
  const { count_method: method, status } = plan;
  const memory = {
    b,
    gib: capacity.request_gib,
    tp: setup.tp * setup.pp,
    gpu: setup.gpu.name,
    atOnce: atOnceText(t, capacity),
  };
  return (
    <div className="flex min-h-6 flex-wrap items-center gap-x-2">
      <span data-testid="totals">{t.rich('window.sum', { ...sumTerms(plan), b })}</span>
      <Badge tone={method === 'exact' ? 'good' : 'warn'} title={t(`methodHints.${method}`)}>
        {t(`methods.${method}`)}
      </Badge>
      {longestOutput(plan) !== plan.output_reserve && (
        <span className="text-muted">{t('window.remainder', { tokens: longestOutput(plan) })}</span>
      )}
      {plan.window_assumed && (
        <Badge tone="neutral" title={t('window.assumedHint')}>
          {t('window.assumed')}
        </Badge>
      )}
      {status !== 'ready' && (
        <Badge tone="bad" title={status}>
          {t(`status.${status}`)}
        </Badge>
      )}
      <button
        type="button"
        onClick={() => showTab('capacity')}
        className="ml-auto flex items-center rounded text-muted hover:underline"
      >
        <span>
          {model.architecture
            ? t.rich(capacity.kv_gib?.high ? 'window.memory' : 'window.memoryNoRoom', memory)
            : t('capacity.needsConfigShort')}
        </span>
        <ChevronRight className="size-3.5" />
      </button>
    </div>
  );
}
