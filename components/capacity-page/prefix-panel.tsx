import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Capacity } from '@/lib/capacity/capacity';
import { prefixGainOf, standingPrefix } from '@/lib/capacity/request-share';
import { isSent } from '@/lib/case/plan';
import { prefixText } from '@/lib/wording/capacity-notes';
import { atOnceText, poolMethod } from '@/lib/wording/capacity-rows';
import type { Inspection } from '@/lib/worker/inspection';
import { MethodBadge } from '../capacity/method-badge';
import { Button } from '../ui/button';
import { Panel } from '../ui/panel';
import { TokenInput } from '../ui/token-input';
import { usePage } from './page-store';

export function PrefixPanel({
  capacity,
  inspection: { plan, prompt },
}: {
  capacity: Capacity;
  inspection: Inspection;
}): ReactNode {
  const t = useTranslations();
  const sendsEveryTool = plan.decisions.every((decision) => decision.layer !== 'tools' || isSent(decision));
  const standing = standingPrefix(prompt.spans, sendsEveryTool);
  const tokens = Math.min(plan.input_tokens, usePage((state) => state.prefixTokens) ?? standing);
  const gain = prefixGainOf(capacity, tokens, plan.input_tokens);
  const most = Math.max(1, gain.whole_requests!.estimate);
  const sides = [
    { label: t('capacity.prefix.without'), figures: capacity, look: 'bg-focus/30' },
    { label: t('capacity.prefix.with'), figures: gain, look: 'bg-focus' },
  ];
  return (
    <Panel
      title={t('capacity.prefix.title')}
      aside={<MethodBadge method={poolMethod(capacity)} />}
      className="shrink-0"
    >
      <div className="space-y-2 p-3">
        <dl className="grid grid-cols-[auto_1fr] items-center gap-x-3 gap-y-1">
          {sides.flatMap(({ label, figures, look }) => [
            <dt key={label}>{label}</dt>,
            <dd key={look} className="flex items-center gap-2 whitespace-nowrap">
              <span
                className={`h-3 rounded-sm ${look}`}
                style={{ width: `${(65 * figures.whole_requests!.estimate) / most}%` }}
              />
              <b className="font-semibold">{t('capacity.prefix.atOnce', { atOnce: atOnceText(t, figures) })}</b>
            </dd>,
          ])}
        </dl>
        <p>{prefixText(t, gain, capacity)}</p>
        <div>
          <p aria-hidden className="text-xs text-muted">
            {t('capacity.prefix.label')}
          </p>
          <TokenInput
            label={t('capacity.prefix.label')}
            value={tokens}
            max={Math.max(1, plan.input_tokens)}
            colour="var(--color-focus)"
            onChange={(prefixTokens) => usePage.setState({ prefixTokens })}
          />
        </div>
        <p className="flex items-center gap-2 text-xs text-muted">
          {t('capacity.prefix.hint', { tokens: standing })}
          {tokens !== standing && (
            <Button small className="text-ink" onClick={() => usePage.setState({ prefixTokens: undefined })}>
              {t('capacity.prefix.restore')}
            </Button>
          )}
        </p>
      </div>
    </Panel>
  );
}
