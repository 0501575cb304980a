// A draft without the middle of its lists. A new block stands beside their ends, and so counts the same.
import { itemsOf, type Chain, type Message } from '../chat/conversation';
import { appended, plainText, type Piece, type Rope, type SourcedText } from '../chat/text';
import type { Draft } from './draft';

/** A token may reach across empty items and white space, but not across this much else. */
const END_CHARS = 64;

function endsOf<Item>(items: Item[], textOf: (item: Item) => SourcedText): Item[] {
  const countFrom = (end: Item[]): number => {
    let chars = 0;
    const last = end.findIndex((item) => (chars += solidChars(plainText(textOf(item)))) >= END_CHARS);
    return last < 0 ? end.length : last + 1;
  };
  const [first, last] = [countFrom(items), countFrom(items.toReversed())];
  return first + last >= items.length ? items : [...items.slice(0, first), ...items.slice(-last)];
}

const solidChars = (text: string): number => text.slice(0, 4 * END_CHARS).replace(/\s+/g, '').length;

/** Of a list that `appended` made. */
function abridgedRope(list: Rope | undefined): Rope | undefined {
  const items: SourcedText[] = [];
  let separator: Piece | undefined;
  for (let rest = list; rest; rest = rest.parts.at(-3) as Rope | undefined) {
    items.unshift(rest.parts.at(-1)!);
    separator ??= rest.parts.at(-2) as Piece | undefined;
  }
  return endsOf(items, (item) => item).reduce<Rope | undefined>(
    (rope, item) => appended(rope, separator!, item),
    undefined,
  );
}

function abridgedChain<Item>(
  chain: Chain<Item> | undefined,
  textOf: (item: Item) => SourcedText,
): Chain<Item> | undefined {
  return endsOf(itemsOf(chain), textOf).reduceRight<Chain<Item> | undefined>(
    (rest, item) => ({ item, rest }),
    undefined,
  );
}

const contentsOf = (messages: Message[]): SourcedText => messages.map(({ content }) => content);

export function abridged(draft: Draft): Draft {
  return {
    evidence: { count: draft.evidence.count, sections: draft.evidence.sections.map(abridgedRope) },
    summaries: abridgedRope(draft.summaries),
    turns: abridgedChain(draft.turns, contentsOf),
    tools: abridgedChain(draft.tools, (tool) => tool),
    toolLines: abridgedRope(draft.toolLines),
    guidelines: abridgedRope(draft.guidelines),
    firstGuideline: draft.firstGuideline,
    results: abridgedChain(draft.results, contentsOf),
  };
}
