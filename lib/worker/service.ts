import { createEngine, planCase, type Engine } from '../assembly/engine';
import { PromptLibrary } from '../assembly/prompts';
import type { Block } from '../case/block';
import { isImported, type Case } from '../case/case';
import { caseText } from '../case/case-text';
import { looksLikeJson } from '../case/document';
import { problemOf, type Problem } from '../case/input-error';
import { LIMITS } from '../case/limits';
import type { Plan } from '../case/plan';
import type { PromptFile } from '../case/prompt';
import { shrinkingWindow, stuffedPlan, type WindowStep } from '../comparison/what-if';
import { FactFinder } from '../diagnosis/facts';
import { entriesOf } from '../importers/entries';
import { readBlocks } from '../importers/read-blocks';
import { tooLarge, withCase, type Entry } from '../importers/read-input';
import { runHelperSteps, type AssistOptions, type HelperFailure } from '../inference/assist';
import { readRecordedRuns, type RecordedRun } from '../inference/recorded-run';
import { sendThroughRoute } from '../inference/route-client';
import { Run, type RunResult } from '../inference/run';
import type { EndpointStatus } from '../inference/served-models';
import { spell, type SpelledTokens } from '../tokenizer/spell';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { inspect, type Inspection } from './inspection';

/** Errors lose their fields on the way out of a worker, so they travel as values. */
export type Outcome<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

export interface Opened {
  subject: Case;
  inspection: Inspection;
  /** The file holds further requests, which were not opened. */
  hasMore: boolean;
  runs: RecordedRun[];
  /** The file's text, when it is YAML. */
  yaml?: string;
}

export interface WhatIf {
  stuffed: Plan;
  steps: WindowStep[];
}

/** Often enough to read along, seldom enough that a fast model does not flood the page. */
const PROGRESS_INTERVAL_MS = 60;

/** What the page asks of the worker. */
export class InspectorService {
  private readonly engine: Promise<Engine>;
  private readonly finder = new FactFinder();
  private stopper?: AbortController;
  private helperStopper?: AbortController;
  private latestWhatIf = 0;

  constructor(
    tokenizer: Promise<Tokenizer>,
    private readonly origin: string,
  ) {
    this.engine = tokenizer.then((loaded) => createEngine(loaded, new PromptLibrary([])));
  }

  setPrompts(files: PromptFile[]): Promise<Outcome<void>> {
    return this.attempt((engine) => void (engine.prompts = new PromptLibrary(files)));
  }

  /** Reads and plans a file's first entry. `model` counts a request that names a model we do not know. */
  open(file: Blob, model?: string, isExample = false): Promise<Outcome<Opened>> {
    return this.attempt(async (engine) => {
      const entries: Entry[] = [];
      for await (const entry of entriesOf(chunksOf(file))) if (entries.push(entry) === 2) break;
      const { text } = entries[0]!;
      return withCase(entries[0]!, ({ recorded_runs, ...read }) => {
        const subject: Case = { ...read, ...(model && { model }) };
        if (isExample && !isImported(subject)) subject.prompt = engine.prompts.asShipped(subject.prompt);
        return {
          subject,
          inspection: inspect(subject, engine, this.finder),
          hasMore: entries.length > 1,
          runs: readRecordedRuns(recorded_runs),
          yaml: looksLikeJson(text) ? undefined : text,
        };
      });
    });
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

  inspect(subject: Case): Promise<Outcome<Inspection>> {
    return this.attempt((engine) => inspect(subject, engine, this.finder));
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
    const { signal } = (this.stopper = new AbortController());
    const { tokenizer } = await this.engine;
    const run = new Run(plan, prompt, {
      tokenizer,
      signal,
      send: sendThroughRoute(this.origin, endpoint),
      nowMs: () => performance.now(),
    });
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
    this.stopper?.abort();
  }

  private async attempt<Value>(work: (engine: Engine) => Value | Promise<Value>): Promise<Outcome<Value>> {
    try {
      return { value: await work(await this.engine) };
    } catch (error) {
      return { problem: problemOf(error) };
    }
  }
}

/** Safari's streams cannot be iterated. */
async function* chunksOf(file: Blob): AsyncGenerator<Uint8Array> {
  const chunkBytes = 2 ** 20;
  for (let start = 0; start < file.size; start += chunkBytes)
    yield new Uint8Array(await file.slice(start, start + chunkBytes).arrayBuffer());
}
