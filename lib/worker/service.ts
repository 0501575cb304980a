import { proxy, type ProxyMarked } from 'comlink';
import { planCase } from '../assembly/engine';
import { PromptLibrary } from '../assembly/prompts';
import type { Block } from '../case/block';
import { isImported, type AssembledCase, type Case, type ImportedCase } from '../case/case';
import { caseText } from '../case/case-text';
import { tooLarge } from '../case/file-text';
import { LIMITS } from '../case/limits';
import { DEFAULT_MODEL } from '../case/models';
import type { Plan } from '../case/plan';
import type { PromptFile } from '../case/prompt';
import { shrinkingWindow, stuffedPlan, type WindowStep } from '../comparison/what-if';
import { applyChange, type Change } from '../diagnosis/change';
import { changeDiff } from '../diagnosis/change-diff';
import { readBlocks } from '../importers/read-blocks';
import { withCase } from '../importers/read-input';
import { replanned } from '../importers/replan';
import { runHelperSteps, type AssistOptions, type HelperFailure } from '../inference/assist';
import { REPLAY_ENDPOINT } from '../inference/local-endpoints';
import { Run, type RunResult } from '../inference/run';
import type { EndpointStatus } from '../inference/served-models';
import { spell, type SpelledTokens } from '../tokenizer/spell';
import type { BrowserModel } from './browser-model';
import { casesOfBlob, rowOf, type CallRow, type Surroundings } from './calls';
import { CaseReceiver, type CaseParcel } from './case-parcel';
import type { Desk, Outcome } from './desk';
import { ExperimentService } from './experiment-service';
import { inspect, type Ran } from './inspection';
import { moving, toParcel, type InspectionParcel } from './inspection-parcel';
import { ModelService } from './model-service';
import { openFile, type Opened, type OpenOptions } from './open-file';
import type { Replays } from './replays';
import type { Share, ShareChoices } from './share-service';
import { VersionService } from './version-service';

export interface Preview {
  diff: string;
  /** The input's tokens with the change made. */
  tokens: number;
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
  readonly versions: VersionService & ProxyMarked;
  readonly experiments: ExperimentService & ProxyMarked;
  readonly models: ModelService & ProxyMarked;
  readonly replays: Replays & ProxyMarked;
  /** Shared, as the two sides of a comparison run at once. */
  private stopper = new AbortController();
  private helperStopper?: AbortController;
  private readonly cases = new CaseReceiver();
  private latestWhatIf = 0;
  private latestListing = 0;

  constructor(private readonly desk: Desk) {
    this.versions = proxy(new VersionService(desk));
    this.experiments = proxy(new ExperimentService(desk));
    this.replays = proxy(desk.replays);
    this.models = proxy(new ModelService(desk));
  }

  async browserModel(): Promise<BrowserModel & ProxyMarked> {
    return proxy(await this.desk.browserModel());
  }

  async lessonAt(id: string, step: number): Promise<Outcome<AssembledCase>> {
    return (await import('./workshop-service')).lessonAt(this.desk, id, step);
  }

  async share(subject: Case, choices: ShareChoices): Promise<Outcome<Share>> {
    return (await import('./share-service')).share(this.desk, subject, choices);
  }

  async sharedText(fragment: string): Promise<Outcome<string>> {
    return (await import('./share-service')).sharedText(this.desk, fragment);
  }

  setPrompts(files: PromptFile[]): Promise<Outcome<void>> {
    return this.desk.attempt((engine) => void (engine.prompts = new PromptLibrary(files)));
  }

  open(file: Blob, around: Surroundings, options: OpenOptions = {}): Promise<Outcome<Opened>> {
    return this.desk.attempt((engine) => openFile(file, around, options, engine, this.desk.finder));
  }

  /** Diagnoses every call of a file. It lets edits through between batches, and gives way to a newer listing. */
  listCalls(file: Blob, around: Surroundings, onRows: (rows: CallRow[]) => Promise<void>): Promise<Outcome<void>> {
    const own = ++this.latestListing;
    return this.desk.attempt(async (engine) => {
      const rows: CallRow[] = [];
      let [index, pausedAtMs, sentAtMs] = [0, performance.now(), 0];
      try {
        for await (const found of casesOfBlob(file, engine)) {
          if (own !== this.latestListing) return;
          rows.push(await rowOf(found, index++, around, engine, this.desk.finder));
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
    return this.desk.attempt((engine) => {
      const prompt = under === undefined ? undefined : engine.prompts.resolve(under).prompt;
      const made = replanned(subject, planCase(subject, engine), prompt);
      return (planCase(made, engine), made);
    });
  }

  preview(subject: Case, change: Change): Promise<Outcome<Preview>> {
    return this.desk.attempt((engine) => ({
      diff: changeDiff(subject, change),
      tokens: planCase(applyChange(subject, change), engine).plan.input_tokens,
    }));
  }

  /** A case that can be planned, from the editor's text. */
  readCase(text: string): Promise<Outcome<Case>> {
    return this.desk.attempt((engine) =>
      withCase({ text, line: 1 }, (subject) => (planCase(subject, engine), subject)),
    );
  }

  caseText(subject: Case, earlier?: string): string {
    return caseText(subject, earlier);
  }

  readBlocks(file: Blob, name: string, model = DEFAULT_MODEL): Promise<Outcome<Block[]>> {
    return this.desk.attempt(async () => {
      const tokenizer = await this.desk.tokenizerOf(model);
      if (file.size > LIMITS.documentBytes) throw tooLarge({ file: name });
      return readBlocks(name, new Uint8Array(await file.arrayBuffer()), (text) => tokenizer.count(text));
    });
  }

  /** Dozens of plans, so it lets edits through between them, and gives up when a newer one is asked for. */
  whatIf(subject: Case): Promise<Outcome<WhatIf | undefined>> {
    const own = ++this.latestWhatIf;
    return this.desk.attempt(async (engine) => {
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
    return this.desk.attempt(async (engine) => {
      const options = {
        engine,
        signal,
        onEvent,
        // Nothing is shown while a helper step runs, so its replay need not take its time.
        send: (await (name === REPLAY_ENDPOINT ? this.desk.replays.player(true) : this.desk.calling(name, signal)))
          .send,
        models: async () => (name === REPLAY_ENDPOINT ? this.desk.replays.models() : models),
      };
      return (await runHelperSteps(subject, options)).failure;
    });
  }

  stopAssisting(): void {
    this.helperStopper?.abort();
  }

  /** Undefined when the case must be sent whole. */
  async inspect(sent: CaseParcel, ran?: Ran): Promise<Outcome<InspectionParcel> | undefined> {
    const subject = this.cases.open(sent);
    if (!subject) return undefined;
    const outcome = await this.desk.attempt((engine) => toParcel(inspect(subject, engine, this.desk.finder, ran)));
    return outcome.value ? moving(outcome, outcome.value) : outcome;
  }

  async bytesOf(ids: number[], model: string): Promise<number[][]> {
    const tokenizer = await this.desk.tokenizerOf(model);
    return ids.map((id) => [...(tokenizer.bytesOf(id) ?? [])]);
  }

  /** Generated ids as text; or, when the server sent none, its text as we would tokenize it. */
  async spell(source: number[] | string, model: string): Promise<SpelledTokens> {
    const tokenizer = await this.desk.tokenizerOf(model);
    return typeof source === 'string'
      ? { ...tokenizer.tokenize(source), text: source, markers: tokenizer.markers }
      : spell(source, tokenizer);
  }

  /** Runs a plan as it was inspected: later edits to the case do not reach it. */
  async run(
    plan: Plan,
    prompt: Pick<SpelledTokens, 'ids' | 'text'>,
    endpoint: string,
    onProgress: (result: RunResult) => void,
  ): Promise<RunResult> {
    const { signal } = this.stopper;
    const tokenizer = await this.desk.tokenizerOf(plan.model);
    const run = new Run(plan, prompt, { ...(await this.desk.calling(endpoint, signal)), tokenizer });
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
}
