import { InputError, problemOf, type Problem } from '../case/input-error';
import { withFields } from '../case/json-edit';
import { modelOf } from '../case/models';
import type { Plan } from '../case/plan';
import type { PromptTokens } from '../chat/prompt-tokens';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { continuationBody } from './continuation';
import { Dialect } from './dialect';
import { checkPrompt, type PromptCheck } from './prompt-check';
import { readReply, type Reply, type ReplyPart } from './reply';
import type { SCORE_PATH } from './scoring';
import type { Opening } from './split-text';
import { extractToolCalls } from './text-tool-calls';
import { Transcript, type Delta, type ReplyToolCall } from './transcript';

export const RUN_PATHS = ['chat/completions', 'completions'] as const;
export type RunPath = (typeof RUN_PATHS)[number];

/** Posts a body to the model server: through our route in the browser, directly on the command line. */
export type Send = (path: RunPath | typeof SCORE_PATH, body: string, signal: AbortSignal) => Promise<Response>;

export interface RunResult {
  status: 'streaming' | 'done' | 'stopped' | 'failed';
  thinking: ReplyPart;
  answer: ReplyPart;
  idsAreOurs: boolean;
  toolCalls: ReplyToolCall[];
  finishReason?: string;
  promptCheck: PromptCheck;
  /** We stopped the thinking at its budget, and asked for the answer in a second request. */
  thinkingCut: boolean;
  cachedTokens?: number;
  completionTokens?: number;
  firstTokenMs?: number;
  tokensPerSecond?: number;
  elapsedMs: number;
  fingerprint?: string;
  error?: Problem;
}

export interface RunOptions {
  /** The plan's model's: `planned.counter.tokenizer`, or `tokenizerFor(plan.model, engine)`. */
  tokenizer: Tokenizer;
  send: Send;
  signal: AbortSignal;
  nowMs(): number;
}

/** One run of a plan. Its result can be read at any moment, and holds all that has arrived. */
export class Run {
  private first = new Transcript();
  private second?: Transcript;
  private status: RunResult['status'] = 'streaming';
  private error?: Problem;
  private readonly dialect: Dialect;
  private readonly opening: Opening;
  private readonly startedMs: number;
  private endedMs?: number;

  constructor(
    private readonly plan: Plan,
    private readonly prompt: Pick<PromptTokens, 'ids' | 'text'>,
    private readonly options: RunOptions,
  ) {
    this.dialect = new Dialect(modelOf(plan), options.tokenizer);
    this.opening = this.dialect.openingOfPrompt(prompt);
    this.startedMs = options.nowMs();
  }

  /** Never rejects: a failure is part of the result. */
  async finish(onProgress: () => void = () => undefined): Promise<RunResult> {
    try {
      if (this.plan.request === undefined) throw new InputError('plan_not_ready', { status: this.plan.status });
      if (await this.ask(this.plan.request, onProgress))
        await this.continueAfterThinking(this.plan.request, onProgress);
      this.status = 'done';
    } catch (error) {
      this.status = this.options.signal.aborted ? 'stopped' : 'failed';
      if (this.status === 'failed') this.error = problemOf(error);
    }
    this.endedMs = this.elapsedMs();
    return this.result();
  }

  private readonly elapsedMs = (): number => this.options.nowMs() - this.startedMs;

  /** Streams the first reply. True when its thinking ran past the budget and was stopped. */
  private async ask(request: string, onProgress: () => void): Promise<boolean> {
    const { send, signal, tokenizer } = this.options;
    let budget = this.plan.thinking_budget ?? Infinity;
    let generated = 0;
    try {
      for await (const delta of this.first.read(await send('chat/completions', request, signal), this.elapsedMs)) {
        onProgress();
        generated += tokensIn(delta, tokenizer);
        if (generated <= budget || this.first.finishReason) continue;
        const { thinking, pastThinking } = readReply(this.first, this.opening, this.dialect);
        if (pastThinking) budget = Infinity;
        else if (thinking.tokens > budget) return true;
      }
      return false;
    } catch (error) {
      const withoutBudget = withFields(request, { thinking_token_budget: undefined });
      const refusedBudget = problemOf(error).code === 'server_lacks_budget' && withoutBudget !== request;
      if (!refusedBudget || this.first.deltas.length > 0) throw error;
      this.first = new Transcript();
      return this.ask(withoutBudget, onProgress);
    }
  }

  private async continueAfterThinking(request: string, onProgress: () => void): Promise<void> {
    const { send, signal } = this.options;
    const { input_tokens, max_tokens, thinking_reserve, window } = this.plan;
    const body = continuationBody(
      {
        request,
        promptText: this.prompt.text,
        opening: this.opening,
        thinking: readReply(this.first, this.opening, this.dialect).thinking.text,
        totalTokens: max_tokens && max_tokens > thinking_reserve ? input_tokens + max_tokens : window,
      },
      this.dialect,
    );
    this.second = new Transcript();
    if (body === undefined) return void (this.second.finishReason = 'length');
    const deltas = this.second.read(await send('completions', body, signal), this.elapsedMs);
    while (!(await deltas.next()).done) onProgress();
  }

  result(): RunResult {
    const { first, second } = this;
    const { tokenizer } = this.options;
    const reply = readReply(first, this.opening, this.dialect);
    const { answer, toolCalls } = second
      ? secondAnswer(second, this.plan.request!, this.dialect)
      : { answer: reply.answer, toolCalls: [...first.toolCalls.values()] };
    const finishReason = (second ?? first).finishReason;
    return {
      status: this.status,
      thinking: reply.thinking,
      answer,
      idsAreOurs: reply.idsAreOurs,
      toolCalls,
      finishReason: second && finishReason === 'stop' && toolCalls.length > 0 ? 'tool_calls' : finishReason,
      promptCheck: checkPrompt(this.prompt.ids, first, this.dialect),
      thinkingCut: second !== undefined,
      cachedTokens: first.usage?.prompt_tokens_details?.cached_tokens,
      completionTokens: first.usage?.completion_tokens,
      firstTokenMs: first.deltas[0]?.atMs,
      tokensPerSecond: rateOf(first, reply, tokenizer),
      elapsedMs: this.endedMs ?? this.elapsedMs(),
      fingerprint: (second ?? first).fingerprint,
      error: this.error,
    };
  }
}

function tokensIn({ ids, reasoning, content }: Delta, tokenizer: Tokenizer): number {
  return ids.length || tokenizer.count(reasoning + content);
}

function secondAnswer(
  transcript: Transcript,
  request: string,
  dialect: Dialect,
): { answer: ReplyPart; toolCalls: ReplyToolCall[] } {
  const { answer } = readReply(transcript, 'closed', dialect);
  const { answer: text, toolCalls } = extractToolCalls(
    transcript.deltas.map(({ content }) => content).join(''),
    request,
  );
  return { answer: { ...answer, text }, toolCalls };
}

/** The speed of decoding: the wait for the first token, and that token, are left out. */
function rateOf({ deltas, usage }: Transcript, { thinking, answer }: Reply, tokenizer: Tokenizer): number | undefined {
  const [firstDelta, lastDelta] = [deltas[0], deltas.at(-1)];
  if (!firstDelta || !lastDelta || lastDelta.atMs <= firstDelta.atMs) return undefined;
  const tokens = (usage?.completion_tokens ?? thinking.tokens + answer.tokens) - tokensIn(firstDelta, tokenizer);
  return tokens > 0 ? (1000 * tokens) / (lastDelta.atMs - firstDelta.atMs) : undefined;
}
