import type { ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { useFormatter, useTranslations } from 'use-intl';
import { LAYERS } from '@/lib/case/plan';
import type { WindowStep } from '@/lib/comparison/what-if';
import { AXIS, TOOLTIP } from '../ui/chart-look';
import { layerColour } from '../ui/layer';
import { LayerLegend } from '../ui/layer-legend';

/** What is never cut lies at the bottom, so that the layers that give way can be read off the top. */
const FIXED_FIRST = ['template', 'question', ...LAYERS] as const;

export default function ShrinkChart({ steps }: { steps: WindowStep[] }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const layers = [...new Set(FIXED_FIRST)].filter((layer) => steps.some((step) => step.layers[layer] > 0));
  const number = (value: unknown): string => format.number(Number(value));
  return (
    <figure>
      <AreaChart
        responsive
        title={t('whatIf.shrinkTitle')}
        data={steps.map(({ window, layers: tokens }) => ({ window, ...tokens }))}
        width="100%"
        height={210}
        margin={{ top: 10, right: 20 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey="window"
          type="number"
          reversed
          domain={['dataMin', 'dataMax']}
          allowDecimals={false}
          tickFormatter={number}
        />
        <YAxis {...AXIS} width={56} tickFormatter={number} />
        <Tooltip
          {...TOOLTIP}
          formatter={number}
          labelFormatter={(window) => t('labelledCount', { label: t('settings.window'), value: Number(window) })}
        />
        {layers.map((layer) => (
          <Area
            key={layer}
            dataKey={layer}
            name={t(`layers.${layer}`)}
            type="stepAfter"
            stackId="all"
            isAnimationActive={false}
            activeDot={false}
            fill={layerColour(layer)}
            fillOpacity={1}
            stroke="var(--color-panel)"
          />
        ))}
      </AreaChart>
      <LayerLegend layers={layers.toReversed()} />
    </figure>
  );
}
