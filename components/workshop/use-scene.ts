import { useMemo } from 'react';
import { isImported } from '@/lib/case/case';
import type { Scene } from '@/lib/workshop/lessons';
import { useCase } from '../state/case-store';
import { useRuns } from '../state/run-store';
import { useLesson } from './lesson-store';

/** Undefined while another case than the lesson's is open. */
export function useScene(): Scene | undefined {
  const slot = useLesson((state) => state.slot);
  const subject = useCase((state) => (state.slot === slot ? (state.inspected ?? state.subject) : undefined));
  const inspection = useCase((state) => state.inspection);
  const runs = useRuns((state) => state.runs);
  return useMemo(() => {
    if (!subject || !inspection || isImported(subject)) return undefined;
    const finished = runs.filter(({ result }) => result.status === 'done');
    return { subject, plan: inspection.plan, denied: inspection.denied.length, runs: finished };
  }, [subject, inspection, runs]);
}
