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
import { spell, type SpelledTokens } from '../tokenizer/spell';
import type { BrowserModel } from './browser-model';
import type { Surroundings } from './calls';
import { CaseReceiver, type CaseParcel } from './case-parcel';
import type { Desk, Outcome } from './desk';
import { ExperimentService } from './experiment-service';
import { inspect, type Ran } from './inspection';
import { moving, toParcel, type InspectionParcel } from './inspection-parcel';
import { LogService } from './log-service';
import { ModelService } from './model-service';
import { openFile, type Opened, type OpenOptions } from './open-file';
import type { Replays } from './replays';
import { RunService } from './run-service';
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

/** What the page asks of the worker. */
export class InspectorService {
  readonly versions: VersionService & ProxyMarked;
  readonly experiments: ExperimentService & ProxyMarked;
  readonly models: ModelService & ProxyMarked;
  readonly runs: RunService & ProxyMarked;
  readonly log: LogService & ProxyMarked;
  readonly replays: Replays & ProxyMarked;
  private readonly cases = new CaseReceiver();
  private latestWhatIf = 0;

  constructor(private readonly desk: Desk) {
    this.versions = proxy(new VersionService(desk));
    this.experiments = proxy(new ExperimentService(desk));
    this.runs = proxy(new RunService(desk));
    this.log = proxy(new LogService(desk));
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
}
