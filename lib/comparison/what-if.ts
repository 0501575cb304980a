// The same case with no policy at all, and with ever less room.
import { planCase, type Engine } from '../assembly/engine';
import type { AssembledCase } from '../case/case';
import { withValue } from '../case/paths';
import { isSent, type Plan } from '../case/plan';

export interface WindowStep extends Pick<Plan, 'window' | 'status' | 'input_tokens' | 'layers'> {
  /** Against the next larger window. A smaller one can also let a block in, when a large one before it no longer fits. */
  lost: string[];
  shortened: string[];
  gained: string[];
}

const STEPS = 24;

/** Every permitted block, whole. Access still applies. */
export function stuffedPlan(subject: AssembledCase, engine: Engine): Plan {
  return planCase(withValue(subject, ['policies', 'stuff'], true), engine).plan;
}

/** From the smallest window that changes nothing, down to one that the fixed text no longer fits. */
export function* shrinkingWindow(subject: AssembledCase, engine: Engine): Generator<WindowStep> {
  const planAt = (window: number): Plan => planCase({ ...subject, window }, engine).plan;
  const needOf = ({ input_tokens, output_reserve, margin }: Plan): number =>
    input_tokens + Math.max(1, output_reserve + margin);
  let previous = planCase(subject, engine).plan;
  const [widest, narrowest] = [Math.min(previous.window, needOf(previous)), Math.max(1, needOf(planAt(1)) - 1)];
  const span = Math.max(0, widest - narrowest);
  const windows = new Set(Array.from({ length: STEPS + 1 }, (_, step) => widest - Math.round((span * step) / STEPS)));
  for (const window of windows) {
    const plan = planAt(window);
    const before = new Map(previous.decisions.map((decision) => [decision.id, decision]));
    const changed = plan.decisions.filter(({ id, outcome }) => before.get(id)!.outcome !== outcome);
    const idsWhere = (test: (now: Plan['decisions'][number], wasSent: boolean) => boolean): string[] =>
      changed.filter((decision) => test(decision, isSent(before.get(decision.id)!))).map(({ id }) => id);
    yield {
      window,
      status: plan.status,
      input_tokens: plan.input_tokens,
      layers: plan.layers,
      lost: idsWhere(({ outcome }) => outcome === 'excluded'),
      shortened: idsWhere(({ outcome }, wasSent) => wasSent && (outcome === 'compressed' || outcome === 'summarized')),
      gained: idsWhere((decision, wasSent) => !wasSent && isSent(decision)),
    };
    previous = plan;
  }
}
