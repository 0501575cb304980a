// A file of many calls: each as a row of a list, or one of them as a case.
import { planCase, type Engine } from '../assembly/engine';
import { isImported, type Case } from '../case/case';
import type { NoticeCode } from '../case/codes';
import { withStandIn } from '../case/edits';
import { problemOf, type Problem } from '../case/input-error';
import type { Notice, Plan } from '../case/plan';
import type { FactFinder } from '../diagnosis/facts';
import { findingsOf } from '../diagnosis/findings';
import { casesIn } from '../importers/entries';
import type { Found } from '../importers/read-input';
import { withServedWindow, type ServedModel } from '../inference/served-models';

/** What fills the gaps of a log. */
export interface Surroundings {
  /** Counts a request whose model is none of ours. */
  standIn: string;
  served: ServedModel[];
}

export interface CallRow {
  index: number;
  line: number;
  atMs?: number;
  question: string;
  /** Absent when the log does not hold the prompt. */
  tokens?: number;
  isEstimate?: boolean;
  layers?: Plan['layers'];
  /** Warnings and errors, worst first. */
  findings: { code: NoticeCode; severity: Notice['severity'] }[];
  problem?: Problem;
}

const QUESTION_CHARS = 120;

export const completed = (subject: Case, { standIn, served }: Surroundings, { models }: Engine): Case =>
  withServedWindow(withStandIn(subject, standIn, models.idOf), served);

export const casesOfBlob = (file: Blob, { tokenizer }: Engine): AsyncGenerator<Found> =>
  casesIn(chunksOf(file), tokenizer);

/** Safari's streams cannot be iterated. */
async function* chunksOf(file: Blob): AsyncGenerator<Uint8Array> {
  const chunkBytes = 2 ** 20;
  for (let start = 0; start < file.size; start += chunkBytes)
    yield new Uint8Array(await file.slice(start, start + chunkBytes).arrayBuffer());
}

export async function rowOf(
  found: Found,
  index: number,
  around: Surroundings,
  engine: Engine,
  finder: FactFinder,
): Promise<CallRow> {
  const row: CallRow = { index, line: found.line, question: '', findings: [] };
  try {
    return await engine.models.whenReady(() =>
      found.use((read) => {
        const subject = completed(read, around, engine);
        const planned = planCase(subject, engine);
        const { plan, prompt } = planned;
        const logged = isImported(subject) ? subject.logged : undefined;
        const asked = prompt.spans.findLast(({ layer }) => layer === 'question');
        const question = asked ? prompt.text.slice(asked.start, Math.min(asked.end, asked.start + QUESTION_CHARS)) : '';
        const serious = findingsOf(subject, planned, engine, finder).filter(({ severity }) => severity !== 'note');
        return {
          ...row,
          atMs: Date.parse(logged?.at ?? '') || undefined,
          question: question.toWellFormed().trim() || (subject.title ?? ''),
          findings: serious
            .filter(({ code }, at) => serious.findIndex((other) => other.code === code) === at)
            .map(({ code, severity }) => ({ code, severity })),
          ...(!logged?.gaps?.includes('no_messages') && {
            tokens: plan.input_tokens,
            isEstimate: plan.count_method !== 'exact',
            layers: plan.layers,
          }),
        };
      }),
    );
  } catch (error) {
    return { ...row, problem: problemOf(error) };
  }
}
