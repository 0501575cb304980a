// Adding, removing and reordering a case's blocks.
import { blockSchema, isKind, type Block, type KnownBlock } from './block';
import type { AssembledCase } from './case';
import { withValue } from './paths';
import { parseWith } from './fields';
import { InputError } from './input-error';
import { LIMITS } from './limits';

const ID_STEMS: Record<KnownBlock['kind'], string> = {
  document: 'evidence',
  history: 'turn',
  summary: 'summary',
  tool: 'tool',
  guideline: 'guideline',
  tool_result: 'result',
};

const documentNameOf = (block: Block): string[] => (isKind(block, 'document') ? [block.document ?? block.id] : []);

/** An empty block that the asker may see. */
export function newBlock({ blocks, asker }: AssembledCase, kind: KnownBlock['kind']): Block {
  const taken = new Set(blocks.map(({ id }) => id));
  let number =
    blocks.filter((block) => block.kind === kind && (kind !== 'history' || block.user === asker?.user)).length + 1;
  while (taken.has(`${ID_STEMS[kind]}-${number}`)) number++;
  const id = `${ID_STEMS[kind]}-${number}`;
  const owner = { org: asker?.org, user: asker?.user, session: asker?.session };
  const contents: Record<KnownBlock['kind'], object> = {
    document: { text: '' },
    history: { ...owner, messages: ['user', 'assistant'].map((role) => ({ role, content: '' })) },
    summary: { ...owner, text: '' },
    tool: {
      definition: { name: id.replace('-', '_'), description: '', parameters: { type: 'object', properties: {} } },
    },
    guideline: { condition: '', text: '' },
    tool_result: { user: asker?.user, result: '' },
  };
  return parseWith(blockSchema, { id, kind, ...contents[kind] });
}

export interface Added {
  subject: AssembledCase;
  added: Block[];
  /** Tools whose name is taken, and blocks that are there already. */
  skipped: number;
}

/**
 * The first definition of a tool's name wins, and a taken id gets a suffix. The asker is granted new documents, but
 * never one that the case already has: that would open its other blocks too.
 */
export function withBlocks(subject: AssembledCase, blocks: Block[]): Added {
  const byId = new Map(subject.blocks.map((block) => [block.id, block]));
  const toolNames = new Set(subject.blocks.flatMap((block) => (isKind(block, 'tool') ? block.definition.name : [])));
  const added: Block[] = [];
  for (const block of blocks) {
    if (isKind(block, 'tool') && toolNames.has(block.definition.name)) continue;
    if (isKind(block, 'tool')) toolNames.add(block.definition.name);
    if (JSON.stringify(byId.get(block.id)) === JSON.stringify(block)) continue;
    let { id } = block;
    for (let number = 2; byId.has(id); number++) id = `${block.id} (${number})`;
    byId.set(id, block);
    added.push({ ...block, id });
  }
  if (subject.blocks.length + added.length > LIMITS.blocks)
    throw new InputError('too_many', { maximum: LIMITS.blocks }, { path: ['blocks'] });
  const known = new Set(subject.blocks.flatMap(documentNameOf));
  const granted = added.flatMap(documentNameOf).filter((name) => !known.has(name));
  const next = { ...subject, blocks: [...subject.blocks, ...added] };
  return { subject: withDocumentsGranted(next, granted), added, skipped: blocks.length - added.length };
}

function withDocumentsGranted(subject: AssembledCase, names: string[]): AssembledCase {
  if (!subject.asker || names.length === 0) return subject;
  return withValue(subject, ['asker', 'documents'], [...new Set([...(subject.asker.documents ?? []), ...names])]);
}

export const withoutBlock = (subject: AssembledCase, index: number): AssembledCase => ({
  ...subject,
  blocks: subject.blocks.toSpliced(index, 1),
});

/** Sets one field, checked as a file's would be. What refers to a renamed block follows it. */
export function withBlockField(subject: AssembledCase, index: number, field: string, value: unknown): AssembledCase {
  const old = subject.blocks[index]!;
  const block = parseWith(blockSchema, withValue(old, [field], value));
  if (block.id !== old.id && subject.blocks.some(({ id }) => id === block.id))
    throw new InputError('repeated_id', { id: block.id });
  const renamed = (ids: string[] | undefined): string[] | undefined =>
    ids?.map((id) => (id === old.id ? block.id : id));
  const blocks = subject.blocks.map((other, at): Block => {
    if (at === index) return block;
    if (block.id === old.id) return other;
    if (isKind(other, 'document') && other.supersedes) return { ...other, supersedes: renamed(other.supersedes) };
    if (!isKind(other, 'summary') || !other.made_from?.includes(old.id)) return other;
    const revisions =
      other.revisions && Object.entries(other.revisions).map(([id, revision]) => [renamed([id])![0], revision]);
    return { ...other, made_from: renamed(other.made_from), revisions: revisions && Object.fromEntries(revisions) };
  });
  // A document that was known by its id would otherwise be denied at the first keystroke.
  const keepsName = isKind(block, 'document') && !block.document && block.id !== old.id && subject.asker;
  return { ...subject, blocks: keepsName ? blocks.with(index, { ...block, document: old.id }) : blocks };
}

/**
 * Swaps two neighbours among `siblings`, which are positions of blocks in the order tried. Turns change places in the
 * list. Other blocks change priorities, and an equal priority is raised as far as the order needs.
 */
export function withSwapped(subject: AssembledCase, siblings: number[], first: number): AssembledCase {
  const blocks = [...subject.blocks];
  const [a, b] = [siblings[first]!, siblings[first + 1]!];
  if (blocks[a]!.kind === 'history' || blocks[a]!.priority === undefined) {
    [blocks[a], blocks[b]] = [blocks[b]!, blocks[a]!];
    return { ...subject, blocks };
  }
  const priorities = siblings.map((index) => blocks[index]!.priority);
  let previous: Block | undefined;
  siblings
    .with(first, b)
    .with(first + 1, a)
    .forEach((index, place) => {
      let priority = priorities[place] ?? (index === a ? previous!.priority! + 1 : undefined);
      if (priority !== undefined && previous?.priority !== undefined && priority <= previous.priority)
        priority = previous.priority + (previous.id < blocks[index]!.id ? 0 : 1);
      previous = blocks[index] = withValue(blocks[index]!, ['priority'], priority);
    });
  return { ...subject, blocks };
}
