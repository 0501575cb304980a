// The steps that a prompt may name for when blocks lack room. Each repacks, and is undone if it brings nothing in.
import type { OverflowStep } from '../case/codes';
import { isSent, totalTokens, type OverflowReport } from '../case/plan';
import { compressByModel, extractSentences } from './overflow-evidence';
import { dropTurns, foldTurns } from './overflow-history';
import type { Step, StepContext } from './overflow-step';
import type { Packed } from './pack';

const STEPS: Record<OverflowStep, Step> = {
  extract: extractSentences,
  compress: compressByModel,
  summarize: foldTurns,
  drop_turns: dropTurns,
};

/** The ids that are sent in one plan and not in another. A turn that a summary stands for was not pushed out. */
function onlyIn({ decisions }: Packed, other: Packed): string[] {
  const there = new Set(other.decisions.filter(({ outcome }) => outcome !== 'excluded').map(({ id }) => id));
  return decisions.filter((decision) => isSent(decision) && !there.has(decision.id)).map(({ id }) => id);
}

/** Whether something that was left out is now sent, or summarised. A summary that only replaces its turns is no gain. */
function gains(after: Packed, before: Packed): boolean {
  const out = new Set(
    before.decisions
      .filter(({ outcome, reason }) => outcome === 'excluded' && reason !== 'summary_not_needed')
      .map(({ id }) => id),
  );
  return after.decisions.some(({ id, outcome }) => outcome !== 'excluded' && out.has(id));
}

export function relieveOverflow(first: Packed, context: StepContext): { packed: Packed; reports: OverflowReport[] } {
  let packed = first;
  const reports = [...new Set(context.policies.overflow)].map((step): OverflowReport => {
    const before = packed;
    const waiting = context.helpers.calls.length;
    const attempt = before.brokenByFixedText.length > 0 ? undefined : STEPS[step](before, context);
    const isUseful = attempt && (step === 'drop_turns' ? attempt.revisions.length > 0 : gains(attempt.packed, before));
    const isApplied = isUseful && attempt.packed.missing.every((id) => before.missing.includes(id));
    if (isApplied) packed = attempt.packed;
    const isWaiting = context.helpers.calls.length > waiting;
    return {
      step,
      result: isApplied ? 'applied' : isWaiting ? 'awaiting_model' : attempt ? 'no_effect' : 'not_needed',
      input_before: totalTokens(before.layers),
      input_after: totalTokens(packed.layers),
      brought_in: onlyIn(packed, before),
      pushed_out: onlyIn(before, packed),
      revisions: isApplied ? attempt.revisions : [],
    };
  });
  return { packed, reports };
}
