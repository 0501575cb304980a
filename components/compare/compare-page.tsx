'use client';

import { useCallback, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isImported, type AssembledCase } from '@/lib/case/case';
import { inspector } from '@/lib/worker/client';
import type { SideBySide } from '@/lib/worker/side-by-side';
import { CaseMenu } from '../library/case-menu';
import { useCase } from '../state/case-store';
import { ReplanButton } from '../state/replan-button';
import { usePromptFiles } from '../state/server-queries';
import { Banner } from '../ui/badge';
import { Banners, PlanProblem } from '../workbench/banners';
import { CaseSettings } from '../workbench/case-settings';
import { Shell } from '../workbench/shell';
import { Answers } from './answers';
import { Consequences, WordDiff } from './consequences';
import { DraftEditor } from './draft-editor';
import { SIDES, useDrafts } from './drafts';
import { useLatest } from './use-latest';

export function ComparePage(): ReactNode {
  return (
    <Shell page="compare">
      <OpenCase />
    </Shell>
  );
}

function OpenCase(): ReactNode {
  const t = useTranslations();
  const subject = useCase((state) => state.subject)!;
  const inspection = useCase((state) => state.inspection);
  const caseId = useCase((state) => state.slot?.id);
  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 items-center gap-2 border-b bg-panel px-4 py-2.5 *:not-first:shrink-0">
        <div className="mr-auto flex min-w-0">
          <CaseMenu subject={subject} />
        </div>
        {inspection && <CaseSettings subject={subject} inspection={inspection} />}
      </div>
      <Banners subject={subject} />
      {isImported(subject) ? (
        <Banner tone="neutral" text={t('compare.needsReplan')}>
          <ReplanButton subject={subject} />
        </Banner>
      ) : (
        <Comparison key={caseId} subject={subject} />
      )}
    </main>
  );
}

function Comparison({ subject }: { subject: AssembledCase }): ReactNode {
  const { a, b } = useDrafts();
  const files = usePromptFiles().data;
  const isCaseSound = useCase((state) => !state.problem);
  const { value, problem } = useLatest<SideBySide>(
    useCallback(async () => {
      // When the prompt files change, the shell's effect hands them to the worker after this one has started.
      await files;
      return inspector().versions.compare(subject, { a, b });
    }, [subject, a, b, files]),
  );
  return (
    <>
      {problem && isCaseSound && <PlanProblem problem={problem} subject={subject} hasOldPlan={!!value} />}
      <div className="grid min-h-0 flex-1 auto-rows-max grid-cols-2 gap-3 overflow-y-auto px-4 py-3">
        {value && <Consequences compared={value} />}
        {SIDES.map((side) => (
          <DraftEditor key={side} side={side} subject={subject} />
        ))}
        {value && <WordDiff diffs={value.diffs} />}
        {value && <Answers compared={value} isOutdated={!!problem} />}
      </div>
    </>
  );
}
