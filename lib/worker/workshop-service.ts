import type { AssembledCase, Case } from '../case/case';
import { InputError } from '../case/input-error';
import { withCase } from '../importers/read-input';
import { runHelperSteps } from '../inference/assist';
import { LESSONS } from '../workshop/lessons';
import { statesOf } from '../workshop/walk';
import type { Desk, Outcome } from './desk';

/** A lesson's case as a step finds it. Helper steps before it are answered from their recordings. */
export function lessonAt(desk: Desk, id: string, step: number): Promise<Outcome<AssembledCase>> {
  return desk.attempt(async (engine) => {
    const response = await fetch(`${desk.origin}/lessons/${id}.yaml`).catch(() => undefined);
    if (!response?.ok) throw new InputError('app_unreachable');
    const written = withCase({ text: await response.text(), line: 1 }, (subject) => subject);
    const help = async (subject: Case): Promise<Case> => {
      const { send } = await desk.replays.player(true);
      return (
        await runHelperSteps(subject, {
          engine,
          send,
          signal: new AbortController().signal,
          models: () => desk.replays.models(),
        })
      ).subject;
    };
    let index = 0;
    for await (const subject of statesOf(
      LESSONS.find((lesson) => lesson.id === id)!,
      written,
      help,
    ))
      if (index++ === step) return subject;
    throw new InputError('empty_input');
  });
}
