import type { AssembledCase, Case } from '../case/case';
import type { Lesson } from './lessons';

/** The case as each step finds it, had the tasks before it been done; and last, as the lesson leaves it. */
export async function* statesOf(
  lesson: Lesson,
  written: Case,
  help: (subject: AssembledCase) => Promise<Case>,
): AsyncGenerator<AssembledCase> {
  let subject = lesson.prepare?.(written as AssembledCase) ?? (written as AssembledCase);
  for (const { task } of lesson.steps) {
    yield subject;
    if (task === 'help') subject = (await help(subject)) as AssembledCase;
    else if (typeof task === 'function') subject = task(subject);
  }
  yield subject;
}
