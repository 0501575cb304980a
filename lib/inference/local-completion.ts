// Answers a request with a model that runs here, in the chunks that vLLM would send. The prompt is the plan's own.
import { planCase, type Engine } from '../assembly/engine';
import { tokenizerFor } from '../assembly/counter';
import { CASE_FORMAT } from '../case/case';
import { InputError } from '../case/input-error';
import type { Send } from './run';
import { eventStream } from './event-stream';
import { SCORE_PATH } from './scoring';
import { extractToolCalls } from './text-tool-calls';

export interface Sampling {
  temperature: number;
  top_k: number;
}

export interface Generator {
  /** What answers, for the record. */
  label: string;
  window: number;
  /** It ends after the token that ends the turn. */
  tokens(promptIds: number[], sampling: Sampling, signal: AbortSignal): AsyncIterable<{ id: number; isLast: boolean }>;
}

const TOOL_CALL = '<tool_call>';
const DEFAULT_SAMPLING = { temperature: 0.7, top_k: 20 };

async function* chunksOf(
  body: string,
  promptIds: number[],
  model: string,
  generator: Generator,
  engine: Engine,
  signal: AbortSignal,
): AsyncGenerator<object> {
  const request = JSON.parse(body);
  const tokenizer = tokenizerFor(model, engine);
  const limit = Math.min(
    request.max_completion_tokens ?? request.max_tokens ?? Infinity,
    generator.window - promptIds.length,
  );
  const sampling = {
    temperature: request.temperature ?? DEFAULT_SAMPLING.temperature,
    top_k: request.top_k > 0 ? request.top_k : DEFAULT_SAMPLING.top_k,
  };
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  yield { prompt_token_ids: promptIds, system_fingerprint: generator.label };

  let [count, finish, calls] = [0, 'length', ''];
  for await (const { id, isLast } of generator.tokens(promptIds, sampling, signal)) {
    const text = isLast ? decoder.decode() : decoder.decode(tokenizer.bytesOf(id), { stream: true });
    const isCall = request.tools && (calls !== '' || text === TOOL_CALL);
    if (isCall) calls += text;
    yield { choices: [{ delta: { content: isCall ? '' : text }, token_ids: [id] }] };
    if (isLast) finish = 'stop';
    if (++count >= limit) break;
  }
  const { answer, toolCalls } = extractToolCalls(calls, body);
  const delta = { content: answer.trim(), tool_calls: toolCalls.map((call, index) => ({ index, ...call })) };
  yield {
    choices: [{ delta, finish_reason: toolCalls.length > 0 && finish === 'stop' ? 'tool_calls' : finish }],
    usage: { prompt_tokens: promptIds.length, completion_tokens: count, prompt_tokens_details: { cached_tokens: 0 } },
  };
}

/** `model` is the one whose template and tokenizer the generator has. */
export function sendToGenerator(model: string, generator: Generator, engine: Engine): Send {
  return async (path, body, signal) => {
    const { prompt } = JSON.parse(body);
    if (path === SCORE_PATH) throw new InputError('no_prompt_logprobs');
    const { ids } = await engine.models.whenReady(() =>
      path === 'completions'
        ? tokenizerFor(model, engine).tokenize(prompt)
        : planCase({ format: CASE_FORMAT, model, request: body }, engine).prompt,
    );
    if (ids.length >= generator.window)
      throw new InputError('too_long_for_browser', { tokens: ids.length, limit: generator.window });
    return eventStream(chunksOf(body, [...ids], model, generator, engine, signal));
  };
}
