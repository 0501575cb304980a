// A run as a case file holds it, under `recorded_runs`.
import * as z from 'zod';
import { parseWith } from '../case/fields';
import { placing } from '../case/input-error';
import type { Outcome } from '../case/logged';
import type { Citable, Plan } from '../case/plan';
import type { Usage } from '../comparison/usage';
import type { RunResult } from './run';

export interface RecordedRun {
  startedAtMs: number;
  endpoint: string;
  /** The plan as it was run, its digest and prompt version included. */
  plan: Omit<Plan, 'decisions' | 'notices' | 'overflow' | 'helpers' | 'tool_results'>;
  /** What its answer could cite. Absent for an imported request. */
  citables?: Citable[];
  result: RunResult;
}

const maybeNumber = z.number().optional();
const maybeText = z.string().optional();
const part = z.looseObject({
  text: z.string(),
  tokens: z.number(),
  countMethod: z.enum(['reported', 'estimated']),
  ids: z.array(z.int()).optional(),
  startMs: maybeNumber,
  endMs: maybeNumber,
});

/** What the screen reads of a run. Anything further is kept as it is. */
const runSchema = z.object({
  startedAtMs: z.int().min(0).max(8e15),
  endpoint: z.string(),
  plan: z.looseObject({
    model: z.string(),
    prompt: maybeText,
    prompt_digest: maybeText,
    digest: maybeText,
    thinking: z.boolean(),
    input_tokens: z.number(),
    output_reserve: z.number(),
    thinking_reserve: z.number(),
  }),
  citables: z
    .array(
      z.looseObject({
        id: z.string(),
        names: z.array(z.string()).optional(),
        expressions: z.array(z.string()).optional(),
      }),
    )
    .optional(),
  result: z.looseObject({
    status: z.enum(['streaming', 'done', 'stopped', 'failed']),
    thinking: part,
    answer: part,
    toolCalls: z.array(z.looseObject({ function: z.looseObject({ name: z.string(), arguments: z.string() }) })),
    promptCheck: z.looseObject({
      verdict: z.enum(['ids_match', 'count_match', 'mismatch', 'unchecked']),
      serverTokens: maybeNumber,
    }),
    finishReason: maybeText,
    fingerprint: maybeText,
    elapsedMs: z.number(),
    cachedTokens: maybeNumber,
    completionTokens: maybeNumber,
    error: z
      .looseObject({ code: z.string(), params: z.record(z.string(), z.union([z.string(), z.number()])) })
      .optional(),
  }),
});

export function readRecordedRuns(written: unknown[] = []): RecordedRun[] {
  return placing(
    ({ path = [] }) => ({ path: ['recorded_runs', ...path] }),
    () => parseWith(z.array(runSchema), written) as unknown as RecordedRun[],
  );
}

export function recordOf(whole: Plan): RecordedRun['plan'] {
  const {
    decisions: _decisions,
    notices: _notices,
    overflow: _overflow,
    helpers: _helpers,
    tool_results: _results,
    ...plan
  } = whole;
  return plan;
}

/** A second request, made after thinking was cut, was paid for too, and we do not have its usage. */
export function usageOf({ promptCheck, cachedTokens, completionTokens, thinkingCut }: RunResult): Usage {
  return thinkingCut ? {} : { input: promptCheck.serverTokens, cached: cachedTokens, output: completionTokens };
}

/** A run as findings read a log. One that was stopped, or never reached the model, says nothing. */
export function outcomeOf(result: RunResult): Outcome | undefined {
  const { status, error, answer, thinking, toolCalls, finishReason, promptCheck } = result;
  if (Number(error?.params.status) === 400) return { error: String(error!.params.message) };
  if (status !== 'done') return undefined;
  const reply = {
    content: answer.text,
    reasoning: thinking.text || undefined,
    tool_calls: toolCalls.length > 0 ? toolCalls.map((call) => call.function) : undefined,
    finish_reason: finishReason,
  };
  const { input, output } = promptCheck.otherVocabulary ? ({} as Usage) : usageOf(result);
  return { reply, usage: { input: input ?? undefined, output: output ?? undefined } };
}
