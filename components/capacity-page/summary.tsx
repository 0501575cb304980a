import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { NamedModel } from '@/lib/capacity/known-models';
import { shortName } from '@/lib/case/models';
import type { Plan } from '@/lib/case/plan';
import { hardwareText } from '@/lib/wording/capacity-notes';
import {
  atOnceText,
  longestAllowed,
  longestText,
  poolMethod,
  poolText,
  type Method,
} from '@/lib/wording/capacity-rows';
import { MethodBadge } from '../capacity/method-badge';
import type { Sizing } from '../capacity/sizing';
import { CountedAs, Notes, Working } from '../capacity/working';
import { PANEL } from '../ui/panel';

export function Summary({ sizing, plan, own }: { sizing: Sizing; plan: Plan; own: NamedModel }): ReactNode {
  const t = useTranslations();
  const { capacity, model, setup } = sizing;
  const method = poolMethod(capacity);
  const verdict = capacity.verdict === 'unknown' ? 'unsure' : capacity.verdict;
  const colour = { fits: 'text-focus', unsure: 'text-warn', request_too_long: 'text-bad', no_room: 'text-bad' }[
    verdict
  ];
  const perGpu = (label: string): string => (setup.tp * setup.pp > 1 ? t('capacity.summary.perGpu', { label }) : label);
  const hasOwnTokens = model.id === own.id || model.architecture.vocabularySize === own.architecture?.vocabularySize;
  const figures: [string, string, Method][] = [
    [
      perGpu(t('capacity.summary.oneRequest')),
      t('capacity.gib', { value: capacity.request_gib }),
      hasOwnTokens ? plan.count_method : 'estimate',
    ],
    [perGpu(t('capacity.summary.pool')), poolText(t, capacity), method],
    [t('capacity.summary.longest'), longestText(t, capacity, longestAllowed(model, setup)), method],
  ];
  return (
    <section aria-label={t('capacity.summary.title')} className={`${PANEL} col-span-full gap-3 p-4`}>
      <div className="space-y-0.5">
        <h2 aria-live="polite" className="text-xl font-semibold">
          {t.rich(`capacity.summary.${verdict}`, {
            b: (chunks) => <b className={`font-bold ${colour}`}>{chunks}</b>,
            isMeasured: String(method === 'measured'),
            atOnce: atOnceText(t, capacity),
            count: capacity.whole_requests!.high,
            hardware: hardwareText(t, setup),
            model: shortName(model.id),
          })}
        </h2>
        <p className="text-muted">
          <CountedAs plan={plan} />{' '}
          {!hasOwnTokens && t('capacity.otherTokenizer', { counted: shortName(own.id), model: shortName(model.id) })}
        </p>
      </div>
      <Notes {...sizing} />
      <dl className="grid grid-cols-3 gap-3">
        {figures.map(([label, value, how]) => (
          <div key={label} className="rounded-lg border px-3 py-2">
            <dt className="text-xs text-muted">{label}</dt>
            <dd className="flex flex-wrap items-center gap-x-2">
              <span className="text-lg font-semibold whitespace-nowrap">{value}</span>
              <MethodBadge method={how} />
            </dd>
          </div>
        ))}
      </dl>
      <details>
        <summary className="w-fit rounded text-muted hover:text-ink">{t('capacity.summary.working')}</summary>
        <div className="mt-2">
          <Working {...sizing} />
        </div>
      </details>
    </section>
  );
}
