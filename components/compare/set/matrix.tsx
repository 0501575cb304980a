import { useMemo, useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { standingOf, stateOf, type CellState, type Result, type Standing } from '@/lib/comparison/scoreboard';
import { SIDES, type Side } from '@/lib/comparison/sides';
import type { SavedSet } from '@/lib/storage/database';
import { cellText, noteSentences, standingText, taskTable, type Board } from '@/lib/wording/report';
import { problemText } from '@/lib/wording/sentences';
import { Badge, type Tone } from '../../ui/badge';
import { Panel } from '../../ui/panel';
import { PlainTable } from '../../ui/plain-table';
import { Toggle } from '../../ui/toggle';
import { WindowedList } from '../../ui/windowed-list';
import { useChoices } from '../drafts';
import { ResultDialog } from './result-dialog';

const GRID =
  'grid w-full grid-cols-[84px_minmax(0,1fr)_minmax(68px,12%)_minmax(68px,12%)_44px] items-center gap-x-3 px-3';
const STANDING_TONES: Record<Standing, Tone> = {
  regression: 'bad',
  error: 'warn',
  improvement: 'good',
  failing: 'neutral',
  unchanged: 'neutral',
};
const STATE_LOOKS: Record<CellState, string> = {
  passed: 'text-good',
  failed: 'text-bad',
  unsendable: 'text-bad',
  error: 'text-warn',
  waiting: 'text-muted',
};

export function Matrix({ set, board }: { set: SavedSet; board: Board }): ReactNode {
  const t = useTranslations();
  const { results, unplanned } = board;
  const tasks = useMemo(() => taskTable(t, board), [t, board]);
  const [chosen, setChosen] = useState<'each' | 'tasks'>();
  const shown = useChoices(({ subject }) => chosen ?? (subject === 'thinking' ? 'tasks' : 'each'));
  const [openId, setOpenId] = useState<string>();
  const items = useMemo(() => [...unplanned, ...results], [unplanned, results]);
  const index = results.findIndex(({ id }) => id === openId);
  const toggle = tasks && (
    <Toggle
      label={t('golden.cases')}
      value={shown}
      choices={{ each: t('golden.each'), tasks: tasks.title }}
      onChange={setChosen}
    />
  );
  if (tasks && shown === 'tasks')
    return (
      <Panel title={t('golden.cases')} className="flex-1" aside={toggle}>
        <div tabIndex={0} role="group" aria-label={tasks.title} className="min-h-0 overflow-auto px-3 py-1">
          <PlainTable {...tasks} className="w-full" />
        </div>
      </Panel>
    );
  return (
    <Panel title={t('golden.cases')} className="flex-1" aside={toggle}>
      <div aria-hidden className={`${GRID} shrink-0 border-b py-1 text-xs text-muted`}>
        {(['standing', 'case', 'a', 'b', 'tokens'] as const).map((column) => (
          <span key={column} className="last:text-right">
            {t(`golden.columns.${column}`)}
          </span>
        ))}
      </div>
      <WindowedList items={items} estimatedHeight={48}>
        {(item) =>
          'problem' in item ? (
            <div className={`${GRID} border-b py-1.5`}>
              <Badge tone="warn" className="justify-self-start">
                {t('golden.unplannedTitle')}
              </Badge>
              <span className="col-span-4 min-w-0">
                <span className="block truncate">{item.name}</span>
                <span className="text-xs text-muted">{problemText(t, item.problem)}</span>
              </span>
            </div>
          ) : (
            <Row result={item} set={set} onOpen={() => setOpenId(item.id)} />
          )
        }
      </WindowedList>
      {index >= 0 && (
        <ResultDialog
          set={set}
          result={results[index]!}
          neighbours={[results[index - 1]?.id, results[index + 1]?.id]}
          onOpen={setOpenId}
        />
      )}
    </Panel>
  );
}

function Row({ result, set, onOpen }: { result: Result; set: SavedSet; onOpen(): void }): ReactNode {
  const t = useTranslations();
  const { name, question, task, comparison } = result;
  const standing = standingOf(result);
  const mark = set.marks[result.markKey];
  const notes = noteSentences(t, result).join(' ');
  const lookOf = (side: Side): string =>
    stateOf(result[side]) === 'passed' && !result.isJudged ? '' : STATE_LOOKS[stateOf(result[side])];
  return (
    <button type="button" className={`${GRID} min-h-10 border-b py-1.5 text-left hover:bg-sunken`} onClick={onOpen}>
      <span>
        {standing !== 'unchanged' && <Badge tone={STANDING_TONES[standing]}>{standingText(t, result)}</Badge>}
      </span>
      <span className="min-w-0">
        <span className="flex items-center gap-2">
          <span className="truncate">
            {name && <span className="mr-2 text-muted">{name}</span>}
            {question}
          </span>
          {task && <span className="max-w-24 shrink-0 truncate text-xs text-muted">{task}</span>}
          {mark && (
            <Badge tone={mark === 'same' ? 'neutral' : mark === 'better' ? 'good' : 'bad'}>
              {t(`golden.marks.${mark}`)}
            </Badge>
          )}
        </span>
        {notes && <span className="block truncate text-xs text-muted">{notes}</span>}
      </span>
      {SIDES.map((side) => (
        <span key={side} className={lookOf(side)}>
          <span className="sr-only">{t(`compare.sides.${side}`)} </span>
          {cellText(t, result, side)}
        </span>
      ))}
      <span className="text-right text-muted">{t('golden.delta', { delta: comparison.token_delta })}</span>
    </button>
  );
}
