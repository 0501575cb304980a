import { clsx } from 'clsx';
import { ArrowDown, ArrowUp } from 'lucide-react';
import dynamic from 'next/dynamic';
import { useMemo, useState, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { NoticeCode } from '@/lib/case/codes';
import { LAYERS } from '@/lib/case/plan';
import { problemText } from '@/lib/wording/sentences';
import type { CallRow } from '@/lib/worker/calls';
import { stopListing, useLog } from '../state/log-store';
import { openSource } from '../state/opening';
import { Badge, Callout, SEVERITY_TONES } from '../ui/badge';
import { Button } from '../ui/button';
import { layerColour } from '../ui/layer';
import { Select } from '../ui/select';
import { WindowedList } from '../ui/windowed-list';

const CallsChart = dynamic(() => import('./calls-chart'), { ssr: false });

const COLUMNS = 'grid grid-cols-[44px_minmax(0,1fr)_104px_minmax(0,1fr)] items-center gap-x-2 px-3';
const ERROR_WEIGHT = 100;

const weightOf = ({ findings, problem }: CallRow): number =>
  problem
    ? Number.MAX_SAFE_INTEGER
    : findings.reduce((sum, { severity }) => sum + (severity === 'error' ? ERROR_WEIGHT : 1), 0);

/** Each as it is sorted when first chosen. */
const ORDERS = {
  number: (a, b) => a.index - b.index,
  question: (a, b) => Number(a.question > b.question) - Number(a.question < b.question),
  tokens: (a, b) => (b.tokens ?? -1) - (a.tokens ?? -1),
  findings: (a, b) => weightOf(b) - weightOf(a),
} satisfies Record<string, (a: CallRow, b: CallRow) => number>;
type Column = keyof typeof ORDERS;

export function CallsView(): ReactNode {
  const t = useTranslations();
  const { rows, status, problem } = useLog();
  const [{ column, sign }, setSort] = useState<{ column: Column; sign: number }>({ column: 'number', sign: 1 });
  const [only, setOnly] = useState('');
  const { counts, longest, bad } = useMemo(() => {
    const tally = new Map<NoticeCode, number>();
    for (const { findings } of rows) for (const { code } of findings) tally.set(code, (tally.get(code) ?? 0) + 1);
    return {
      counts: [...tally].sort((a, b) => b[1] - a[1]),
      longest: rows.reduce((most, { tokens = 0 }) => Math.max(most, tokens), 1),
      bad: rows.filter((row) => row.problem).length,
    };
  }, [rows]);
  const shown = useMemo(
    () =>
      rows
        .filter(({ findings }) => !only || findings.some(({ code }) => code === only))
        .sort((a, b) => sign * ORDERS[column](a, b)),
    [rows, only, column, sign],
  );
  const choices = counts.map(([code, count]) => ({
    value: code,
    label: t('labelledCount', { label: t(`notices.${code}.title`), value: count }),
  }));
  const Arrow = sign > 0 === ['number', 'question'].includes(column) ? ArrowUp : ArrowDown;
  return (
    <>
      <div className="flex min-h-10 shrink-0 items-center gap-2 px-3">
        <p role="status" className="mr-auto">
          {t('calls.count', { count: rows.length - bad, bad, status })}
        </p>
        {status === 'reading' && (
          <Button small onClick={stopListing}>
            {t('cancel')}
          </Button>
        )}
        <Select
          compact
          label={t('calls.only')}
          value={only}
          choices={[{ value: '', label: t('calls.all') }, ...choices]}
          onChange={setOnly}
        />
      </div>
      {problem && (
        <Callout tone="bad" role="alert" className="mx-3 mb-2">
          {problemText(t, problem)}
        </Callout>
      )}
      <CallsChart rows={rows} />
      <div className={`${COLUMNS} h-8 shrink-0 border-y text-xs text-muted`}>
        {(Object.keys(ORDERS) as Column[]).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === column}
            className="flex h-full items-center gap-1 hover:text-ink aria-pressed:font-semibold aria-pressed:text-ink"
            onClick={() => setSort({ column: name, sign: name === column ? -sign : 1 })}
          >
            {t(`calls.columns.${name}`)}
            {name === column && <Arrow className="size-3" />}
          </button>
        ))}
      </div>
      <WindowedList items={shown} estimatedHeight={45}>
        {(row) => <Row row={row} longest={longest} />}
      </WindowedList>
    </>
  );
}

function Row({ row, longest }: { row: CallRow; longest: number }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const isOpen = useLog((state) => state.openIndex === row.index);
  const { index, line, atMs, question, tokens, isEstimate, layers, findings, problem } = row;
  const number = <span className="text-muted">{format.number(index + 1)}</span>;
  if (problem)
    return (
      <p className={`${COLUMNS} min-h-11 border-b py-1`}>
        {number}
        <span className="col-span-3 text-bad">{problemText(t, problem)}</span>
      </p>
    );
  return (
    <button
      type="button"
      data-testid="call"
      aria-current={isOpen}
      className={clsx(COLUMNS, 'min-h-11 w-full border-b py-1 text-left', isOpen ? 'bg-focus/8' : 'hover:bg-sunken')}
      onClick={() => openSource(useLog.getState().file!, index)}
    >
      {number}
      <span>
        <span className="block truncate">{question}</span>
        <span className="block truncate text-xs text-muted">
          {atMs ? format.dateTime(atMs, { dateStyle: 'medium', timeStyle: 'medium' }) : t('place.line', { line })}
        </span>
      </span>
      <span>
        {tokens === undefined ? t('methods.unknown') : t('calls.tokens', { tokens, isEstimate: String(isEstimate) })}
        <span aria-hidden className="flex h-1.5 overflow-hidden rounded-full">
          {layers &&
            LAYERS.map((layer) => (
              <span
                key={layer}
                style={{ width: `${(100 * layers[layer]) / longest}%`, background: layerColour(layer) }}
              />
            ))}
        </span>
      </span>
      <span className="flex flex-wrap gap-1">
        {findings.map(({ code, severity }) => (
          <Badge key={code} tone={SEVERITY_TONES[severity]} className="max-w-full truncate">
            {t(`notices.${code}.title`)}
          </Badge>
        ))}
      </span>
    </button>
  );
}
