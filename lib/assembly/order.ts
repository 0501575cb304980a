import { isKind, isKnown, LAYER_OF_KIND, type Block } from '../case/block';
import { shareOf, type Policies } from '../case/policies';
import type { Candidate } from './candidate';

interface Ranked extends Candidate {
  layerPriority: number;
  priority: number;
  position: number;
}

/**
 * The order in which blocks are tried. A turn is as required and as urgent as any older one, because history is tried
 * newest first and has no gaps. Under dynamic allocation, layers go by their own priority first.
 */
export function inTryingOrder(blocks: Block[], policies: Policies): Candidate[] {
  const isDynamic = policies.allocation === 'dynamic';
  let olderTurn = { required: false, priority: Infinity };
  const ranked = blocks.map((block, position): Ranked => {
    const layerPriority = isDynamic && isKnown(block) ? shareOf(policies, LAYER_OF_KIND[block.kind]).priority : 0;
    let { required, priority } = {
      required: !!block.required && !block.disabled,
      priority: block.priority ?? Infinity,
    };
    if (block.kind === 'history' && !block.disabled) {
      olderTurn = { required: required || olderTurn.required, priority: Math.min(priority, olderTurn.priority) };
      ({ required, priority } = olderTurn);
    }
    return { block, position, layerPriority, required, priority };
  });
  return ranked.sort(compare);
}

function compare(a: Ranked, b: Ranked): number {
  if (a.required !== b.required) return a.required ? -1 : 1;
  if (a.layerPriority !== b.layerPriority) return a.layerPriority - b.layerPriority;
  if (a.priority !== b.priority) return a.priority < b.priority ? -1 : 1;
  const [aIsTurn, bIsTurn] = [a.block.kind === 'history', b.block.kind === 'history'];
  if (aIsTurn !== bIsTurn) return aIsTurn ? 1 : -1;
  if (aIsTurn) return b.position - a.position;
  if (a.priority === Infinity) return a.position - b.position;
  return a.block.id < b.block.id ? -1 : 1;
}

/** Tools with no priority of their own take each other's places by rank, so that a cap drops the least relevant. */
export function withToolsByRank(candidates: Candidate[], ranks: ReadonlyMap<string, number>): Candidate[] {
  if (ranks.size === 0) return candidates;
  const isFree = ({ block, required }: Candidate): boolean =>
    ranks.has(block.id) && !required && block.priority === undefined;
  const waiting = candidates.filter(isFree).sort((a, b) => ranks.get(b.block.id)! - ranks.get(a.block.id)!);
  return candidates.map((candidate) => (isFree(candidate) ? waiting.pop()! : candidate));
}

/** A product's notes come only with its tools, so they are tried after them. */
export function withNotesAfterTools(candidates: Candidate[]): Candidate[] {
  const lastTool = new Map<string, number>();
  candidates.forEach(({ block, ruledOut }, index) => {
    if (isKind(block, 'tool') && block.group && !ruledOut) lastTool.set(groupKey(block.group), index);
  });
  if (lastTool.size === 0) return candidates;
  const placed = candidates.map((candidate, index) => {
    const { block } = candidate;
    const tool = isKind(block, 'guideline') && block.group ? lastTool.get(groupKey(block.group)) : undefined;
    return { candidate, place: Math.max(index, (tool ?? -1) + 0.5) };
  });
  return placed.sort((a, b) => a.place - b.place).map(({ candidate }) => candidate);
}

export const groupKey = (group: string): string => group.toLowerCase().replace(/[-_\s]+/g, ' ');
