import { createEngine, planCase, type Engine } from '../assembly/engine';
import { PromptLibrary } from '../assembly/prompts';
import type { Block } from '../case/block';
import { isImported, type AssembledCase, type Case, type ImportedCase } from '../case/case';
import { caseText } from '../case/case-text';
import type { NoticeCode } from '../case/codes';
import { sentModelName } from '../case/edits';
import { problemOf, type Problem } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { citablesOf, type Plan } from '../case/plan';
import type { PromptFile } from '../case/prompt';
import { shrinkingWindow, stuffedPlan, type WindowStep } from '../comparison/what-if';
import { variantsOf, type Variant } from '../diagnosis/ablation';
import { applyChange, type Change } from '../diagnosis/change';
import { changeDiff } from '../diagnosis/change-diff';
import { FactFinder } from '../diagnosis/facts';
import { readBlocks } from '../importers/read-blocks';
import { tooLarge, withCase } from '../importers/read-input';
import { replanned } from '../importers/replan';
import { runHelperSteps, type AssistOptions, type HelperFailure } from '../inference/assist';
import { effectsOn, type Effect } from '../inference/attribution';
import { recordOf, type RecordedRun } from '../inference/recorded-run';
import { sendThroughRoute } from '../inference/route-client';
import { Run, type RunOptions, type RunResult } from '../inference/run';
import type { EndpointStatus } from '../inference/served-models';
import { verdictOn, type Verdict } from '../inference/trial';
import { spell, type SpelledTokens } from '../tokenizer/spell';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { casesOfBlob, rowOf, type CallRow, type Surroundings } from './calls';
import { inspect, type Inspection, type Ran } from './inspection';
import { openFile, type Opened, type OpenOptions } from './open-file';
import { draftFile, draftView, sideBySide, type Draft, type DraftView, type SideBySide } from './side-by-side';

/** Errors lose their fields on the way out of a worker, so they travel as values. */
export type Outcome<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

export interface Preview {
  diff: string;
  /** The input's tokens with the change made. */
  tokens: number;
}

export interface Trial {
  run: RecordedRun;
  verdict: Verdict;
}

export interface WhatIf {
  stuffed: Plan;
  steps: WindowStep[];
}

/** Often enough to read along, seldom enough that a fast model does not flood the page. */
const PROGRESS_INTERVAL_MS = 60;
/** The page sorts and charts all the rows again with each batch. */
const LISTING_INTERVAL_MS = 400;

/** What the page asks of the worker. */
export class InspectorService {
  private readonly engine: Promise<Engine>;
  private readonly finder = new FactFinder();
  /** Shared, as the two sides of a comparison run at once. */
  private stopper = new AbortController();
  private helperStopper?: AbortController;
  private experimentStopper?: AbortController;
  private latestWhatIf = 0;
  private latestListing = 0;

  constructor(
    tokenizer: Promise<Tokenizer>,
    private readonly origin: string,
  ) {
    this.engine = tokenizer.then((loaded) => createEngine(loaded, new PromptLibrary([])));
  }

  setPrompts(files: PromptFile[]): Promise<Outcome<void>> {
    return this.attempt((engine) => void (engine.prompts = new PromptLibrary(files)));
  }

  open(file: Blob, around: Surroundings, options: OpenOptions = {}): Promise<Outcome<Opened>> {
    return this.attempt((engine) => openFile(file, around, options, engine, this.finder));
  }

  /** Diagnoses every call of a file. It lets edits through between batches, and gives way to a newer listing. */
  listCalls(file: Blob, around: Surroundings, onRows: (rows: CallRow[]) => Promise<void>): Promise<Outcome<void>> {
    const own = ++this.latestListing;
    return this.attempt(async (engine) => {
      const rows: CallRow[] = [];
      let [index, pausedAtMs, sentAtMs] = [0, performance.now(), 0];
      try {
        for await (const found of casesOfBlob(file, engine)) {
          if (own !== this.latestListing) return;
          rows.push(rowOf(found, index++, around, engine, this.finder));
          if (performance.now() - pausedAtMs < PROGRESS_INTERVAL_MS) continue;
          const isDue = pausedAtMs - sentAtMs > LISTING_INTERVAL_MS;
          if (isDue) sentAtMs = pausedAtMs;
          await (isDue ? onRows(rows.splice(0)) : new Promise((resolve) => setTimeout(resolve)));
          pausedAtMs = performance.now();
        }
      } finally {
        await onRows(rows);
      }
    });
  }

  stopListing(): void {
    this.latestListing++;
  }

  replan(subject: ImportedCase, under: string | undefined): Promise<Outcome<Case>> {
    return this.attempt((engine) => {
      const prompt = under === undefined ? undefined : engine.prompts.resolve(under).prompt;
      const made = replanned(subject, planCase(subject, engine), prompt);
      return (planCase(made, engine), made);
    });
  }

  draftView(subject: AssembledCase, draft: Draft): Promise<Outcome<DraftView>> {
    return this.attempt((engine) => draftView(subject, draft, engine));
  }

  draftFile(subject: AssembledCase, draft: Draft, about: Parameters<typeof draftFile>[2]): Promise<Outcome<string>> {
    return this.attempt((engine) => draftFile(subject, draft, about, engine));
  }

  compare(subject: AssembledCase, drafts: Record<'a' | 'b', Draft>): Promise<Outcome<SideBySide>> {
    return this.attempt((engine) => sideBySide(subject, drafts, engine, this.finder));
  }

  preview(subject: Case, change: Change): Promise<Outcome<Preview>> {
    return this.attempt((engine) => ({
      diff: changeDiff(subject, change),
      tokens: planCase(applyChange(subject, change), engine).plan.input_tokens,
    }));
  }

  /** One run of a case, judged. `code` is the finding that it should be free of. */
  trial(subject: Case, endpoint: string, code: NoticeCode): Promise<Outcome<Trial>> {
    const { signal } = (this.experimentStopper = new AbortController());
    return this.attempt(async (engine) => {
      const planned = planCase(subject, engine);
      const { plan, prompt } = planned;
      const startedAtMs = Date.now();
      const result = await new Run(plan, prompt, this.runOptions(engine, endpoint, signal)).finish();
      return {
        run: { startedAtMs, endpoint, plan: recordOf(plan), citables: citablesOf(plan), result },
        verdict: verdictOn(result, code, { subject, planned, engine, finder: this.finder }),
      };
    });
  }

  /** How many blocks an attribution would take out, and put in. */
  ablations(subject: Case): Promise<Outcome<Record<Variant['change'], number>>> {
    return this.attempt((engine) => {
      const variants = variantsOf(subject, planCase(subject, engine), engine);
      const added = variants.filter(({ change }) => change === 'added').length;
      return { added, removed: variants.length - added };
    });
  }

  attribute(
    subject: Case,
    { endpoint, answers, addsBlocks }: { endpoint: string; answers: string[]; addsBlocks: boolean },
    onEffect: (effect: Effect) => Promise<void>,
  ): Promise<Outcome<void>> {
    const { signal } = (this.experimentStopper = new AbortController());
    return this.attempt(async (engine) => {
      const planned = planCase(subject, engine);
      const variants = variantsOf(subject, planned, engine).filter(({ change }) => addsBlocks || change === 'removed');
      const send = sendThroughRoute(this.origin, endpoint);
      try {
        for await (const effect of effectsOn(planned, {
          model: sentModelName(subject),
          answers,
          variants,
          send,
          signal,
        }))
          await onEffect(effect);
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    });
  }

  stopExperiment(): void {
    this.experimentStopper?.abort();
  }

  /** A case that can be planned, from the editor's text. */
  readCase(text: string): Promise<Outcome<Case>> {
    return this.attempt((engine) => withCase({ text, line: 1 }, (subject) => (planCase(subject, engine), subject)));
  }

  caseText(subject: Case, earlier?: string): string {
    return caseText(subject, earlier);
  }

  readBlocks(file: Blob, name: string): Promise<Outcome<Block[]>> {
    return this.attempt(async ({ tokenizer }) => {
      if (file.size > LIMITS.documentBytes) throw tooLarge({ file: name });
      return readBlocks(name, new Uint8Array(await file.arrayBuffer()), (text) => tokenizer.count(text));
    });
  }

  /** Dozens of plans, so it lets edits through between them, and gives up when a newer one is asked for. */
  whatIf(subject: Case): Promise<Outcome<WhatIf | undefined>> {
    const own = ++this.latestWhatIf;
    return this.attempt(async (engine) => {
      if (isImported(subject)) return undefined;
      const steps: WindowStep[] = [];
      for (const step of shrinkingWindow(subject, engine)) {
        steps.push(step);
        await new Promise((resolve) => setTimeout(resolve));
        if (own !== this.latestWhatIf) return undefined;
      }
      return { stuffed: stuffedPlan(subject, engine), steps };
    });
  }

  assist(
    subject: Case,
    { name, models = [] }: EndpointStatus,
    onEvent: AssistOptions['onEvent'],
  ): Promise<Outcome<HelperFailure | undefined>> {
    const { signal } = (this.helperStopper = new AbortController());
    return this.attempt(async (engine) => {
      const options = {
        engine,
        signal,
        onEvent,
        send: sendThroughRoute(this.origin, name),
        models: async () => models,
      };
      return (await runHelperSteps(subject, options)).failure;
    });
  }

  stopAssisting(): void {
    this.helperStopper?.abort();
  }

  inspect(subject: Case, ran?: Ran): Promise<Outcome<Inspection>> {
    return this.attempt((engine) => inspect(subject, engine, this.finder, ran));
  }

  async bytesOf(ids: number[]): Promise<number[][]> {
    const { tokenizer } = await this.engine;
    return ids.map((id) => [...(tokenizer.bytesOf(id) ?? [])]);
  }

  /** Generated ids as text; or, when the server sent none, its text as we would tokenize it. */
  async spell(source: number[] | string): Promise<SpelledTokens> {
    const { tokenizer } = await this.engine;
    return typeof source === 'string' ? { ...tokenizer.tokenize(source), text: source } : spell(source, tokenizer);
  }

  /** Runs a plan as it was inspected: later edits to the case do not reach it. */
  async run(
    plan: Plan,
    prompt: Pick<SpelledTokens, 'ids' | 'text'>,
    endpoint: string,
    onProgress: (result: RunResult) => void,
  ): Promise<RunResult> {
    const { signal } = this.stopper;
    const run = new Run(plan, prompt, this.runOptions(await this.engine, endpoint, signal));
    let timer: ReturnType<typeof setTimeout> | undefined;
    onProgress(run.result());
    const result = await run.finish(() => {
      timer ??= setTimeout(() => {
        timer = undefined;
        onProgress(run.result());
      }, PROGRESS_INTERVAL_MS);
    });
    clearTimeout(timer);
    return result;
  }

  stop(): void {
    this.stopper.abort();
    this.stopper = new AbortController();
  }

  private runOptions({ tokenizer }: Engine, endpoint: string, signal: AbortSignal): RunOptions {
    return { tokenizer, signal, send: sendThroughRoute(this.origin, endpoint), nowMs: () => performance.now() };
  }

  private async attempt<Value>(work: (engine: Engine) => Value | Promise<Value>): Promise<Outcome<Value>> {
    try {
      return { value: await work(await this.engine) };
    } catch (error) {
      return { problem: problemOf(error) };
    }
  }
}
