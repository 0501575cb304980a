import { clsx } from 'clsx';
import type { CSSProperties, ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { LAYERS, longestOutput, type Layer, type Plan } from '@/lib/case/plan';
import { select, showTab, useView } from '../state/view-store';
import { layerFill } from '../ui/layer';

interface Segment {
  label: string;
  tokens: number;
  layer?: Layer;
  className?: string;
  style?: CSSProperties;
}

const RESERVE = 'hatched bg-sunken text-ink';

/** The whole window to scale. What does not fit is drawn past a line that marks its end. */
export function WindowBar({ plan, isImported }: { plan: Plan; isImported: boolean }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const selectedLayer = useView((state) => state.selection?.layer);
  const total = plan.input_tokens + plan.output_reserve + plan.margin;
  const excess = total - plan.window;
  const segments: Segment[] = [
    ...LAYERS.map((layer) => ({
      layer,
      label: t(`layers.${layer}`),
      tokens: plan.layers[layer],
      style: layerFill(layer),
    })),
    {
      label: t(longestOutput(plan) > plan.output_reserve ? 'window.freeForOutput' : 'window.free'),
      tokens: -excess,
      className: 'bg-sunken text-muted',
    },
    { label: t('settings.thinking_reserve'), tokens: plan.thinking_reserve, className: RESERVE },
    {
      label: t(isImported ? 'settings.output_limit' : 'settings.response_reserve'),
      tokens: plan.output_reserve - plan.thinking_reserve,
      className: RESERVE,
    },
    { label: t('settings.margin'), tokens: plan.margin, className: RESERVE },
  ];
  return (
    <div role="group" aria-label={t('window.bar')} className="relative">
      <div className="flex h-7 gap-0.5 overflow-hidden rounded-md">
        {segments
          .filter(({ tokens }) => tokens > 0)
          .map(({ label, tokens, layer, className, style }) => {
            const text = t('labelledCount', { label, value: tokens });
            return (
              <button
                key={label}
                type="button"
                title={text}
                aria-label={text}
                aria-pressed={layer && layer === selectedLayer}
                onClick={() => (layer ? select({ layer }) : showTab('budget'))}
                className={clsx(
                  'flex min-w-1 flex-wrap content-start overflow-hidden text-[11px] leading-7 font-semibold whitespace-nowrap aria-pressed:inset-ring-2 aria-pressed:inset-ring-ink',
                  className,
                )}
                style={{ ...style, flex: `${tokens} 1 0` }}
              >
                {/* Whatever does not fit wraps below this spacer, out of sight, rather than being cut. */}
                <span className="h-7 w-1" />
                <span className="pr-1">{format.number(tokens)}</span>
                <span className="pr-0.5">{label}</span>
              </button>
            );
          })}
      </div>
      {excess > 0 && (
        <div
          className="pointer-events-none absolute -inset-y-1 right-0 min-w-1 rounded-r-md border-l-2 border-bad bg-bad/25 text-bad"
          style={{ width: `${(100 * excess) / total}%` }}
        >
          <span className="absolute top-1.5 right-1.5 rounded bg-bad px-1.5 text-[11px] leading-6 font-semibold whitespace-nowrap text-panel">
            {t('window.over', { excess })}
          </span>
        </div>
      )}
    </div>
  );
}
