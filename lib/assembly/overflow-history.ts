// Makes room at the expense of old turns: by a running summary, or by dropping them.
import { isKind, type Block, type HistoryBlock, type SummaryBlock } from '../case/block';
import { isSent, lacksRoom, type Decision, type Revision, type Verdict } from '../case/plan';
import { excluded, type Candidate } from './candidate';
import { transcriptOf } from './helpers';
import { stoppedByWindow, type Step, type StepContext } from './overflow-step';
import type { Packed } from './pack';

const SUMMARY_ID = 'running-summary';

export const turnsIn = (blocks: Block[]): HistoryBlock[] =>
  blocks.filter((block) => isKind(block, 'history')).filter(({ disabled }) => !disabled);

const decisionsById = ({ decisions }: Packed): Map<string, Decision> =>
  new Map(decisions.map((decision) => [decision.id, decision]));

const isLost = (decision: Decision): boolean =>
  lacksRoom(decision) || decision.reason === 'outside_sliding_window' || decision.reason === 'dropped';

function revisionFrom(turns: HistoryBlock[], after: string, { count }: StepContext): Revision {
  const before = transcriptOf(turns);
  return { ids: turns.map(({ id }) => id), before, after, tokens_before: count(before), tokens_after: count(after) };
}

/** Summaries of turns that are still in the case wait for the `summarize` step, as they would only repeat them. */
export function summariesInReserve(blocks: Block[]): Map<string, Verdict> {
  const turns = new Set(turnsIn(blocks).map(({ id }) => id));
  const waiting = blocks.filter(
    (block) =>
      isKind(block, 'summary') &&
      !block.required &&
      block.made_from?.length &&
      block.made_from.every((id) => turns.has(id)),
  );
  return new Map(waiting.map(({ id }) => [id, excluded('summary_not_needed')]));
}

/** The usable summary that reaches furthest. */
function runningSummary({ candidates }: Packed, turns: HistoryBlock[]): SummaryBlock | undefined {
  const places = new Map(turns.map(({ id }, index) => [id, index + 1]));
  const reach = ({ made_from = [] }: SummaryBlock): number =>
    made_from.reduce((most, id) => Math.max(most, places.get(id) ?? 0), 0);
  return candidates
    .flatMap(({ block, ruledOut }) =>
      isKind(block, 'summary') && (!ruledOut || ruledOut.reason === 'summary_not_needed') ? block : [],
    )
    .filter((summary) => reach(summary) > 0 || summary.id.startsWith(SUMMARY_ID))
    .sort((a, b) => reach(a) - reach(b))
    .at(-1);
}

/** A stale summary is replaced, unless it is all that is left of turns that are gone. */
function idForNewSummary(blocks: Block[]): string {
  const byId = new Map(blocks.map((block) => [block.id, block]));
  for (let number = 1; ; number++) {
    const id = number === 1 ? SUMMARY_ID : `${SUMMARY_ID}-${number}`;
    const holder = byId.get(id);
    if (
      !holder ||
      (isKind(holder, 'summary') && !holder.disabled && holder.made_by && byId.has(holder.made_from?.[0] ?? ''))
    )
      return id;
  }
}

/** A summary of old turns must not take the room of the recent ones. */
function triedAfter(candidates: Candidate[], summary: SummaryBlock, recent: HistoryBlock[]): Candidate[] {
  const from = candidates.findIndex(({ block }) => block.id === summary.id);
  const to = candidates.findIndex(({ block }) => block.id === recent[0]?.id);
  return summary.required || to < from ? candidates : candidates.toSpliced(from, 1).toSpliced(to, 0, candidates[from]!);
}

export const foldTurns: Step = (before, context) => {
  const { blocks, policies, helpers } = context;
  const turns = turnsIn(blocks);
  const decisions = decisionsById(before);
  if (
    turns.length === 0 ||
    (!turns.some(({ id }) => isLost(decisions.get(id)!)) && stoppedByWindow(before).length === 0)
  )
    return undefined;
  // The recent window stays word for word, but not turns that the sliding window has already left behind.
  const old = turns.filter(({ id }, index) => {
    const { required, reason } = decisions.get(id)!;
    return !required && (index < turns.length - policies.summary_recent_turns || reason === 'outside_sliding_window');
  });

  const summary = runningSummary(before, turns);
  const covered = new Set(summary?.made_from);
  const folded = turns.filter(({ id }) => covered.has(id) && !decisions.get(id)!.required);
  const foldedIds = new Set(folded.map(({ id }) => id));
  const withSummary = (candidate: Candidate): Candidate => {
    const { id } = candidate.block;
    if (id === summary?.id) return { ...candidate, ruledOut: undefined };
    return foldedIds.has(id)
      ? { ...candidate, ruledOut: { outcome: 'summarized', reason: 'folded', params: { by: summary!.id } } }
      : candidate;
  };
  const recent = turns.slice(Math.max(0, turns.length - policies.summary_recent_turns));
  const tried = summary && context.repack(triedAfter(before.candidates.map(withSummary), summary, recent));
  const summaryFits = tried?.decisions.some((decision) => decision.id === summary?.id && isSent(decision));
  const packed = tried && summaryFits ? tried : before;

  const after = decisionsById(packed);
  const unfolded = old.filter(({ id }) => !covered.has(id));
  // A turn that is in neither the summary nor the prompt cannot wait for the next refresh.
  const isDue =
    !summary ||
    unfolded.length >= policies.summary_refresh_turns ||
    (summaryFits && unfolded.some(({ id }) => isLost(after.get(id)!)));
  if (unfolded.length > 0 && isDue) helpers.summarize(unfolded, summary, summary?.id ?? idForNewSummary(blocks));
  return {
    packed,
    revisions: summary && summaryFits && folded.length > 0 ? [revisionFrom(folded, summary.text, context)] : [],
  };
};

/** Lets every other block go first, then gives up the oldest turns that no longer fit. */
export const dropTurns: Step = (before, context) => {
  const isOptionalTurn = ({ block, required, ruledOut }: Candidate): boolean =>
    block.kind === 'history' && !required && !ruledOut;
  const turns = before.candidates.filter(isOptionalTurn);
  const isShort =
    before.decisions.some((decision) => decision.layer === 'history' && lacksRoom(decision)) ||
    stoppedByWindow(before).length > 0;
  if (turns.length === 0 || !isShort) return undefined;
  const givesWay = (candidate: Candidate): boolean =>
    isOptionalTurn(candidate) || (candidate.block.kind === 'summary' && !candidate.required);
  const tried = context.repack([
    ...before.candidates.filter((candidate) => !givesWay(candidate)),
    ...before.candidates.filter(givesWay),
  ]);
  const isDropped = (candidate: Candidate, index: number): boolean =>
    isOptionalTurn(candidate) && lacksRoom(tried.decisions[index]!);
  const dropped = new Set(tried.candidates.filter(isDropped).map(({ block }) => block.id));
  const verdict = excluded('dropped');
  const packed = context.repack(
    tried.candidates.map((candidate) =>
      dropped.has(candidate.block.id) ? { ...candidate, ruledOut: verdict } : candidate,
    ),
  );
  const gone = turnsIn(context.blocks).filter(({ id }) => dropped.has(id));
  return { packed, revisions: gone.length > 0 ? [revisionFrom(gone, '', context)] : [] };
};
