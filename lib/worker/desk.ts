import { createEngine, type Engine } from '../assembly/engine';
import { PromptLibrary } from '../assembly/prompts';
import { problemOf, type Problem } from '../case/input-error';
import { FactFinder } from '../diagnosis/facts';
import { sendThroughRoute } from '../inference/route-client';
import type { RunOptions } from '../inference/run';
import type { Tokenizer } from '../tokenizer/tokenizer';

/** Errors lose their fields on the way out of a worker, so they travel as values. */
export type Outcome<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

/** What the worker's services share. */
export class Desk {
  readonly engine: Promise<Engine>;
  readonly finder = new FactFinder();

  constructor(
    tokenizer: Promise<Tokenizer>,
    readonly origin: string,
  ) {
    this.engine = tokenizer.then((loaded) => createEngine(loaded, new PromptLibrary([])));
  }

  runOptions({ tokenizer }: Engine, endpoint: string, signal: AbortSignal): RunOptions {
    return { tokenizer, signal, send: sendThroughRoute(this.origin, endpoint), nowMs: () => performance.now() };
  }

  async attempt<Value>(work: (engine: Engine) => Value | Promise<Value>): Promise<Outcome<Value>> {
    try {
      return { value: await work(await this.engine) };
    } catch (error) {
      return { problem: problemOf(error) };
    }
  }
}
