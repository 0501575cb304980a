import type { ReactNode } from 'react';
import { Area, CartesianGrid, ComposedChart, Line, ReferenceDot, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { useFormatter, useTranslations } from 'use-intl';
import type { CurvePoint } from '@/lib/capacity/alternatives';
import type { Capacity } from '@/lib/capacity/capacity';
import { atOnceText, rangeText } from '@/lib/wording/capacity-rows';
import { AXIS, TOOLTIP } from '../ui/chart-look';

const MOST_TICKS = 7;
const LABEL = { fill: 'var(--color-muted)', fontSize: 12 };

/** Powers of two from `from` to `to`, thinned until they can be read. */
function ticksBetween(from: number, to: number): number[] {
  const [first, last] = [Math.ceil(Math.log2(from)), Math.floor(Math.log2(to))];
  const step = Math.ceil((last - first + 1) / MOST_TICKS) || 1;
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => 2 ** (first + index * step));
}

export default function CurveChart({ points, capacity }: { points: CurvePoint[]; capacity: Capacity }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { request_tokens: tokens, whole_requests: whole } = capacity;
  const number = (value: unknown): string => format.number(Number(value));
  // A log scale has no zero, so the band stops at one request and the line ends there.
  const data = points.map((point) => ({
    ...point,
    band: [Math.max(1, point.low), point.high],
    line: point.estimate || null,
  }));
  const [shortest, longest] = [points[0]!.tokens, Math.max(points.at(-1)!.tokens, tokens)];
  const most = 2 ** Math.ceil(Math.log2(points[0]!.high + 1));
  const along = Math.log(tokens / shortest) / Math.log(longest / shortest);
  return (
    <ComposedChart
      responsive
      title={t('capacity.curve.title')}
      data={data}
      style={{ position: 'absolute', inset: 0, width: '100%', height: '100%' }}
      margin={{ top: 22, right: 24, bottom: 8 }}
    >
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        dataKey="tokens"
        type="number"
        scale="log"
        domain={[shortest, longest]}
        ticks={ticksBetween(shortest, longest)}
        tickFormatter={number}
        height={40}
        label={{ ...LABEL, value: t('capacity.curve.length'), position: 'insideBottom' }}
      />
      <YAxis
        {...AXIS}
        scale="log"
        domain={[1, most]}
        ticks={ticksBetween(1, most)}
        tickFormatter={number}
        width={60}
        label={{ ...LABEL, value: t('capacity.atOnce'), angle: -90, position: 'insideLeft', textAnchor: 'middle' }}
      />
      <Tooltip
        {...TOOLTIP}
        formatter={(_value, _name, { payload }) => rangeText(t, payload as CurvePoint)}
        labelFormatter={(value) => t('capacity.tokens', { value: Number(value) })}
      />
      <Area
        dataKey="band"
        name={t('capacity.atOnce')}
        isAnimationActive={false}
        activeDot={false}
        stroke="none"
        fill="var(--color-focus)"
        fillOpacity={0.2}
      />
      <Line
        dataKey="line"
        tooltipType="none"
        isAnimationActive={false}
        dot={false}
        stroke="var(--color-focus)"
        strokeWidth={2}
      />
      <ReferenceLine
        x={tokens}
        stroke="var(--color-ink)"
        strokeDasharray="3 3"
        label={{
          value: t('capacity.curve.marker', { atOnce: atOnceText(t, capacity) }),
          position: 'top',
          fill: 'var(--color-ink)',
          fontSize: 12,
          fontWeight: 600,
          textAnchor: along < 0.15 ? 'start' : along > 0.85 ? 'end' : 'middle',
        }}
      />
      {!!whole?.estimate && (
        <ReferenceDot
          x={tokens}
          y={whole.estimate}
          r={5}
          fill="var(--color-ink)"
          stroke="var(--color-panel)"
          strokeWidth={2}
        />
      )}
    </ComposedChart>
  );
}
