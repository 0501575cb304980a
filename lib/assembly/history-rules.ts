// Which turns and summaries may be tried at all.
import { isKind, textOf, type Block, type HistoryBlock, type SummaryBlock } from '../case/block';
import { digestOf } from '../case/digest';
import type { Verdict } from '../case/plan';
import type { Policies } from '../case/policies';
import { BoundedCache } from '../tokenizer/bounded-cache';
import { excluded } from './candidate';

const REVISION_CHARS = 12;
const revisions = new BoundedCache<string>(4_000_000);

/** Changes whenever what a block says does. */
export function revisionOf(block: Block): string {
  const said = isKind(block, 'history')
    ? JSON.stringify(
        block.messages.map(({ role, content = '', tool_calls = [] }) => [
          role,
          content,
          tool_calls.map(({ function: called }) => [called.name, called.arguments]),
        ]),
      )
    : textOf(block);
  return revisions.get(said) ?? revisions.set(said, digestOf(said).slice(0, REVISION_CHARS));
}

/** The turns, oldest first, that the sliding window leaves out. A required turn stretches it. */
export function outsideSlidingWindow(turns: HistoryBlock[], policies: Policies): Map<string, Verdict> {
  const [maxTurns, maxMessages] = [policies.history_turns ?? Infinity, policies.history_messages ?? Infinity];
  const firstRequired = turns.findIndex(({ required }) => required);
  const verdicts = new Map<string, Verdict>();
  let messages = 0;
  for (let index = turns.length - 1; index >= 0; index--) {
    messages += turns[index]!.messages.length;
    if (firstRequired >= 0 && index >= firstRequired) continue;
    const params =
      turns.length - index > maxTurns ? { size: maxTurns, unit: 'turns' } : { size: maxMessages, unit: 'messages' };
    if (turns.length - index > maxTurns || messages > maxMessages)
      verdicts.set(turns[index]!.id, excluded('outside_sliding_window', params));
  }
  return verdicts;
}

/**
 * The first source that is no longer what the summary was made from. Sources that are gone from the start of its range
 * were archived, as an application does with old turns; one that is gone from the middle was deleted.
 */
function changedSource(
  { made_from = [], revisions: recorded = {} }: SummaryBlock,
  byId: Map<string, Block>,
): string | undefined {
  const firstPresent = made_from.findIndex((id) => byId.has(id));
  return made_from.slice(firstPresent < 0 ? Infinity : firstPresent).find((id) => {
    const source = byId.get(id);
    return Object.hasOwn(recorded, id) && (!source || source.disabled || revisionOf(source) !== recorded[id]);
  });
}

/** Summaries whose sources have changed, and those made from such a summary. */
export function staleSummaries(blocks: Block[]): Map<string, Verdict> {
  const summaries = blocks.filter((block) => isKind(block, 'summary'));
  const verdicts = new Map<string, Verdict>();
  if (summaries.length === 0) return verdicts;
  const byId = new Map(blocks.map((block) => [block.id, block]));
  for (let known = -1; known < verdicts.size;) {
    known = verdicts.size;
    for (const summary of summaries.filter(({ id }) => !verdicts.has(id))) {
      const source = changedSource(summary, byId) ?? summary.made_from?.find((id) => verdicts.has(id));
      if (source) verdicts.set(summary.id, excluded('stale', { id: source }));
    }
  }
  return verdicts;
}
