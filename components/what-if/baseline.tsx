import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { inputRoom, LAYERS, type Plan } from '@/lib/case/plan';
import { atOnceText } from '@/lib/wording/capacity-rows';
import { useCapacity } from '../state/use-capacity';
import { setPolicy } from '../state/policy-edits';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { layerFill } from '../ui/layer';

/** The plan beside the same case with everything in it, on one scale. */
export function Baseline({ plan, stuffed }: { plan: Plan; stuffed: Plan }): ReactNode {
  const t = useTranslations('whatIf');
  const scale = Math.max(plan.input_tokens, stuffed.input_tokens);
  const saved = stuffed.input_tokens - plan.input_tokens;
  return (
    <section aria-label={t('baselineTitle')} className="space-y-2.5">
      <div className="flex items-start justify-between gap-3">
        <div>
          <h3 className="font-semibold">{t('baselineTitle')}</h3>
          <p className="text-xs text-muted">
            {saved > 0
              ? t('saves', { saved, share: saved / stuffed.input_tokens })
              : t('savesNothing', { extra: -saved })}
          </p>
        </div>
        {saved > 0 && (
          <Button small onClick={() => setPolicy(['stuff'], true)}>
            {t('tryStuffed')}
          </Button>
        )}
      </div>
      <Side label={t('plan')} plan={plan} scale={scale} />
      <Side label={t('stuffed')} plan={stuffed} scale={scale} />
    </section>
  );
}

function Side({ label, plan, scale }: { label: string; plan: Plan; scale: number }): ReactNode {
  const t = useTranslations();
  const { capacity, model } = useCapacity(plan);
  const room = Math.max(0, inputRoom(plan));
  const excess = plan.input_tokens - room;
  return (
    <div className="space-y-1">
      <p className="flex flex-wrap items-center gap-x-2">
        <span className="font-semibold">{label}</span>
        {excess > 0 && <Badge tone="bad">{t('window.over', { excess })}</Badge>}
        <span className="ml-auto text-xs text-muted">
          {model.architecture
            ? t('whatIf.figures', {
                tokens: plan.input_tokens,
                gib: capacity.request_gib,
                atOnce: atOnceText(t, capacity),
              })
            : t('capacity.tokens', { value: plan.input_tokens })}
        </span>
      </p>
      <div className="relative">
        <div
          className="flex h-6 gap-px overflow-hidden rounded-md"
          style={{ width: `${(100 * plan.input_tokens) / scale}%` }}
        >
          {LAYERS.filter((layer) => plan.layers[layer] > 0).map((layer) => {
            const text = t('labelledCount', { label: t(`layers.${layer}`), value: plan.layers[layer] });
            return (
              <span
                key={layer}
                title={text}
                className="flex min-w-0 flex-wrap overflow-hidden text-[11px] leading-6 font-semibold whitespace-nowrap"
                style={{ ...layerFill(layer), flex: `${plan.layers[layer]} 1 0` }}
              >
                {/* A label that does not fit wraps below this spacer, out of sight. */}
                <span className="h-6 w-1" />
                {text}
              </span>
            );
          })}
        </div>
        {excess > 0 && (
          <span
            className="pointer-events-none absolute -inset-y-1 border-l-2 border-bad bg-bad/25"
            style={{ left: `${(100 * room) / scale}%`, width: `${(100 * excess) / scale}%` }}
          />
        )}
      </div>
    </div>
  );
}
