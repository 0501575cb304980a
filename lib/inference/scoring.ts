// How likely a model finds each token of a text, through vLLM's `prompt_logprobs`.
import * as z from 'zod';
import { maybe } from './chunk';

/** The route's name for a completion that is not streamed: vLLM streams no `prompt_logprobs`. */
export const SCORE_PATH = 'score';

/** With 0, each position holds the prompt's own token alone. */
export const scoringBody = (model: string | undefined, prompt: string): string =>
  JSON.stringify({ model, prompt, max_tokens: 1, prompt_logprobs: 0, add_special_tokens: false });

const scoredSchema = z.object({
  choices: z.array(
    z.object({ prompt_logprobs: z.array(maybe(z.record(z.string(), z.object({ logprob: z.number() })))) }),
  ),
});

/** One for each token. The first has none, and counts as certain. Undefined when the server gives no such scores. */
export function logprobsOf(body: unknown): number[] | undefined {
  return scoredSchema
    .safeParse(body)
    .data?.choices[0]?.prompt_logprobs.map((position) => Object.values(position ?? {})[0]?.logprob ?? 0);
}
