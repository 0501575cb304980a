import { planCase } from '../assembly/engine';
import type { Case } from '../case/case';
import type { NoticeCode } from '../case/codes';
import { sentModelName } from '../case/edits';
import { citablesOf } from '../case/plan';
import { variantsOf, type Variant } from '../diagnosis/ablation';
import { effectsOn, type Effect } from '../inference/attribution';
import { recordOf, type RecordedRun } from '../inference/recorded-run';
import { Run } from '../inference/run';
import { verdictOn, type Verdict } from '../inference/trial';
import type { Desk, Outcome } from './desk';

export interface Trial {
  run: RecordedRun;
  verdict: Verdict;
}

/** Calls to the model that test an explanation: the proof of a fix, and attribution. */
export class ExperimentService {
  private stopper?: AbortController;

  constructor(private readonly desk: Desk) {}

  /** One run of a case, judged. `code` is the finding that it should be free of. */
  trial(subject: Case, endpoint: string, code: NoticeCode): Promise<Outcome<Trial>> {
    const { signal } = (this.stopper = new AbortController());
    return this.desk.attempt(async (engine) => {
      const planned = planCase(subject, engine);
      const { plan, prompt, counter } = planned;
      const startedAtMs = Date.now();
      const result = await new Run(plan, prompt, {
        ...(await this.desk.calling(endpoint, signal)),
        tokenizer: counter.tokenizer,
      }).finish();
      return {
        run: { startedAtMs, endpoint, plan: recordOf(plan), citables: citablesOf(plan), result },
        verdict: verdictOn(result, code, { subject, planned, engine, finder: this.desk.finder }),
      };
    });
  }

  /** How many blocks an attribution would take out, and put in. */
  ablations(subject: Case): Promise<Outcome<Record<Variant['change'], number>>> {
    return this.desk.attempt((engine) => {
      const variants = variantsOf(subject, planCase(subject, engine));
      const added = variants.filter(({ change }) => change === 'added').length;
      return { added, removed: variants.length - added };
    });
  }

  attribute(
    subject: Case,
    { endpoint, answers, addsBlocks }: { endpoint: string; answers: string[]; addsBlocks: boolean },
    onEffect: (effect: Effect) => Promise<void>,
  ): Promise<Outcome<void>> {
    const { signal } = (this.stopper = new AbortController());
    return this.desk.attempt(async (engine) => {
      const planned = planCase(subject, engine);
      const variants = variantsOf(subject, planned).filter(({ change }) => addsBlocks || change === 'removed');
      const { send } = await this.desk.calling(endpoint, signal);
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

  stop(): void {
    this.stopper?.abort();
  }
}
