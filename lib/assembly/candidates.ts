// Everything that is settled about the permitted blocks before any of them is counted.
import { isKind, textOf, type Block } from '../case/block';
import type { AssembledCase } from '../case/case';
import type { Verdict } from '../case/plan';
import type { Policies } from '../case/policies';
import type { Query } from '../relevance/rank';
import { excluded, judged, kept, type Candidate } from './candidate';
import { outdatedDocuments } from './evidence-rules';
import { selectGuidelines } from './guideline-selection';
import type { Helpers } from './helpers';
import { outsideSlidingWindow, staleSummaries } from './history-rules';
import { inTryingOrder, withNotesAfterTools, withToolsByRank } from './order';
import { summariesInReserve, turnsIn } from './overflow-history';
import { selectTools } from './tool-selection';

const isEmpty = (block: Block): boolean =>
  (block.kind === 'guideline' || block.kind === 'tool_result') && !textOf(block).trim();

function calledTools({ steps = [] }: AssembledCase, blocks: Block[]): Set<string> {
  const called = new Set(steps.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => call.function.name)));
  for (const block of blocks) if (isKind(block, 'tool_result') && block.tool) called.add(block.tool);
  return called;
}

export function candidatesFor(
  subject: AssembledCase,
  permitted: Block[],
  policies: Policies,
  query: Query,
  helpers: Helpers,
): Candidate[] {
  const unusable = new Map<string, Verdict>();
  for (const block of permitted)
    if (block.disabled || isEmpty(block)) unusable.set(block.id, excluded(block.disabled ? 'disabled' : 'empty'));
  const blocks = unusable.size > 0 ? permitted.filter(({ id }) => !unusable.has(id)) : permitted;
  const ordered = judged(inTryingOrder(permitted, policies), unusable);
  if (policies.stuff) {
    const stuffed = new Map(blocks.map(({ id }) => [id, kept('stuffed')]));
    return withNotesAfterTools([summariesInReserve(blocks), stuffed].reduce(judged, ordered));
  }

  const asked = { question: subject.question, query, called: calledTools(subject, blocks) };
  const tools = selectTools(
    blocks.filter((block) => isKind(block, 'tool')),
    policies,
    asked,
    helpers,
  );
  const verdicts = [
    outdatedDocuments(blocks, subject.now),
    staleSummaries(permitted),
    policies.overflow.includes('summarize') ? summariesInReserve(blocks) : new Map<string, Verdict>(),
    outsideSlidingWindow(turnsIn(blocks), policies),
    tools.verdicts,
    selectGuidelines(
      blocks.filter((block) => isKind(block, 'guideline')),
      policies,
      asked,
      helpers,
    ),
  ];
  return withNotesAfterTools(withToolsByRank(verdicts.reduce(judged, ordered), tools.ranks));
}
