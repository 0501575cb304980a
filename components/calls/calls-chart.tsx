import { memo, type ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { useFormatter, useTranslations } from 'use-intl';
import { LAYERS } from '@/lib/case/plan';
import type { CallRow } from '@/lib/worker/calls';
import { AXIS, TOOLTIP } from '../ui/chart-look';
import { layerColour } from '../ui/layer';
import { LayerLegend } from '../ui/layer-legend';

const MAX_BARS = 60;

/** Tokens by layer, in the order of time. In a long log each bar is the largest call of its stretch. */
export default memo(function CallsChart({ rows }: { rows: CallRow[] }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const counted = rows.filter(({ layers }) => layers);
  const hasTimes = counted.every(({ atMs }) => atMs);
  if (hasTimes) counted.sort((a, b) => a.atMs! - b.atMs!);
  const stretch = Math.ceil(counted.length / MAX_BARS);
  const data = Array.from({ length: Math.ceil(counted.length / stretch) || 0 }, (_, bar) => {
    const { index, atMs, layers } = counted
      .slice(bar * stretch, (bar + 1) * stretch)
      .reduce((largest, row) => (row.tokens! > largest.tokens! ? row : largest));
    const name = t('calls.numbered', { number: index + 1 });
    return { ...layers!, name: hasTimes ? `${name} · ${format.dateTime(atMs!, { timeStyle: 'medium' })}` : name };
  });
  const layers = LAYERS.filter((layer) => data.some((bar) => bar[layer] > 0));
  const number = (value: unknown): string => format.number(Number(value));
  if (data.length === 0) return null;
  return (
    <figure className="shrink-0 pb-2">
      <BarChart
        responsive
        title={t('calls.chart')}
        data={data}
        width="100%"
        height={140}
        margin={{ top: 6, right: 16 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis {...AXIS} dataKey="name" minTickGap={24} />
        <YAxis {...AXIS} width={60} tickCount={3} tickFormatter={number} />
        <Tooltip
          {...TOOLTIP}
          formatter={number}
          cursor={{ fill: 'var(--color-sunken)' }}
          wrapperStyle={{ zIndex: 1 }}
        />
        {layers.map((layer) => (
          <Bar
            key={layer}
            dataKey={layer}
            name={t(`layers.${layer}`)}
            stackId="all"
            maxBarSize={48}
            isAnimationActive={false}
            fill={layerColour(layer)}
          />
        ))}
      </BarChart>
      <LayerLegend layers={layers}>{stretch > 1 && t('calls.largestOf', { count: stretch })}</LayerLegend>
    </figure>
  );
});
