import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Rectangle, Tooltip, XAxis, YAxis, type BarShapeProps } from 'recharts';
import { useFormatter, useTranslations } from 'use-intl';
import type { Layer } from '@/lib/case/plan';
import { select, useView } from '../state/view-store';
import { AXIS, TOOLTIP } from '../ui/chart-look';
import { layerColour } from '../ui/layer';

export interface Datum {
  name: string;
  layer: Layer;
  block?: string;
  value: number;
  leftOut?: number;
  cap?: number;
  label: string;
}

const BAR_ROW_PX = 30;
const MAX_NAME_CHARS = 14;

/** Horizontal bars in their layers' colours, which share the page's selection. */
export function Chart({
  title,
  note,
  data,
  valueName,
}: {
  title: string;
  note: string;
  data: Datum[];
  valueName: string;
}): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const selection = useView((state) => state.selection);
  const most = Math.max(...data.map(({ value, leftOut = 0, cap = 0 }) => Math.max(value + leftOut, cap)));

  // The cap is a line on the bar's own scale, which the track behind the bar gives.
  const track = ({ x, y, width, height, index }: BarShapeProps): ReactNode => {
    const { cap, label } = data[index]!;
    return (
      <g>
        {cap !== undefined && (
          <rect x={x + (width * cap) / most - 1} y={y - 4} width={2} height={height + 8} fill="var(--color-ink)" />
        )}
        <text x={x + width + 10} y={y + height / 2} dominantBaseline="central" fontSize={12} fill="var(--color-ink)">
          {label}
        </text>
      </g>
    );
  };
  const bar = (props: BarShapeProps): ReactNode => {
    const { layer, block } = data[props.index]!;
    const isChosen = block === undefined ? selection?.layer === layer : selection?.block === block;
    return (
      <Rectangle
        {...props}
        fill={layerColour(layer)}
        stroke={isChosen ? 'var(--color-ink)' : undefined}
        strokeWidth={2}
        className="cursor-pointer"
      />
    );
  };
  const choose = (_bar: unknown, index: number): void =>
    select({ layer: data[index]!.layer, block: data[index]!.block, from: 'budget' });
  const shorten = (index: number): string => {
    const characters = [...(data[index]?.name ?? '')];
    return characters.length > MAX_NAME_CHARS + 4
      ? `${characters.slice(0, MAX_NAME_CHARS).join('')}…`
      : characters.join('');
  };

  return (
    <figure>
      <figcaption className="mb-1">
        <h3 className="font-semibold">{title}</h3>
        <p className="text-xs text-muted">{note}</p>
      </figcaption>
      <BarChart
        responsive
        title={title}
        layout="vertical"
        data={data}
        width="100%"
        height={data.length * BAR_ROW_PX + 36}
        margin={{ right: 84, top: 6 }}
        barSize={14}
      >
        <CartesianGrid horizontal={false} stroke="var(--color-line)" />
        <XAxis
          type="number"
          domain={[0, most]}
          {...AXIS}
          tickFormatter={(value: number) => format.number(value, { maximumFractionDigits: 2 })}
        />
        <YAxis
          type="category"
          width={156}
          tick={{ ...AXIS.tick, width: 400 }}
          tickLine={false}
          axisLine={false}
          interval={0}
          tickFormatter={shorten}
        />
        <Tooltip
          {...TOOLTIP}
          cursor={{ fill: 'var(--color-line)', opacity: 0.4 }}
          labelFormatter={(index) => data[Number(index)]?.name}
          formatter={(value) => format.number(Number(value), { maximumFractionDigits: 2 })}
        />
        <Bar
          dataKey="value"
          name={valueName}
          stackId="all"
          isAnimationActive={false}
          shape={bar}
          onClick={choose}
          background={track}
          minPointSize={1}
        />
        {data.some(({ leftOut }) => leftOut) && (
          <Bar
            dataKey="leftOut"
            name={t('budget.noRoom')}
            stackId="all"
            isAnimationActive={false}
            fill="var(--color-bad)"
            fillOpacity={0.14}
            stroke="var(--color-bad)"
            strokeDasharray="3 2"
          />
        )}
      </BarChart>
    </figure>
  );
}
