import type { GuidelineBlock } from '../case/block';
import type { Verdict } from '../case/plan';
import type { Policies } from '../case/policies';
import { byScore, scoresOf, type Query } from '../relevance/rank';
import { sharedWords } from '../relevance/terms';
import { excluded, kept } from './candidate';
import type { Helpers } from './helpers';

/** A condition that matches far less than the best one shares a word by chance. */
const SHARE_OF_BEST = 0.5;
/** Every condition speaks of the user, so the word says nothing about the question. */
const FRAME = /\b(?:users?|customers?|someone|questions?)\b|사용자\p{L}*|질문\p{L}*/giu;

/** Guidelines are chosen from their conditions alone. One with no condition always applies. */
export function selectGuidelines(
  guidelines: GuidelineBlock[],
  { guideline_selection: method, guideline_limit: limit }: Policies,
  { query }: { query: Query },
  helpers: Helpers,
): Map<string, Verdict> {
  const verdicts = new Map<string, Verdict>();
  for (const { id, group } of guidelines) if (group) verdicts.set(id, kept('with_its_tools', { group }));
  const conditional = guidelines.filter(({ condition, required }) => condition?.trim() && !required);
  if (method === 'all' || conditional.length === 0) return verdicts;

  if (method === 'model') {
    const ids = helpers.chooseGuidelines(conditional);
    for (const { id } of conditional)
      verdicts.set(id, ids?.includes(id) ? kept('chosen_by_model') : excluded(ids ? 'not_chosen' : 'awaiting_model'));
    return verdicts;
  }
  const conditions = conditional.map(({ condition }) => condition!.normalize('NFC').replace(FRAME, ''));
  const words = conditions.map((condition) => sharedWords(condition, query.terms));
  const scores = scoresOf(query, conditions).map((score, index) => (words[index]!.length > 0 ? score : 0));
  const order = byScore(scores);
  order.forEach((index, place) => {
    const { id } = conditional[index]!;
    const isMet = scores[index]! > 0 && scores[index]! >= SHARE_OF_BEST * scores[order[0]!]!;
    if (!isMet) verdicts.set(id, excluded('condition_unmet'));
    else if (place < limit) verdicts.set(id, kept('condition_met', { words: words[index]!.join(', ') }));
    else verdicts.set(id, excluded('ranked_too_low', { rank: place + 1, count: order.length, limit }));
  });
  return verdicts;
}
