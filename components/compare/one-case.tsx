import { useCallback, useMemo, useState, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { pairOf, SIDES } from '@/lib/comparison/sides';
import type { SavedCase } from '@/lib/storage/database';
import type { ReportFormat } from '@/lib/wording/report-files';
import { inspector } from '@/lib/worker/client';
import type { Heading } from '@/lib/worker/golden-service';
import type { SideBySide } from '@/lib/worker/version-service';
import { CaseMenu } from '../library/case-menu';
import { useCase, useSubject } from '../state/case-store';
import { openCase, titleOf } from '../state/library';
import { useRuns } from '../state/run-store';
import { usePromptFiles } from '../state/server-queries';
import { useSavedCases } from '../state/use-saved-cases';
import { Select } from '../ui/select';
import { Banners } from '../workbench/banners';
import { CaseSettings } from '../workbench/case-settings';
import type { Gaps } from '../workbench/gap-form';
import { Answers, type Started } from './answers';
import { Consequences, WordDiff } from './consequences';
import { DraftEditor } from './draft-editor';
import { useDrafts } from './drafts';
import { ReportMenu } from './report-menu';
import { golden } from './set/set-store';
import { SideProblem } from './side-problem';
import { useLatest } from './use-latest';

export function OneCase({ scopes }: { scopes: ReactNode }): ReactNode {
  const subject = useSubject();
  const inspection = useCase((state) => state.inspection);
  const isCaseSound = useCase((state) => !state.problem);
  const [other, setOther] = useState<SavedCase>();
  const subjects = useMemo(() => ({ a: other?.subject ?? subject, b: subject }), [other, subject]);
  const { a, b, fallback } = useDrafts();
  const variants = useMemo(() => ({ a: { ...a, fallback }, b: { ...b, fallback } }), [a, b, fallback]);
  const [started, setStarted] = useState<Started>({});
  const files = usePromptFiles().data;
  const { value, problem } = useLatest<SideBySide>(
    useCallback(async () => {
      // When the prompt files change, the shell's effect hands them to the worker after this one has started.
      await files;
      return inspector().versions.compare(subjects, variants);
    }, [subjects, variants, files]),
  );
  const makeReport = async (format: ReportFormat, heading: Heading): Promise<string | undefined> => {
    const runs = pairOf((side) => {
      const { id, digest } = started[side] ?? {};
      const run = useRuns.getState().runs.find((each) => each.id === id);
      return digest === value?.[side].plan.digest && (run?.result.status === 'done' || run?.result.error)
        ? run
        : undefined;
    });
    return (await (await golden()).reportOfCase(format, heading, { subjects, variants, runs })).value;
  };
  const onFill = (fill: (gaps: Gaps) => Gaps): void =>
    void useDrafts.setState({ fallback: { ...fallback, ...fill(fallback ?? {}) } });
  return (
    <>
      <div className="flex shrink-0 items-center gap-2 border-b bg-panel px-4 py-2.5 *:not-nth-2:shrink-0">
        {scopes}
        <div className="mr-auto flex min-w-0">
          <CaseMenu />
        </div>
        {inspection && <CaseSettings subject={subject} inspection={inspection} />}
      </div>
      <Banners subject={subject} />
      {problem && isCaseSound && <SideProblem problem={problem} onFill={onFill} />}
      <div className="grid min-h-0 flex-1 auto-rows-max grid-cols-2 gap-3 overflow-y-auto px-4 py-3">
        {value && (
          <Consequences compared={value}>
            <ReportMenu title={titleOf(openCase())} disabled={!!problem} make={makeReport} />
          </Consequences>
        )}
        {SIDES.map((side) => (
          <DraftEditor key={side} side={side} subject={subjects[side]}>
            {side === 'a' && <OtherCase chosen={other} onChoose={setOther} />}
          </DraftEditor>
        ))}
        {value && <WordDiff diffs={value.diffs} />}
        {value && <Answers compared={value} isOutdated={!!problem} started={started} onStart={setStarted} />}
      </div>
    </>
  );
}

/** Every request that is opened is saved, so two logged requests are compared by opening one after the other. */
function OtherCase({
  chosen,
  onChoose,
}: {
  chosen?: SavedCase;
  onChoose(saved: SavedCase | undefined): void;
}): ReactNode {
  const [t, format] = [useTranslations('compare'), useFormatter()];
  const openId = useCase((state) => state.slot?.id);
  const saved = useSavedCases() ?? [];
  const others = saved.filter(({ id }) => id !== openId);
  if (others.length === 0) return null;
  const labelOf = (each: SavedCase): string =>
    `${titleOf(each)} · ${format.dateTime(each.savedAtMs, { dateStyle: 'short', timeStyle: 'medium' })}`;
  return (
    <Select
      compact
      label={t('caseOfA')}
      value={chosen?.id ?? ''}
      choices={[
        { value: '', label: t('sameCase') },
        ...others.map((each) => ({ value: each.id, label: labelOf(each) })),
      ]}
      onChange={(id) => onChoose(others.find((each) => each.id === id))}
    />
  );
}
