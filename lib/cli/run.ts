import { planCase } from '../assembly/engine';
import { problemOf } from '../case/input-error';
import { citablesOf, type Citation, type Plan } from '../case/plan';
import { costOf } from '../comparison/cost';
import type { Rates } from '../comparison/usage';
import { citationsIn } from '../diagnosis/citations';
import { usageOf } from '../inference/recorded-run';
import type { ReplyPart } from '../inference/reply';
import { Run, type RunResult } from '../inference/run';
import { vllmCommand } from '../inference/vllm-command';
import { readConfig, requireEndpoint } from '../server/config';
import { sendUpstream } from '../server/upstream';
import { english as t } from '../wording/catalogue';
import { causeText, citationText, noticeText, promptCheckText, runFigures } from '../wording/sentences';
import { assisted, type AssistOptions } from './assist';
import { engineFor, readCaseFile } from './input';
import { EXIT, printLine, printProblem, printText, printWarning, type ExitCode } from './output';

interface RunOptions extends AssistOptions {
  endpoint: string;
  assist?: boolean;
  rates?: Rates;
}

/** What is worked out from a reply. */
interface Review {
  citations?: Citation[];
  /** Null when it is unknown; undefined with no rates. */
  cost?: string | null;
}

export async function runCommand(file: string, options: RunOptions): Promise<ExitCode> {
  const config = readConfig(process.env);
  const endpoint = requireEndpoint(config, options.endpoint);
  const engine = await engineFor(options);
  const read = await readCaseFile(file, options, engine);
  const helped = options.assist ? await assisted(read.subject, engine, options) : undefined;
  if (helped?.failure) {
    const { problem } = helped.failure;
    if (options.json)
      await printLine(JSON.stringify({ error: causeText(t, problem), error_code: problem.code }, null, 2));
    return EXIT.checkFailed;
  }
  const { plan, prompt, calls, counter } = helped ? planCase(helped.subject, engine) : read.planned;
  if (calls.length > 0) printWarning(t('cli.notAssisted'), {});
  // Ctrl-C hangs up on the server, and still prints what arrived.
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  const result = await new Run(plan, prompt, {
    tokenizer: counter.tokenizer,
    send: (path, body, signal) => sendUpstream(endpoint, path, body, { signal, idleMs: config.idleMs }),
    signal: stop.signal,
    nowMs: () => performance.now(),
  }).finish();

  const citables = citablesOf(plan);
  const review: Review = { citations: citables && citationsIn(result.answer.text, citables) };
  try {
    review.cost = options.rates && (costOf(usageOf(result), options.rates) ?? null);
  } catch (error) {
    // Impossible usage must not cost the user the answer.
    printProblem(problemOf(error));
    review.cost = null;
  }
  if (options.json) await printLine(JSON.stringify({ ...runAsJson(result, plan), ...review }, null, 2));
  else await printResult(result, plan, review);
  if (result.error) printProblem(result.error);
  if (result.error?.code === 'server_unreachable') console.error(t('cli.howToStart', { command: vllmCommand(plan) }));
  return result.status === 'done' ? EXIT.fine : EXIT.checkFailed;
}

export function runAsJson(result: RunResult, plan: Plan): object {
  const { thinking, answer, promptCheck, error } = result;
  const rounded = (value: number | undefined): number | null =>
    value === undefined ? null : Math.round(value * 10) / 10;
  return {
    thinking: thinking.text,
    answer: answer.text,
    tool_calls: result.toolCalls,
    finish_reason: result.finishReason ?? null,
    thinking_tokens: thinking.tokens,
    answer_tokens: answer.tokens,
    count_method: answer.countMethod,
    prompt_check: promptCheck.verdict,
    input_tokens: plan.input_tokens,
    server_input_tokens: promptCheck.serverTokens ?? null,
    first_difference: promptCheck.difference,
    cached_tokens: result.cachedTokens ?? null,
    completion_tokens: result.completionTokens ?? null,
    thinking_cut: result.thinkingCut,
    first_token_ms: rounded(result.firstTokenMs),
    first_answer_token_ms: rounded(answer.startMs),
    tokens_per_second: rounded(result.tokensPerSecond),
    digest: plan.digest,
    prompt: plan.prompt,
    prompt_digest: plan.prompt_digest,
    error: error ? causeText(t, error) : result.status === 'stopped' ? t('run.stopped') : undefined,
    error_code: error?.code,
  };
}

async function printResult(result: RunResult, plan: Plan, { citations = [], cost }: Review): Promise<void> {
  if (plan.request === undefined) {
    return printText(
      ...plan.notices.filter(({ severity }) => severity === 'error').map((notice) => noticeText(t, notice)),
    );
  }
  if (result.firstTokenMs === undefined && result.error) return;
  const pane = (title: string, { text, tokens, countMethod }: ReplyPart): string =>
    `${t('cli.pane', { title, tokens, method: t(`methods.${countMethod}`) })}\n${text.trim()}`.trim();
  await printText(
    result.thinking.text && pane(t('run.thinking'), result.thinking),
    result.thinkingCut ? t('run.thinkingCut') : '',
    pane(t('run.answer'), result.answer),
    ...result.toolCalls.map(({ function: call }) => `${t('run.toolCall', { name: call.name })}\n${call.arguments}`),
    `${promptCheckText(t, result, plan.input_tokens)}\n${runFigures(t, result).join(' · ')}`,
    [...new Set(citations.map((citation) => citationText(t, citation)))].join('\n'),
    cost === undefined ? '' : cost === null ? t('cost.unknown') : t('cost.ofRun', { cost }),
  );
}
