import { planCase } from '../assembly/engine';
import { isImported, type Case } from '../case/case';
import { caseText } from '../case/case-text';
import type { Layer } from '../case/plan';
import { withCase } from '../importers/read-input';
import type { RecordedRun } from '../inference/recorded-run';
import { fragmentOf, jsonOfFragment } from '../sharing/link';
import { Masker, type Secret } from '../sharing/mask';
import { shareable, withOwnPrompt } from '../sharing/shareable';
import type { Desk, Outcome } from './desk';

export interface ShareChoices {
  masks: boolean;
  words: string[];
  /** Those to take along. Only a run of the very plan that is shared may go. */
  runs: RecordedRun[];
}

export interface Share {
  /** All that is shared, as a case file. */
  yaml: string;
  /** Absent when it is too large for a link. */
  fragment?: string;
  secrets: Secret[];
  blocks: Partial<Record<Layer, number>>;
  hasReply: boolean;
  runs: number;
  isSamePlan: boolean;
}

export function share(desk: Desk, subject: Case, { masks, words, runs }: ShareChoices): Promise<Outcome<Share>> {
  return desk.attempt(async (engine) => {
    const masker = new Masker(words);
    const masked = shareable(subject, engine, masker);
    const shared = masks ? masked : shareable(subject, engine);
    const [before, after] = [planCase(subject, engine), planCase(shared, engine)];
    // An answer may hold something personal that the case does not. Its token ids would spell it too.
    const isClean = ({ result: { answer, thinking, toolCalls } }: RecordedRun): boolean => {
      const said = [answer.text, thinking.text, ...toolCalls.map((call) => call.function.arguments)].join('\n');
      return !masks || new Masker(words).text(said) === said;
    };
    const taken = runs.filter(
      (run) => run.result.status === 'done' && run.plan.digest === after.plan.digest && isClean(run),
    );
    const whole = { ...shared, recorded_runs: taken.length > 0 ? taken.map((run) => ({ ...run })) : undefined };
    const blocks: Share['blocks'] = {};
    for (const { layer } of after.plan.decisions) if (layer) blocks[layer] = (blocks[layer] ?? 0) + 1;
    return {
      yaml: caseText(whole),
      fragment: await fragmentOf(JSON.stringify(whole)),
      secrets: masker.secrets,
      blocks,
      hasReply: isImported(shared) && shared.logged?.reply !== undefined,
      runs: taken.length,
      isSamePlan: before.prompt.text === after.prompt.text,
    };
  });
}

/** The case of a link, as the text of a file. */
export function sharedText(desk: Desk, fragment: string): Promise<Outcome<string>> {
  return desk.attempt(async (engine) =>
    withCase({ text: await jsonOfFragment(fragment), line: 1 }, (subject) =>
      JSON.stringify(withOwnPrompt(subject, engine)),
    ),
  );
}
