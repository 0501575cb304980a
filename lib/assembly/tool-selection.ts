// Progressive disclosure: which tools of a catalogue are offered to the model.
import type { ToolBlock } from '../case/block';
import { isRecord } from '../case/fields';
import { oncePer } from '../case/once-per';
import type { Verdict } from '../case/plan';
import type { Policies } from '../case/policies';
import { byScore, scoresOf, type Query } from '../relevance/rank';
import { excluded, kept } from './candidate';
import type { Helpers } from './helpers';
import { groupKey } from './order';

export interface Selection {
  verdicts: Map<string, Verdict>;
  /** From 1, for tools that were ranked. */
  ranks: Map<string, number>;
}

interface Asked {
  question: string;
  query: Query;
  /** The names of tools that have been called since the question. */
  called: Set<string>;
}

/** The names, descriptions and choices in a schema. */
function wordsIn(schema: unknown): string {
  if (Array.isArray(schema)) return schema.map(wordsIn).join(' ');
  if (!isRecord(schema)) return '';
  const { description, properties, items, anyOf, oneOf } = schema;
  const own = [
    typeof description === 'string' ? description : '',
    Array.isArray(schema.enum) ? schema.enum.join(' ') : '',
  ];
  const fields = Object.entries(isRecord(properties) ? properties : {}).map(
    ([name, field]) => `${name} ${wordsIn(field)}`,
  );
  return [...own, ...fields, wordsIn(items ?? anyOf ?? oneOf)].join(' ');
}

/** The name stands twice, as it says most about the tool. */
const searchText = oncePer(
  ({ definition: { name, description, parameters }, title, group, keywords = [] }: ToolBlock): string =>
    [name, name, title, group, ...keywords, description, wordsIn(parameters)].join('\n'),
);

const spaced = (text: string): string =>
  ` ${text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+|(?<=[a-z\d])(?=[^\p{ASCII}])|(?<=[^\p{ASCII}])(?=[a-z])/gu, ' ')} `;

/** A Latin name must be a whole word. Others take particles and stand in unspaced text. */
function mentionedGroups(tools: ToolBlock[], question: string): string[] {
  const text = spaced(question);
  const isMentioned = (name: string): boolean => {
    const word = spaced(name).trim();
    return (
      word !== '' && (/[a-z\d]$/.test(word) ? [` ${word} `, ` ${word}s `] : [word]).some((form) => text.includes(form))
    );
  };
  return tools.flatMap(({ group, keywords = [] }) => (group && [group, ...keywords].some(isMentioned) ? group : []));
}

export function selectTools(tools: ToolBlock[], policies: Policies, asked: Asked, helpers: Helpers): Selection {
  const { tool_selection: method, tool_limit: limit } = policies;
  const verdicts = new Map<string, Verdict>();
  const ranks = new Map<string, number>();
  if (method === 'all' || tools.length === 0) return { verdicts, ranks };

  if (method === 'model') {
    const names = helpers.chooseTools(tools);
    for (const { id, definition } of tools) {
      const rank = (names?.indexOf(definition.name) ?? -1) + 1;
      ranks.set(id, rank || tools.length);
      verdicts.set(id, rank ? kept('chosen_by_model') : excluded(names ? 'not_chosen' : 'awaiting_model'));
    }
  } else {
    const scores = scoresOf(asked.query, tools.map(searchText));
    const order = byScore(scores);
    order.forEach((index, place) => ranks.set(tools[index]!.id, place + 1));
    const best = order.find((index) => scores[index]! > 0 && tools[index]!.group);
    const groups = method === 'group' ? groupsFor(tools, policies, asked.question, tools[best ?? -1]) : undefined;
    tools.forEach(({ id, group }, index) => {
      const params = { rank: ranks.get(id)!, count: tools.length, limit };
      // A tool of no product is a general one, such as a search.
      if (groups && !group) return;
      if (groups) verdicts.set(id, groupVerdict(group!, groups));
      else if (scores[index] === 0 && tools.length > limit) verdicts.set(id, excluded('no_shared_words'));
      else verdicts.set(id, params.rank <= limit ? kept('ranked', params) : excluded('ranked_too_low', params));
    });
  }
  for (const { id, required, definition } of tools) {
    if (required) verdicts.delete(id);
    else if (asked.called.has(definition.name)) verdicts.set(id, kept('already_called'));
  }
  return { verdicts, ranks };
}

interface Groups {
  names: Map<string, string>;
  how: 'policy' | 'mentioned' | 'closest';
}

function groupsFor(tools: ToolBlock[], { tool_groups }: Policies, question: string, closest?: ToolBlock): Groups {
  const found = (names: string[], how: Groups['how']): Groups => ({
    names: new Map(names.map((name) => [groupKey(name), name])),
    how,
  });
  if (tool_groups.length > 0) return found(tool_groups, 'policy');
  const mentioned = mentionedGroups(tools, question);
  return mentioned.length > 0 ? found(mentioned, 'mentioned') : found(closest?.group ? [closest.group] : [], 'closest');
}

function groupVerdict(group: string, { names, how }: Groups): Verdict {
  return names.has(groupKey(group))
    ? kept('in_group', { group, how })
    : excluded('other_group', { group, count: names.size, chosen: [...names.values()].join(', ') });
}
