import { tokenizerFor } from '../assembly/counter';
import { createEngine, type Engine } from '../assembly/engine';
import { PromptLibrary } from '../assembly/prompts';
import { problemOf, type Problem } from '../case/input-error';
import { FactFinder } from '../diagnosis/facts';
import { sendThroughRoute } from '../inference/route-client';
import type { RunOptions } from '../inference/run';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { BrowserModels } from './browser-models';

/** Errors lose their fields on the way out of a worker, so they travel as values. */
export type Outcome<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

/** What the worker's services share. */
export class Desk {
  readonly engine: Promise<Engine>;
  readonly store: BrowserModels;
  readonly finder = new FactFinder();

  constructor(
    tokenizer: Promise<Tokenizer>,
    readonly origin: string,
  ) {
    this.store = new BrowserModels(origin);
    this.engine = tokenizer.then((loaded) => createEngine(loaded, new PromptLibrary([]), this.store));
  }

  async tokenizerOf(model: string): Promise<Tokenizer> {
    const engine = await this.engine;
    return engine.models.whenReady(() => tokenizerFor(model, engine));
  }

  runOptions(tokenizer: Tokenizer, endpoint: string, signal: AbortSignal): RunOptions {
    return { tokenizer, signal, send: sendThroughRoute(this.origin, endpoint), nowMs: () => performance.now() };
  }

  /** `work` starts again once a model that it needs has been loaded, so it must plan before it does anything else. */
  async attempt<Value>(work: (engine: Engine) => Value | Promise<Value>): Promise<Outcome<Value>> {
    try {
      const engine = await this.engine;
      return { value: await engine.models.whenReady(() => work(engine)) };
    } catch (error) {
      return { problem: problemOf(error) };
    }
  }
}
