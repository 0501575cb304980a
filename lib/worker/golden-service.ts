// Plans and runs the open golden set, and tells the page how it stands.
import { createTranslator } from 'use-intl/core';
import type { Block } from '../case/block';
import type { Case } from '../case/case';
import { problemOf } from '../case/input-error';
import { tooLarge } from '../case/file-text';
import { LIMITS } from '../case/limits';
import { rowsOf, settingOf, type GoldenSet, type SetRow } from '../comparison/golden-set';
import { totalsOf, worstFirst, type Attempt } from '../comparison/scoreboard';
import { pairOf, type Pair } from '../comparison/sides';
import { asServed, assembled, type Variant } from '../comparison/variant';
import { readBlocks } from '../importers/read-blocks';
import { readSetFile } from '../importers/read-set';
import { Evaluation, type Answer } from '../inference/evaluation';
import type { RecordedRun } from '../inference/recorded-run';
import { disagreementWith, type EndpointStatus } from '../inference/served-models';
import { database } from '../storage/database';
import type { Translate } from '../wording/catalogue';
import { reportOf, saidText, type About } from '../wording/evaluation-report';
import { messagesIn, type Language } from '../wording/languages';
import type { Board, Unplanned } from '../wording/report';
import { reportText, type ReportFormat } from '../wording/report-files';
import { completed, type Surroundings } from './calls';
import type { Desk, Outcome } from './desk';

export interface SetView extends Pick<Board, 'results' | 'totals' | 'unplanned'> {
  setId: string;
  /** The calls that a run would still make, and all that the set takes. */
  calls: { open: number; all: number };
}

export interface SetNews {
  view?: SetView;
  progress?: { work: 'planning' | 'running'; done: number; total: number };
  /** The browser refused to store an answer. */
  isUnsaved?: boolean;
}

export interface SideDetail {
  /** As it was sent, under the server's name for the model. */
  subject: Case;
  answers: { text: string; attempt: Attempt; run: RecordedRun }[];
}

export interface Addition {
  rows: SetRow[];
  documents: Block[];
  unused: string[];
}

export type Heading = Pick<About, 'title' | 'date' | 'language' | 'rates'>;

interface Shown {
  setId: string;
  evaluation: Evaluation;
  unplanned: Unplanned[];
  repeats: number;
}

const PAUSE_MS = 50;
const NEWS_INTERVAL_MS = 300;
const PROSE_FILE = /\.(?:txt|text|md|markdown|mdx|rst)$/i;

const translatorFor = async ({ language }: Heading): Promise<Translate> =>
  createTranslator({ locale: language, messages: await messagesIn(language as Language) });

export class GoldenService {
  private open?: { id: string; set: GoldenSet; answers: Promise<Map<string, Answer>> };
  private shown?: Shown;
  private latestPlanning = 0;
  private stopper?: AbortController;
  private tell: (news: SetNews) => void = () => undefined;

  constructor(private readonly desk: Desk) {}

  listen(tell: (news: SetNews) => void): void {
    this.tell = tell;
  }

  settingOf(subject: Case): Promise<Outcome<GoldenSet['setting']>> {
    return this.desk.attempt((engine) => settingOf(assembled(subject, engine)));
  }

  /** Text files are documents, unless they hold a table, as a spreadsheet's "Unicode text" does. */
  read(file: Blob, name: string, around: Surroundings, asDocuments: boolean): Promise<Outcome<Addition>> {
    return this.desk.attempt(async (engine) => {
      const { tokenizer } = engine;
      if (file.size > LIMITS.documentBytes) throw tooLarge({ file: name });
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (
        asDocuments ||
        (PROSE_FILE.test(name) &&
          !/^.*(?:question|질문).*\t|\t.*(?:question|질문)/im.test(await file.slice(0, 2000).text()))
      )
        return { rows: [], unused: [], documents: readBlocks(name, bytes, (text) => tokenizer.count(text)) };
      const { items, unused } = await readSetFile(name, bytes, tokenizer);
      const whole = items.map((item) =>
        'subject' in item ? { ...item, subject: completed(item.subject, around, engine) } : item,
      );
      return { rows: rowsOf(whole, name.normalize('NFC')), unused, documents: [] };
    });
  }

  load(id: string, set: GoldenSet): void {
    const stored = async (): Promise<Map<string, Answer>> => {
      const answers = await database.answers
        .where({ setId: id })
        .toArray()
        .catch(() => []);
      return new Map(answers.map((answer) => [answer.key, answer]));
    };
    this.open = { id, set, answers: this.open?.id === id ? this.open.answers : stored() };
  }

  /** It lets other work through between rows, and gives way to a newer call. */
  async plan(variants: Evaluation['variants'], repeats: number): Promise<void> {
    const own = ++this.latestPlanning;
    const { id: setId, set, answers } = this.open!;
    const engine = await this.desk.engine;
    const evaluation = new Evaluation(set, variants, await answers, engine, this.desk.finder);
    const unplanned: Unplanned[] = [];
    let pausedAtMs = performance.now();
    for (const [done, row] of set.rows.entries()) {
      if (own !== this.latestPlanning) return;
      try {
        await engine.models.whenReady(() => evaluation.add(row));
      } catch (error) {
        const name = 'question' in row ? row.question.question : (row.subject.title ?? row.source);
        unplanned.push({
          id: row.id,
          name,
          problem: { ...problemOf(error), place: { file: row.source, line: row.line } },
        });
      }
      if (performance.now() - pausedAtMs < PAUSE_MS) continue;
      if (!this.stopper) this.tell({ progress: { work: 'planning', done, total: set.rows.length } });
      await new Promise((resolve) => setTimeout(resolve));
      pausedAtMs = performance.now();
    }
    if (own !== this.latestPlanning) return;
    this.shown = { setId, evaluation, unplanned, repeats };
    this.tell({ view: this.view(), ...(!this.stopper && { progress: undefined }) });
  }

  /** `again` also repeats the calls that have been answered. */
  async run(statuses: EndpointStatus[], concurrency: number, again: boolean): Promise<Outcome<void>> {
    const { setId, evaluation, repeats } = this.shown!;
    const { signal } = (this.stopper = new AbortController());
    const calls = again ? evaluation.calls(repeats) : evaluation.openCalls(repeats);
    const progress = { work: 'running' as const, done: 0, total: calls.length };
    this.tell({ progress });
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onAnswer = async (answer: Answer): Promise<void> => {
      progress.done++;
      await database.answers.put({ ...answer, setId }).catch(() => this.tell({ isUnsaved: true }));
      timer ??= setTimeout(() => {
        timer = undefined;
        this.tell({ view: this.view(), progress });
      }, NEWS_INTERVAL_MS);
    };
    const outcome = await this.desk.attempt(() =>
      evaluation.run(calls, {
        signal,
        concurrency,
        onAnswer,
        nowMs: Date.now,
        optionsFor: (endpoint) => this.desk.calling(endpoint, signal),
        servedName: (endpoint, plan, sent) =>
          disagreementWith(statuses.find(({ name }) => name === endpoint)?.models ?? [], plan, sent)?.name,
      }),
    );
    clearTimeout(timer);
    this.stopper = undefined;
    this.tell({ view: this.view(), progress: undefined });
    return outcome;
  }

  stop(): void {
    this.stopper?.abort();
  }

  detail(rowId: string): Pair<SideDetail> | undefined {
    const { evaluation, repeats } = this.shown!;
    const planned = evaluation.rows.find(({ row }) => row.id === rowId);
    if (!planned) return undefined;
    return pairOf((side) => {
      const { subject, plan } = planned[side];
      const answers = evaluation.answersTo(planned, side, repeats);
      return {
        subject: asServed(subject, plan, answers[0]?.servedBy),
        answers: answers.map((answer) => ({
          text: saidText(answer.run.result),
          attempt: evaluation.attemptOf(answer, subject),
          run: answer.run,
        })),
      };
    });
  }

  async report(format: ReportFormat, heading: Heading, marks: Board['marks']): Promise<string> {
    const { evaluation, unplanned, repeats } = this.shown!;
    return reportText(
      await translatorFor(heading),
      reportOf(evaluation, { ...heading, marks, unplanned, repeats }),
      format,
    );
  }

  /** One case is a set of one. `runs` are those that were made of these very plans. */
  reportOfCase(
    format: ReportFormat,
    heading: Heading,
    { subjects, variants, runs }: { subjects: Pair<Case>; variants: Pair<Variant>; runs: Partial<Pair<RecordedRun>> },
  ): Promise<Outcome<string>> {
    return this.desk.attempt(async (engine) => {
      const setting = {
        ...settingOf(assembled(subjects.b, engine)),
        variables: undefined,
        now: undefined,
        ...variants.b.fallback,
      };
      const set = { setting, rows: rowsOf([{ subject: subjects.a }], ''), bases: {}, documents: [], top: 0 };
      const evaluation = new Evaluation(
        set,
        pairOf((side) => ({ ...variants[side], endpoint: '' })),
        new Map(),
        engine,
        this.desk.finder,
      );
      evaluation.add(set.rows[0]!, subjects.b);
      for (const { side, key } of evaluation.calls(1)) {
        const run = runs[side];
        if (run) evaluation.answers.set(key, { key, run, servedBy: JSON.parse(run.plan.request!).model });
      }
      return reportText(
        await translatorFor(heading),
        reportOf(evaluation, { ...heading, marks: {}, unplanned: [], repeats: 1 }),
        format,
      );
    });
  }

  private view(): SetView {
    const { setId, evaluation, unplanned, repeats } = this.shown!;
    const results = worstFirst(evaluation.rows.map((planned) => evaluation.resultOf(planned, repeats)));
    const calls = { open: evaluation.openCalls(repeats).length, all: evaluation.calls(repeats).length };
    return { setId, results, unplanned, calls, totals: totalsOf(results) };
  }
}
