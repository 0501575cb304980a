import type { Case } from '../case/case';
import type { Plan } from '../case/plan';
import { runHelperSteps, type AssistOptions, type HelperFailure } from '../inference/assist';
import { REPLAY_ENDPOINT } from '../inference/local-endpoints';
import { Run, type RunResult } from '../inference/run';
import type { EndpointStatus } from '../inference/served-models';
import type { SpelledTokens } from '../tokenizer/spell';
import type { Desk, Outcome } from './desk';

/** Often enough to read along, seldom enough that a fast model does not flood the page. */
const PROGRESS_INTERVAL_MS = 60;

/** Sends plans and helper steps to a model. */
export class RunService {
  /** Shared, as the two sides of a comparison run at once. */
  private stopper = new AbortController();
  private helperStopper?: AbortController;

  constructor(private readonly desk: Desk) {}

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
}
