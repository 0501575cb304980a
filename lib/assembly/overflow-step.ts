import type { Block } from '../case/block';
import { lacksRoom, type Decision, type Revision } from '../case/plan';
import type { Policies } from '../case/policies';
import type { Extractor } from '../relevance/extract';
import type { Query } from '../relevance/rank';
import type { Candidate } from './candidate';
import type { Helpers } from './helpers';
import type { Limits, Packed } from './pack';

export interface StepContext {
  /** The permitted blocks, as listed. */
  blocks: Block[];
  policies: Policies;
  limits: Limits;
  query: Query;
  helpers: Helpers;
  extractor: Extractor;
  count(text: string): number;
  repack(candidates: Candidate[]): Packed;
}

export interface Attempt {
  packed: Packed;
  revisions: Revision[];
}

/** Undefined when nothing lacks room that the step could make. */
export type Step = (before: Packed, context: StepContext) => Attempt | undefined;

/** Blocks that any saving would help, because it is the window that stops them and not their own layer's cap. */
export function stoppedByWindow({ decisions }: Packed): Decision[] {
  const isByWindow = ({ reason }: Decision): boolean => reason === 'over_window' || reason === 'held_for_others';
  const stopped = new Set(decisions.filter(isByWindow).map(({ id }) => id));
  return decisions.filter(
    (decision) => stopped.has(decision.id) || (lacksRoom(decision) && stopped.has(String(decision.params.turn))),
  );
}
