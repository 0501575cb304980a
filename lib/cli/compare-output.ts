import { standingOf, stateOf, totalsByTask, worstFirst, type Result, type Totals } from '../comparison/scoreboard';
import { pairOf, SIDES, type Side } from '../comparison/sides';
import type { Answer, Evaluation, PlannedRow } from '../inference/evaluation';
import { english as t } from '../wording/catalogue';
import { comparisonSentences, missText } from '../wording/comparison';
import { cellText, faultSentences, sideText, summarySentences, taskTable, totalsTable } from '../wording/report';
import type { Report } from '../wording/report-files';
import { planWithSentences } from '../wording/sentences';
import { printLine, printText, table } from './output';
import { runAsJson } from './run';

interface OutputOptions {
  run?: boolean;
  json?: boolean;
  repeats: number;
}

const ANSWER_CHARS = 160;

function runsAsJson(evaluation: Evaluation, planned: PlannedRow, result: Result, side: Side, repeats: number): object {
  const { plan, subject } = planned[side];
  const asJson = (answer: Answer): object => {
    const { error, misses } = evaluation.attemptOf(answer, subject);
    return {
      verdict: error ? 'error' : misses.length > 0 ? 'failed' : 'passed',
      misses: misses.map((miss) => ({ ...miss, message: missText(t, miss) })),
      ...runAsJson(answer.run.result, { ...plan, digest: answer.run.plan.digest }),
    };
  };
  const all = evaluation.answersTo(planned, side, repeats).map(asJson);
  const state = stateOf(result[side]);
  const unsent = state === 'unsendable' && {
    error: t('errors.plan_not_ready', { status: plan.status }),
    error_code: 'plan_not_ready',
  };
  return {
    ...all[0],
    ...unsent,
    verdict: state === 'passed' || state === 'failed' ? state : 'error',
    repeats: repeats > 1 ? all : undefined,
  };
}

const totalsAsJson = (totals: Totals): object => ({
  regressions: totals.regressions,
  answers: totals.paired,
  totals: pairOf((side) => ({
    input_tokens: totals[side].meanInput,
    thinking_tokens: totals[side].meanThinking ?? null,
    answer_tokens: totals[side].meanAnswer ?? null,
    median_ms: totals[side].medianMs ?? null,
  })),
});

function asJson(evaluation: Evaluation, { results, totals }: Report, { run, repeats }: OutputOptions): object {
  const cases = evaluation.rows.map((planned, index) => {
    const result = results[index]!;
    return {
      file: planned.row.source,
      line: planned.row.line,
      name: result.name,
      task: result.task,
      evidence_ranked_locally: result.isRanked,
      summary: comparisonSentences(t, planned),
      ...planned.comparison,
      regression: standingOf(result) === 'regression',
      ...pairOf((side) => planWithSentences(t, planned[side].plan)),
      runs: run && pairOf((side) => runsAsJson(evaluation, planned, result, side, repeats)),
    };
  });
  const tasks = totalsByTask(results).map(({ task = null, totals: own }) => ({ task, ...totalsAsJson(own) }));
  return { cases, ...totalsAsJson(totals), tasks };
}

function caseText(result: Result & Pick<PlannedRow, 'row'>, report: Report): string {
  const { source, line } = result.row;
  const heading = [
    standingOf(result) === 'regression' && t('compare.regression'),
    source,
    line && t('place.line', { line }),
    result.name,
  ];
  const answers = SIDES.filter((side) => result[side].attempts.length > 0).map((side) => {
    const said = report.answerTexts(result, side)[0]?.replace(/\s+/g, ' ') ?? '';
    const shown = said.length > ANSWER_CHARS ? `${said.slice(0, ANSWER_CHARS).toWellFormed()}…` : said;
    return [side.toUpperCase(), cellText(t, result, side), ...faultSentences(t, result[side]), shown]
      .filter(Boolean)
      .join(' · ');
  });
  const said = new Set(summarySentences(t, { ...report, results: [result] }));
  const sentences = comparisonSentences(t, result).filter((sentence) => !said.has(sentence));
  return [heading.filter(Boolean).join(' · '), ...sentences, ...answers].join('\n  ');
}

export async function printComparison(evaluation: Evaluation, report: Report, options: OutputOptions): Promise<void> {
  if (options.json) return printLine(JSON.stringify(asJson(evaluation, report, options), null, 2));
  const results = report.results.map((result, index) => ({ ...result, row: evaluation.rows[index]!.row }));
  await printText(
    SIDES.map((side) => `${side.toUpperCase()}: ${sideText(t, results, side, report.variants[side])}`).join('\n'),
    summarySentences(t, report).join('\n'),
    ...[totalsTable(t, report), taskTable(t, report) ?? []].flat().map(({ head, rows }) => table(head, rows)),
    worstFirst(results)
      .map((result) => caseText(result, report))
      .join('\n\n'),
  );
}
