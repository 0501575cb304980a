import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Problem } from '@/lib/case/input-error';
import { newId } from '@/lib/storage/database';
import { inspector } from '@/lib/worker/client';
import { LESSONS, type Lesson } from '@/lib/workshop/lessons';
import { editAssembled, type Slot } from '../state/case-store';
import { openUnsaved } from '../state/opening';
import { select, useView } from '../state/view-store';

export interface Position {
  lesson: Lesson;
  step: number;
}

interface LessonState extends Position {
  /** Of the lesson's case. The user may open another. */
  slot?: Slot;
  isPresenting: boolean;
  problem?: Problem;
}

export const useLesson = create<LessonState>(() => ({ lesson: LESSONS[0]!, step: 0, isPresenting: false }));

/** The steps whose task has been done, as `lesson.step`. */
export const useProgress = create<{ done: string[] }>()(
  persist(() => ({ done: [] as string[] }), { name: 'workshop', version: 1 }),
);

export const stepKey = ({ lesson, step }: Position): string => `${lesson.id}.${lesson.steps[step]!.id}`;

export function linkTo({ lesson, step }: Position, isPresenting = false): string {
  return `/workshop?lesson=${lesson.id}&step=${step + 1}${isPresenting ? '&present' : ''}`;
}

export function positionInLink(): Position & { isPresenting: boolean } {
  const query = new URLSearchParams(location.search);
  const { lesson: last, step: lastStep } = useLesson.getState();
  const lesson = LESSONS.find(({ id }) => id === query.get('lesson')?.toLowerCase());
  const step = Math.min(Math.max(1, parseInt(query.get('step') ?? '') || 1), lesson?.steps.length ?? 1) - 1;
  return { ...(lesson ? { lesson, step } : { lesson: last, step: lastStep }), isPresenting: query.has('present') };
}

const PANEL_MS = 100;

function showStep(position: Position): void {
  const { tab, policy, block } = position.lesson.steps[position.step]!;
  useLesson.setState(position);
  useView.setState({ tab, side: policy ? 'policies' : 'blocks' });
  // Once the panel has been drawn.
  if (policy)
    setTimeout(
      () => document.querySelector(`label[title$="${policy}"]`)?.scrollIntoView({ block: 'center' }),
      PANEL_MS,
    );
  select(block === undefined ? undefined : { block });
}

let latestOpening = 0;

/** As that step finds it, whatever has been changed since. A case that the user has changed stays among the saved ones. */
export async function openLesson(position: Position, title: string): Promise<void> {
  const own = ++latestOpening;
  const { value: subject, problem } = await inspector().lessonAt(position.lesson.id, position.step);
  if (own !== latestOpening) return;
  useLesson.setState({ problem });
  if (!subject) return;
  const slot = { id: newId(), revision: 0, name: title };
  await openUnsaved(slot, { ...subject, title });
  useLesson.setState({ slot });
  showStep(position);
}

/** The step before or after, across lessons. */
export function neighbour({ lesson, step }: Position, direction: 1 | -1): Position | undefined {
  if (lesson.steps[step + direction]) return { lesson, step: step + direction };
  const other = LESSONS[LESSONS.indexOf(lesson) + direction];
  return other && { lesson: other, step: direction > 0 ? 0 : other.steps.length - 1 };
}

/** Goes on with the same case, making the step's edit if it has not been made. False if the case must be opened afresh. */
export function advance(isDone: boolean): boolean {
  const { lesson, step } = useLesson.getState();
  const { task } = lesson.steps[step]!;
  if (step + 1 === lesson.steps.length || (task === 'help' && !isDone)) return false;
  if (typeof task === 'function' && !isDone) editAssembled(task);
  showStep({ lesson, step: step + 1 });
  return true;
}
