import { useMemo, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { SIDES } from '@/lib/comparison/sides';
import type { Evaluation } from '@/lib/inference/evaluation';
import type { SavedSet } from '@/lib/storage/database';
import { sideText, summarySentences, totalsTable, type Board } from '@/lib/wording/report';
import type { SetView } from '@/lib/worker/golden-service';
import { RatesButton } from '../../state/rates';
import { Panel } from '../../ui/panel';
import { PlainTable } from '../../ui/plain-table';
import { Toggle } from '../../ui/toggle';
import { useChoices } from '../drafts';
import { ReportMenu } from '../report-menu';
import { RunBar } from './run-bar';
import { golden, useSets } from './set-store';

interface SummaryProps {
  set: SavedSet;
  board?: Board & SetView;
  variants: Evaluation['variants'];
}

export function Summary({ set, board, variants }: SummaryProps): ReactNode {
  const t = useTranslations();
  const subject = useChoices((state) => state.subject);
  const isRunning = useSets((state) => state.progress?.work === 'running');
  return (
    <Panel
      title={t('compare.summary')}
      className="max-h-[62%] shrink-0"
      aside={
        <fieldset disabled={isRunning} className="flex flex-1 items-center gap-3">
          <Toggle
            label={t('golden.subject')}
            value={subject}
            choices={{ prompts: t('golden.subjects.prompts'), thinking: t('golden.subjects.thinking') }}
            onChange={(next) => useChoices.setState({ subject: next })}
          />
          <span className="ml-auto flex items-center gap-3">
            <RatesButton />
            <ReportMenu
              title={set.name}
              disabled={!board}
              make={async (format, heading) => (await golden()).report(format, heading, set.marks)}
            />
          </span>
        </fieldset>
      }
    >
      {board && board.results.length > 0 && (
        <Figures board={board} variants={variants} isOfThinking={subject === 'thinking'} />
      )}
      <RunBar set={set} view={board} variants={variants} />
    </Panel>
  );
}

function Figures({
  board,
  variants,
  isOfThinking,
}: Required<Omit<SummaryProps, 'set'>> & { isOfThinking: boolean }): ReactNode {
  const t = useTranslations();
  const { results, totals } = board;
  const { sides, sentences } = useMemo(
    () => ({
      sides: SIDES.map((side) => sideText(t, board.results, side, variants[side])),
      sentences: summarySentences(t, board),
    }),
    [t, board, variants],
  );
  const unswitched = isOfThinking ? results.filter(({ a, b }) => a.plan.thinking === b.plan.thinking).length : 0;
  return (
    <div
      tabIndex={0}
      role="group"
      aria-label={t('golden.totals.title')}
      className="grid min-h-0 grid-cols-[minmax(0,1fr)_auto] items-start gap-x-6 gap-y-3 overflow-y-auto p-3"
    >
      <div className="space-y-2">
        <ul className={`space-y-0.5 *:first:font-semibold ${totals.regressions > 0 ? '*:first:text-bad' : ''}`}>
          {sentences.map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
          {unswitched > 0 && <li>{t('golden.unswitched', { count: unswitched })}</li>}
        </ul>
        <div className="text-xs text-muted">
          {SIDES.map((side, index) => (
            <p key={side}>
              <b className="mr-1.5 font-semibold">{t(`compare.sides.${side}`)}</b>
              {sides[index]}
            </p>
          ))}
        </div>
      </div>
      <PlainTable {...totalsTable(t, board)} />
    </div>
  );
}
