// The results of a set: each case on both sides, and what they add up to.
import type { Problem } from '../case/input-error';
import type { Plan } from '../case/plan';
import type { Comparison } from './compare';
import type { Miss } from './misses';
import { pairOf, SIDES, type Pair } from './sides';
import { pairedResult, type PairedResult } from './statistics';
import type { Usage } from './usage';

/** One call. If it has an `error`, it says nothing about the answer. */
export interface Attempt {
  error?: Problem;
  misses: Miss[];
  thinkingTokens: number;
  answerTokens: number;
  elapsedMs: number;
  usage: Usage;
  /** The name under which the server was asked. */
  servedBy?: string;
}

export type PlanSummary = Pick<
  Plan,
  'status' | 'digest' | 'model' | 'window' | 'prompt' | 'prompt_digest' | 'thinking' | 'input_tokens' | 'output_reserve'
>;

export interface Cell {
  plan: PlanSummary;
  names: Record<string, string>;
  attempts: Attempt[];
}

export type Mark = 'better' | 'same' | 'worse';

export interface Result extends Pair<Cell> {
  id: string;
  name?: string;
  question: string;
  task?: string;
  isRanked: boolean;
  /** It says what a good answer is, and so counts in the pass rates. */
  isJudged: boolean;
  comparison: Comparison;
  /** A person's mark is kept under this, and holds for these two requests alone. */
  markKey: string;
}

export type CellState = 'unsendable' | 'waiting' | 'error' | 'passed' | 'failed';
/** In the order in which they are listed. */
export const STANDINGS = ['regression', 'error', 'improvement', 'failing', 'unchanged'] as const;
export type Standing = (typeof STANDINGS)[number];

export const answersOf = ({ attempts }: Cell): Attempt[] => attempts.filter(({ error }) => !error);
export const passesOf = (cell: Cell): Attempt[] => answersOf(cell).filter(({ misses }) => misses.length === 0);

/** With repeats, a side passes when most of its answers do. */
export function stateOf(cell: Cell): CellState {
  if (cell.plan.status !== 'ready') return 'unsendable';
  if (answersOf(cell).length === 0) return cell.attempts.length > 0 ? 'error' : 'waiting';
  return 2 * passesOf(cell).length > answersOf(cell).length ? 'passed' : 'failed';
}

export function standingOf(result: Result): Standing {
  const { a, b } = pairOf((side) => stateOf(result[side]));
  if (result.comparison.regression || (a === 'passed' && b === 'failed')) return 'regression';
  if (a === 'error' || b === 'error') return 'error';
  if ((a === 'failed' && b === 'passed') || (a === 'unsendable' && b !== 'unsendable' && b !== 'failed'))
    return 'improvement';
  return b === 'failed' || b === 'unsendable' ? 'failing' : 'unchanged';
}

export const worstFirst = <Row extends Result>(results: Row[]): Row[] =>
  STANDINGS.flatMap((standing) => results.filter((result) => standingOf(result) === standing));

/** Both sides have had their say. A side that cannot be sent has failed; a failed call has said nothing. */
const isSettled = (result: Result): boolean =>
  SIDES.every((side) => !['waiting', 'error'].includes(stateOf(result[side])));

export interface SideTotals {
  meanInput: number;
  answers: Attempt[];
  /** Those of the cases that have expectations. */
  judged: Attempt[];
  meanThinking?: number;
  meanAnswer?: number;
  medianMs?: number;
}

export interface Totals extends Pair<SideTotals> {
  cases: number;
  regressions: number;
  losingFacts: number;
  unsendable: number;
  failedCalls: number;
  /** Absent until a call has been made. */
  paired?: PairedResult;
}

const mean = (values: number[]): number | undefined =>
  values.length > 0 ? values.reduce((sum, value) => sum + value, 0) / values.length : undefined;

function median(values: number[]): number | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

/** Answers are counted only where both sides are settled, so that both are measured on the same cases. */
export function totalsOf(results: Result[]): Totals {
  const settled = results.filter(isSettled);
  const judged = settled.filter(({ isJudged }) => isJudged);
  const attempts = results.flatMap(({ a, b }) => [...a.attempts, ...b.attempts]);
  return {
    cases: results.length,
    regressions: results.filter((result) => standingOf(result) === 'regression').length,
    losingFacts: results.filter(({ comparison }) => comparison.facts_lost.length > 0).length,
    unsendable: results.filter(({ comparison }) => comparison.stops_being_ready).length,
    failedCalls: attempts.filter(({ error }) => error).length,
    paired:
      attempts.length > 0
        ? pairedResult(judged.map((result) => pairOf((side) => stateOf(result[side]) === 'passed')))
        : undefined,
    ...pairOf((side): SideTotals => {
      const answers = settled.flatMap((result) => answersOf(result[side]));
      return {
        meanInput: mean(results.map((result) => result[side].plan.input_tokens)) ?? 0,
        answers,
        judged: judged.flatMap((result) => answersOf(result[side])),
        meanThinking: mean(answers.map(({ thinkingTokens }) => thinkingTokens)),
        meanAnswer: mean(answers.map(({ answerTokens }) => answerTokens)),
        medianMs: median(answers.map(({ elapsedMs }) => elapsedMs)),
      };
    }),
  };
}

/** In the order in which the tasks first appear. `Math` and `math` are one task. */
export function totalsByTask(results: Result[]): { task?: string; totals: Totals }[] {
  const groups = new Map<string | undefined, Result[]>();
  for (const result of results) {
    const key = result.task?.normalize('NFC').toLowerCase();
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(result);
  }
  return [...groups.values()].map((group) => ({ task: group[0]!.task, totals: totalsOf(group) }));
}
