import { tokenizerFor } from '../assembly/counter';
import { createEngine, type Engine } from '../assembly/engine';
import { PromptLibrary } from '../assembly/prompts';
import { problemOf, type Problem } from '../case/input-error';
import { FactFinder } from '../diagnosis/facts';
import { BROWSER_ENDPOINT, REPLAY_ENDPOINT } from '../inference/local-endpoints';
import { sendThroughRoute } from '../inference/route-client';
import type { RunOptions } from '../inference/run';
import type { Tokenizer } from '../tokenizer/tokenizer';
import type { BrowserModel } from './browser-model';
import { BrowserModels } from './browser-models';
import { Replays } from './replays';

/** Errors lose their fields on the way out of a worker, so they travel as values. */
export type Outcome<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

/** What the worker's services share. */
export class Desk {
  readonly engine: Promise<Engine>;
  readonly store: BrowserModels;
  readonly finder = new FactFinder();
  readonly replays: Replays;
  private local?: Promise<BrowserModel>;

  constructor(
    tokenizer: Promise<Tokenizer>,
    readonly origin: string,
  ) {
    this.replays = new Replays(origin);
    this.store = new BrowserModels(origin);
    this.engine = tokenizer.then((loaded) => createEngine(loaded, new PromptLibrary([]), this.store));
  }

  async tokenizerOf(model: string): Promise<Tokenizer> {
    const engine = await this.engine;
    return engine.models.whenReady(() => tokenizerFor(model, engine));
  }

  /** Loaded when first asked for. */
  browserModel(): Promise<BrowserModel> {
    return (this.local ??= import('./browser-model').then(({ BrowserModel }) => new BrowserModel(this)));
  }

  async calling(endpoint: string, signal: AbortSignal): Promise<Omit<RunOptions, 'tokenizer'>> {
    if (endpoint === REPLAY_ENDPOINT) return { signal, ...(await this.replays.player()) };
    const send =
      endpoint === BROWSER_ENDPOINT ? (await this.browserModel()).send : sendThroughRoute(this.origin, endpoint);
    return { signal, send, nowMs: () => performance.now() };
  }

  /** `work` starts again once a model that it needs has been loaded, so it must plan before it does anything else. */
  async attempt<Value>(work: (engine: Engine) => Value | Promise<Value>): Promise<Outcome<Value>> {
    try {
      const engine = await this.engine;
      return { value: await engine.models.whenReady(() => work(engine)) };
    } catch (error) {
      // After a trap, WASM's memory cannot be trusted. The page starts another worker, and asks again.
      if (error instanceof WebAssembly.RuntimeError) return new Promise(() => reportError(error));
      return { problem: problemOf(error) };
    }
  }
}
