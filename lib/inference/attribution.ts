// Which block makes an answer likely: the answer is scored under the prompt, and under each variant of it.
import type { Planned } from '../assembly/engine';
import { problemOf, type Problem } from '../case/input-error';
import { textBeforeAnswer, type Variant } from '../diagnosis/ablation';
import type { Send } from './run';
import { SCORE_PATH, scoringBody } from './scoring';
import { errorOf } from './server-error';

export interface Effect extends Omit<Variant, 'splices'> {
  /** For each answer: its log-probability with the block, less that without, in nats. */
  support?: number[];
  /** As when the prompt no longer fits with the block added. */
  problem?: Problem;
}

export interface AttributionOptions {
  model: string | undefined;
  answers: string[];
  variants: Variant[];
  send: Send;
  signal: AbortSignal;
}

/** One more than the scoring needs: the bare prompt shows where the server's tokenizer starts the answer. */
export const callsNeeded = (variants: number, answers: number): number => 1 + answers * (1 + variants);

/** Yields each variant's effect as it is known. Throws if the unchanged prompt cannot be scored, or the server goes. */
export async function* effectsOn(
  planned: Planned,
  { model, answers, variants, send, signal }: AttributionOptions,
): AsyncGenerator<Effect> {
  const score = async (text: string): Promise<number[]> => {
    const response = await send(SCORE_PATH, scoringBody(model, text), signal);
    if (!response.ok) throw await errorOf(response);
    return response.json();
  };
  const scoreAnswers = async (variant?: Variant): Promise<number[][]> => {
    const scores: number[][] = [];
    for (const answer of answers) scores.push(await score(textBeforeAnswer(planned, variant) + answer.trim()));
    return scores;
  };
  const promptTokens = (await score(textBeforeAnswer(planned))).length;
  const asSent = await scoreAnswers();
  const totals = (scores: number[][]): number[] =>
    scores.map((each, index) => each.slice(promptTokens - asSent[index]!.length).reduce((sum, one) => sum + one, 0));
  const base = totals(asSent);

  for (const variant of variants) {
    const { splices: _splices, ...about } = variant;
    const sign = variant.change === 'added' ? 1 : -1;
    try {
      const support = totals(await scoreAnswers(variant)).map((total, index) => sign * (total - base[index]!));
      yield { ...about, support };
    } catch (error) {
      const problem = problemOf(error);
      if (variant.change === 'removed' || Number(problem.params.status) !== 400) throw error;
      yield { ...about, problem };
    }
  }
}
