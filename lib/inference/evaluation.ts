// A golden set under two variants: planned row by row, then run, with every answer kept under its request.
import pMap from 'p-map';
import { planCase, type Engine } from '../assembly/engine';
import { isImported, type Case } from '../case/case';
import { digestOf } from '../case/digest';
import { sentModelName } from '../case/edits';
import { expectsAnything } from '../case/expectations';
import { citablesOf, type Plan } from '../case/plan';
import { compareUnder, type Compared, type ComparedSide } from '../comparison/compare';
import { caseOfRow, isRanked, type GoldenSet, type SetRow } from '../comparison/golden-set';
import { missesOf, patternOf } from '../comparison/judge';
import type { Attempt, Cell, Result } from '../comparison/scoreboard';
import { pairOf, SIDES, type Pair, type Side } from '../comparison/sides';
import { asServed, type Variant } from '../comparison/variant';
import type { FactFinder } from '../diagnosis/facts';
import { recordOf, usageOf, type RecordedRun } from './recorded-run';
import { Run, type RunOptions } from './run';

export interface Answer {
  key: string;
  /** The name under which the server was asked. */
  servedBy?: string;
  run: RecordedRun;
}

/** Without its tokens, which for thousands of rows would not fit in memory. */
export interface PlannedRow extends Pair<Omit<ComparedSide, 'prompt'>>, Pick<Compared, 'comparison'> {
  row: SetRow;
  /** Of each side's answers. */
  keys: Pair<string>;
}

export interface Call {
  planned: PlannedRow;
  side: Side;
  key: string;
}

export interface Calling {
  concurrency: number;
  signal: AbortSignal;
  optionsFor(endpoint: string): Omit<RunOptions, 'tokenizer'> | Promise<Omit<RunOptions, 'tokenizer'>>;
  /** The name by which the endpoint knows the model, when it is not the case's. */
  servedName?(endpoint: string, plan: Plan, sent: string | undefined): string | undefined;
  nowMs(): number;
  onAnswer?(answer: Answer): void | Promise<void>;
}

export class Evaluation {
  readonly rows: PlannedRow[] = [];
  private readonly attempts = new WeakMap<Answer, Attempt>();

  /** `answers` may hold those of other variants: a side whose request is unchanged is not asked again. */
  constructor(
    readonly set: GoldenSet,
    readonly variants: Pair<Variant & { endpoint: string }>,
    readonly answers: Map<string, Answer>,
    private readonly engine: Engine,
    private readonly finder: FactFinder,
  ) {}

  /** `other` is side B's case, when it is not the row's. */
  add(row: SetRow, other?: Case): void {
    const subject = caseOfRow(row, this.set, this.engine);
    subject.expect?.pattern?.forEach(patternOf);
    const { variables, now } = this.set.setting;
    const variants = pairOf((side) => ({ ...this.variants[side], fallback: { variables, now } }));
    const { comparison, ...sides } = compareUnder(
      { a: subject, b: other ?? subject },
      variants,
      this.engine,
      this.finder,
    );
    const keys = pairOf((side) => {
      const { plan, subject: sent } = sides[side];
      return digestOf(
        JSON.stringify([row.id, plan.digest, this.variants[side].endpoint, isImported(sent) || sent.asker]),
      );
    });
    // One request on both sides is still asked twice, which shows what chance alone does.
    if (keys.a === keys.b) keys.b += '-b';
    const kept = ({ prompt: _prompt, ...rest }: ComparedSide): PlannedRow[Side] => rest;
    this.rows.push({ row, comparison, keys, ...pairOf((side) => kept(sides[side])) });
  }

  answersTo({ keys }: PlannedRow, side: Side, repeats: number): Answer[] {
    return Array.from({ length: repeats }, (_, repeat) => this.answers.get(`${keys[side]} ${repeat}`) ?? []).flat();
  }

  /** The sides take turns to go first, as the first warms the server's cache for the second. */
  calls(repeats: number): Call[] {
    return Array.from({ length: repeats }, (_, repeat) =>
      this.rows.flatMap((planned, index) =>
        (index % 2 ? SIDES.toReversed() : SIDES)
          .filter((side) => planned[side].plan.status === 'ready')
          .map((side) => ({ planned, side, key: `${planned.keys[side]} ${repeat}` })),
      ),
    ).flat();
  }

  /** Those that have not been made, or that failed. */
  openCalls(repeats: number): Call[] {
    return this.calls(repeats).filter(({ key }) => !this.isAnswered(key));
  }

  private isAnswered(key: string): boolean {
    return this.answers.get(key)?.run.result.status === 'done';
  }

  /** A call that is cancelled leaves nothing behind, and is made again on resuming. */
  async run(calls: Call[], calling: Calling): Promise<void> {
    const ask = async ({ planned, side, key }: Call): Promise<void> => {
      if (calling.signal.aborted) return;
      const { endpoint } = this.variants[side];
      const { subject: own, plan: ownPlan } = planned[side];
      const servedBy = calling.servedName?.(endpoint, ownPlan, sentModelName(own));
      const subject = asServed(own, ownPlan, servedBy);
      const options = await calling.optionsFor(endpoint);
      const { plan, prompt, counter } = planCase(subject, this.engine);
      const startedAtMs = calling.nowMs();
      const result = await new Run(plan, prompt, { ...options, tokenizer: counter.tokenizer }).finish();
      // Nor does a failure replace an earlier answer.
      if (result.status === 'stopped' || (result.error && this.isAnswered(key))) return;
      const run = { startedAtMs, endpoint, plan: recordOf(plan), citables: citablesOf(plan), result };
      const answer = { key, servedBy: sentModelName(subject), run };
      this.answers.set(key, answer);
      await calling.onAnswer?.(answer);
    };
    await pMap(calls, ask, { concurrency: calling.concurrency });
  }

  attemptOf(answer: Answer, { expect = {} }: Case): Attempt {
    const { result, citables = [] } = answer.run;
    const attempt = this.attempts.get(answer) ?? {
      error: result.error,
      misses: result.error ? [] : missesOf(result, expect, citables, this.finder),
      thinkingTokens: result.thinking.tokens,
      answerTokens: result.answer.tokens,
      elapsedMs: result.elapsedMs,
      usage: usageOf(result),
      servedBy: answer.servedBy,
    };
    this.attempts.set(answer, attempt);
    return attempt;
  }

  resultOf(planned: PlannedRow, repeats: number): Result {
    const { row, comparison, a, b } = planned;
    const cellOf = (side: Side): Cell => {
      const { subject, names, plan } = planned[side];
      const { status, digest, model, window, prompt, prompt_digest, thinking, input_tokens, output_reserve } = plan;
      return {
        plan: { status, digest, model, window, prompt, prompt_digest, thinking, input_tokens, output_reserve },
        names,
        attempts: this.answersTo(planned, side, repeats).map((answer) => this.attemptOf(answer, subject)),
      };
    };
    return {
      id: row.id,
      name: 'question' in row ? row.question.name : row.subject.title,
      question: b.texts.question ?? '',
      task:
        ('question' in row ? row.question.task : isImported(row.subject) ? undefined : row.subject.policies?.task) ??
        b.plan.task,
      isRanked: isRanked(row, this.set),
      isJudged: expectsAnything(a.subject.expect) && expectsAnything(b.subject.expect),
      comparison,
      markKey: digestOf(planned.keys.a + planned.keys.b),
      ...pairOf(cellOf),
    };
  }
}
