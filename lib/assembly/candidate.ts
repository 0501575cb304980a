import type { Block, DocumentBlock } from '../case/block';
import type { Params, Reason } from '../case/codes';
import type { Verdict } from '../case/plan';

/** A permitted block on its way to being tried. */
export interface Candidate {
  /** As it would be written: compressed or encoded, if it has been. */
  block: Block;
  required: boolean;
  /** A document before it was compressed. */
  original?: DocumentBlock;
  /** It stays out whether or not it would fit. */
  ruledOut?: Verdict;
  /** What its decision says if it fits, when there is more to say than that. */
  ifSent?: Verdict;
}

export const excluded = (reason: Reason, params: Params = {}): Verdict => ({ outcome: 'excluded', reason, params });
export const kept = (reason: Reason, params: Params = {}): Verdict => ({ outcome: 'kept', reason, params });

/** Gives candidates their verdicts. One that is already ruled out keeps its first reason. */
export function judged(candidates: Candidate[], verdicts: ReadonlyMap<string, Verdict>): Candidate[] {
  if (verdicts.size === 0) return candidates;
  return candidates.map((candidate) => {
    const verdict = verdicts.get(candidate.block.id);
    if (!verdict || candidate.ruledOut) return candidate;
    return verdict.outcome === 'kept' ? { ...candidate, ifSent: verdict } : { ...candidate, ruledOut: verdict };
  });
}
