// Qwen's two-step thinking budget, for servers that do not enforce one: stop the thinking, close it by hand, and let
// the model go on from there.
import { withFields } from '../case/json-edit';
import { streamingBody } from '../chat/streaming';
import type { Dialect } from './dialect';
import type { Opening } from './split-text';

/** The wording that Qwen's documentation gives for ending thinking early. */
const EARLY_STOP =
  '\n\nConsidering the limited time by the user, I have to give the solution based on the thinking directly now.\n';

const CHAT_ONLY_FIELDS = [
  'messages',
  'tools',
  'tool_choice',
  'parallel_tool_calls',
  'chat_template_kwargs',
  'reasoning_effort',
  'thinking_token_budget',
  'max_completion_tokens',
  'add_generation_prompt',
  'continue_final_message',
  'logprobs',
  'top_logprobs',
  'n',
];

export interface Interrupted {
  request: string;
  promptText: string;
  opening: Opening;
  thinking: string;
  /** The most that prompt and output may come to together. */
  totalTokens: number;
}

/** The `/completions` body for the second step, or undefined when no room is left for an answer. */
export function continuationBody(
  { request, promptText, opening, thinking, totalTokens }: Interrupted,
  { tokenizer, think }: Dialect,
): string | undefined {
  const prompt = `${promptText}${opening === 'open' ? '' : think.open}${thinking}${EARLY_STOP}${think.close}\n\n`;
  const maxTokens = totalTokens - tokenizer.count(prompt);
  if (maxTokens < 1) return undefined;
  const removed = Object.fromEntries(CHAT_ONLY_FIELDS.map((field) => [field, undefined]));
  return streamingBody(withFields(request, { ...removed, prompt, max_tokens: maxTokens, add_special_tokens: false }));
}
