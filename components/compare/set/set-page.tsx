import { useEffect, useMemo, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { pairOf, SIDES } from '@/lib/comparison/sides';
import type { Evaluation } from '@/lib/inference/evaluation';
import type { SavedSet } from '@/lib/storage/database';
import { problemText } from '@/lib/wording/sentences';
import { useRates } from '../../state/rates';
import { useRuns } from '../../state/run-store';
import { useSaving } from '../../state/saving';
import { usePromptFiles } from '../../state/server-queries';
import { Banner } from '../../ui/badge';
import { Button } from '../../ui/button';
import { isGap } from '../../workbench/gap-form';
import { DraftEditor } from '../draft-editor';
import { useChoices, useDrafts } from '../drafts';
import { SideProblem } from '../side-problem';
import { EmptySet } from './empty-set';
import { Matrix } from './matrix';
import { SetBar } from './set-bar';
import { changeSet, planSet, readSets, useOpenSet, useSets } from './set-store';
import { Summary } from './summary';
import { useSetInput } from './use-set-input';

export default function SetPage({ scopes }: { scopes: ReactNode }): ReactNode {
  const set = useOpenSet();
  const areRead = useSets((state) => state.sets !== undefined);
  useEffect(() => void readSets(), []);
  useSetInput();
  return (
    <>
      <SetBar set={set} scopes={scopes} />
      <SetBanners />
      {set && set.rows.length > 0 ? (
        <Results key={set.id} set={set} />
      ) : (
        areRead && <EmptySet passages={set?.documents.length ?? 0} />
      )}
    </>
  );
}

function SetBanners(): ReactNode {
  const t = useTranslations();
  const { problems, notes, deleted, isUnsaved } = useSets();
  const hasFailed = useSaving((state) => state.hasFailed);
  const close = (cleared: { problems: [] } | { notes: [] }): ReactNode => (
    <Button small onClick={() => useSets.setState(cleared)}>
      {t('close')}
    </Button>
  );
  return (
    <>
      {problems.length > 0 && (
        <Banner tone="bad" text={problems.map((problem) => problemText(t, problem)).join(' ')}>
          {close({ problems: [] })}
        </Banner>
      )}
      {notes.length > 0 && (
        <Banner tone="warn" text={notes.join(' ')}>
          {close({ notes: [] })}
        </Banner>
      )}
      {(isUnsaved || hasFailed) && <Banner tone="bad" text={t('golden.notSaved')} />}
      {deleted && (
        <Banner tone="neutral" text={t('library.deleted', { name: deleted.set.name })}>
          <Button small onClick={deleted.restore}>
            {t('library.restore')}
          </Button>
        </Banner>
      )}
    </>
  );
}

function useVariants(): Evaluation['variants'] {
  const drafts = useDrafts();
  const isOfThinking = useChoices((state) => state.subject === 'thinking');
  const usual = useRuns((state) => state.endpoint);
  return useMemo(
    () =>
      pairOf((side) => {
        const variant = isOfThinking ? { ...drafts.b, thinking: side === 'b' } : drafts[side];
        return { ...variant, endpoint: variant.endpoint ?? usual };
      }),
    [drafts, isOfThinking, usual],
  );
}

function Results({ set }: { set: SavedSet }): ReactNode {
  const variants = useVariants();
  const files = usePromptFiles().data;
  const rates = useRates();
  const isOfThinking = useChoices((state) => state.subject === 'thinking');
  const view = useSets((state) => (state.view?.setId === set.id ? state.view : undefined));
  const isRunning = useSets((state) => state.progress?.work === 'running');
  const restarts = useSets((state) => state.restarts);
  const { setting, rows, bases, documents, top, repeats, marks } = set;
  useEffect(() => void planSet(variants), [variants, files, setting, rows, bases, documents, top, repeats, restarts]);
  const board = useMemo(() => view && { ...view, marks, rates }, [view, marks, rates]);
  const gap = view?.unplanned.find(({ problem }) => isGap(problem))?.problem;
  return (
    <>
      {gap && (
        <SideProblem
          problem={gap}
          onFill={(fill) =>
            changeSet(set, (current) => ({ setting: { ...current.setting, ...fill(current.setting) } }))
          }
        />
      )}
      <div className="grid min-h-0 flex-1 grid-cols-[minmax(370px,28%)_minmax(0,1fr)] gap-3 px-4 py-3">
        <div className="min-h-0 overflow-y-auto">
          <fieldset disabled={isRunning} className="flex min-w-0 flex-col gap-3">
            {(isOfThinking ? (['b'] as const) : SIDES).map((side) => (
              <DraftEditor key={side} side={side} subject={setting} />
            ))}
          </fieldset>
        </div>
        <div className="flex min-h-0 min-w-0 flex-col gap-3">
          <Summary set={set} board={board} variants={variants} />
          {board && <Matrix set={set} board={board} />}
        </div>
      </div>
    </>
  );
}
