// A set's results in words and tables, for the page, the terminal and the three kinds of report.
import type { Problem } from '../case/input-error';
import { shortName } from '../case/models';
import { costOf, costPerSuccess, costPerThousand } from '../comparison/cost';
import {
  answersOf,
  passesOf,
  standingOf,
  stateOf,
  totalsByTask,
  type Cell,
  type Mark,
  type Result,
  type SideTotals,
  type Totals,
} from '../comparison/scoreboard';
import { pairOf, SIDES, type Side } from '../comparison/sides';
import type { Rates } from '../comparison/usage';
import type { Variant } from '../comparison/variant';
import type { Translate } from './catalogue';
import { chanceText, consequenceSentences, inputCostSentence, missText } from './comparison';
import { causeText } from './sentences';

export interface Table {
  title: string;
  head: string[];
  rows: string[][];
}

/** A row that could not be planned. */
export interface Unplanned {
  id: string;
  name: string;
  problem: Problem;
}

export interface Board {
  results: Result[];
  totals: Totals;
  unplanned: Unplanned[];
  marks: Record<string, Mark>;
  rates?: Rates;
}

export const DIGEST_CHARS = 12;
const LISTED = 3;
const UNKNOWN = '–';

function listed(t: Translate, values: string[]): string {
  const distinct = [...new Set(values)];
  return t('steps.names', {
    names: distinct.slice(0, LISTED).join(', '),
    others: Math.max(0, distinct.length - LISTED),
  });
}

/** The version with the hash of its content, and the model that was planned for and asked. */
export function sideText(t: Translate, results: Result[], side: Side, { version, layers = {} }: Variant): string {
  const cells = results.map((result) => result[side]);
  const base = version?.includes('@') ? version : undefined;
  const promptOf = ({ plan }: Cell): string => {
    if (!plan.prompt_digest) return t('golden.asSent');
    const isEdited = Object.keys(layers).length > 0;
    const name = plan.prompt ?? (isEdited ? t('golden.draftOf', { base: base ?? 'none' }) : t('golden.inline'));
    return t('golden.version', { name, digest: plan.prompt_digest.slice(0, DIGEST_CHARS) });
  };
  const servers = cells.flatMap((cell) =>
    answersOf(cell).flatMap(({ servedBy }) => (servedBy && servedBy !== cell.plan.model ? servedBy : [])),
  );
  const thinks = new Set(cells.map(({ plan }) => plan.thinking));
  return [
    listed(t, cells.map(promptOf)),
    listed(
      t,
      cells.map(({ plan }) => t('golden.modelAndWindow', { model: shortName(plan.model), window: plan.window })),
    ),
    t('golden.thinks', { state: thinks.size > 1 ? 'mixed' : String(thinks.has(true)) }),
    ...(servers.length > 0 ? [t('golden.servedBy', { names: listed(t, servers) })] : []),
  ].join(' · ');
}

export const changesRules = (results: Result[]): boolean =>
  results.some(({ comparison }) => comparison.changed_layers.includes('rules'));

export function summarySentences(t: Translate, { results, totals, unplanned, marks, rates }: Board): string[] {
  const { cases, regressions, losingFacts, unsendable, failedCalls, paired } = totals;
  const count = (test: (result: Result) => boolean): number => results.filter(test).length;
  const marked = (mark: Mark): number => count(({ markKey }) => marks[markKey] === mark);
  const counted = (
    code: 'losingFacts' | 'unsendable' | 'failedCalls' | 'unplanned' | 'ranked' | 'pending' | 'overridden',
    amount: number,
  ): string[] => (amount > 0 ? [t(`golden.${code}`, { count: amount })] : []);
  const ownMarks = { better: marked('better'), same: marked('same'), worse: marked('worse') };
  const inputs = pairOf((side) => totals[side].meanInput);
  return [
    t('golden.total', { count: cases, regressions }),
    ...counted('losingFacts', losingFacts),
    ...counted('unsendable', unsendable),
    ...(paired ? [paired.cases > 0 ? chanceText(t, paired) : t('compare.unjudged')] : []),
    ...counted('failedCalls', failedCalls),
    ...counted('unplanned', unplanned.length),
    ...(Object.values(ownMarks).some(Boolean) ? [t('golden.marked', ownMarks)] : []),
    ...(inputs.a === inputs.b ? [] : [inputCostSentence(t, inputs, rates)]),
    ...(changesRules(results) ? [t('compare.rulesChanged')] : []),
    ...counted(
      'ranked',
      count(({ isRanked }) => isRanked),
    ),
    ...counted(
      'pending',
      count(({ comparison }) => comparison.awaits_helpers),
    ),
    ...counted(
      'overridden',
      count(({ comparison }) => comparison.overrides.length > 0),
    ),
  ];
}

const whole = (t: Translate, value: number | undefined): string =>
  value === undefined ? UNKNOWN : t('number', { value: Math.round(value) });
const seconds = (t: Translate, ms: number | undefined): string =>
  ms === undefined ? UNKNOWN : t('golden.seconds', { seconds: ms / 1000 });

function thousandCost(t: Translate, { answers }: SideTotals, rates: Rates): string {
  if (answers.length === 0) return UNKNOWN;
  return costPerThousand(answers.map(({ usage }) => costOf(usage, rates))) ?? t('cost.unknown_usage');
}

function successCost(t: Translate, { judged }: SideTotals, rates: Rates): string {
  const each = costPerSuccess(
    judged.map(({ usage, misses }) => ({ cost: costOf(usage, rates), succeeded: misses.length === 0 })),
  );
  return each.cost ?? t(`cost.${each.because}`);
}

export function totalsTable(t: Translate, { totals, rates }: Board): Table {
  const { paired } = totals;
  const row = (
    label: 'passes' | 'interval' | 'input' | 'thinking' | 'answer' | 'latency' | 'cost' | 'perSuccess',
    valueOf: (side: SideTotals, name: Side) => string,
  ): string[] => [t(`golden.totals.${label}`), ...SIDES.map((side) => valueOf(totals[side], side))];
  const rows = [row('input', ({ meanInput }) => whole(t, meanInput))];
  if (paired?.cases) {
    const { cases } = paired;
    rows.unshift(
      row('passes', (_, side) =>
        t('golden.rate', { passed: paired[side].passed, cases, rate: paired[side].passed / cases }),
      ),
      row('interval', (_, side) =>
        t('golden.interval', { low: paired[side].interval[0], high: paired[side].interval[1] }),
      ),
    );
  }
  if (paired)
    rows.push(
      row('thinking', ({ meanThinking }) => whole(t, meanThinking)),
      row('answer', ({ meanAnswer }) => whole(t, meanAnswer)),
      row('latency', ({ medianMs }) => seconds(t, medianMs)),
    );
  if (paired && rates)
    rows.push(
      row('cost', (side) => thousandCost(t, side, rates)),
      row('perSuccess', (side) => successCost(t, side, rates)),
    );
  return {
    title: t('golden.totals.title'),
    head: [t('golden.totals.figure'), ...SIDES.map((side) => t(`compare.sides.${side}`))],
    rows,
  };
}

/** What each kind of question pays for the change, and gains by it. Absent until there are answers, and tasks to part them by. */
export function taskTable(t: Translate, { results, totals, rates }: Board): Table | undefined {
  if (!totals.paired || !results.some(({ task }) => task)) return undefined;
  const rows = totalsByTask(results).map(({ task, totals: own }) => {
    const change = (valueOf: (side: SideTotals, name: Side) => string): string =>
      SIDES.map((side) => valueOf(own[side], side)).join(' → ');
    const { paired } = own;
    return [
      task ?? t('golden.tasks.none'),
      paired?.cases
        ? t('golden.tasks.ofCases', { change: change((_, side) => whole(t, paired[side].passed)), cases: paired.cases })
        : UNKNOWN,
      change(({ meanThinking }) => whole(t, meanThinking)),
      change(({ meanAnswer }) => whole(t, meanAnswer)),
      change(({ medianMs }) => seconds(t, medianMs)),
      ...(rates ? [change((side) => thousandCost(t, side, rates))] : []),
      paired?.cases ? chanceText(t, paired) : '',
    ];
  });
  const columns = ['passes', 'thinking', 'answer', 'latency', ...(rates ? (['cost'] as const) : [])] as const;
  return {
    title: t('golden.tasks.title'),
    head: [t('golden.tasks.task'), ...columns.map((column) => t(`golden.totals.${column}`)), t('golden.tasks.verdict')],
    rows,
  };
}

export function cellText(t: Translate, result: Result, side: Side): string {
  const cell = result[side];
  const state = stateOf(cell);
  const label = t(`golden.states.${state === 'passed' && !result.isJudged ? 'answered' : state}`);
  const answers = answersOf(cell).length;
  return answers > 1 && result.isJudged ? `${label} ${passesOf(cell).length}/${answers}` : label;
}

/** Why a side failed, or its call did. */
export function faultSentences(t: Translate, { attempts }: Cell): string[] {
  return [
    ...new Set(
      attempts.flatMap(({ error, misses }) => (error ? causeText(t, error) : misses.map((miss) => missText(t, miss)))),
    ),
  ];
}

export function noteSentences(t: Translate, result: Result): string[] {
  const faults = SIDES.toReversed().flatMap((side) =>
    faultSentences(t, result[side]).map((fault) => `${t(`compare.sides.${side}`)}: ${fault}`),
  );
  return [...consequenceSentences(t, result), ...faults];
}

export const standingText = (t: Translate, result: Result): string => t(`golden.standings.${standingOf(result)}`);
