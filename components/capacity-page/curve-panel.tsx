import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { concurrencyCurve } from '@/lib/capacity/alternatives';
import { longestAllowed, poolMethod } from '@/lib/wording/capacity-rows';
import { MethodBadge } from '../capacity/method-badge';
import type { Sizing } from '../capacity/sizing';
import { Panel } from '../ui/panel';

const CurveChart = dynamic(() => import('./curve-chart'), { ssr: false });

export function CurvePanel({ capacity, model, setup }: Sizing): ReactNode {
  const t = useTranslations('capacity.curve');
  const longest = Math.min(longestAllowed(model, setup), capacity.longest_context!.high);
  const points = concurrencyCurve(model.architecture, setup, capacity.request_tokens, longest).filter(
    ({ high }) => high > 0,
  );
  return (
    <Panel title={t('title')} aside={<MethodBadge method={poolMethod(capacity)} />}>
      {points.length > 1 ? (
        <figure className="flex min-h-72 flex-1 flex-col p-3">
          <div className="relative flex-1">
            <CurveChart points={points} capacity={capacity} />
          </div>
          <figcaption className="text-xs text-muted">
            {t('caption', { isMeasured: String(capacity.kv_method === 'logged') })}
          </figcaption>
        </figure>
      ) : (
        <p className="m-auto p-6 text-muted">{t('empty')}</p>
      )}
    </Panel>
  );
}
