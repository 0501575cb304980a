// What the screen needs to know of each block, whichever kind of case it is in.
import type { Planned } from '../assembly/engine';
import { canSplit, type ImportedBlock } from '../assembly/imported-blocks';
import { fixedId } from '../assembly/layout';
import { isKind, textOf, type Block, type TurnMessage } from '../case/block';
import { isImported, type AssembledCase, type Case } from '../case/case';
import type { Path } from '../case/input-error';
import { isSent, type Decision, type Layer } from '../case/plan';
import { PROMPT_LAYERS, type PromptLayer } from '../case/prompt';
import type { Span } from '../chat/prompt-tokens';
import { BoundedCache } from '../tokenizer/bounded-cache';

/** One editable text of a block. */
export interface Field {
  /** Into the case, or into an imported request's JSON. */
  path: Path;
  role?: string;
  /** Which half of a guideline it is. */
  part?: 'condition' | 'content';
  isJson?: boolean;
}

export type BlockName =
  | { kind: 'part'; part: PromptLayer | 'question' | 'steps' }
  | { kind: 'turn'; number: number }
  | { kind: 'message'; role: string; number: number }
  | { kind: 'piece'; role: string; number: number; piece: string }
  | { kind: 'given'; text: string };

export interface BlockView {
  id: string;
  name: BlockName;
  layer?: Layer;
  /** Absent for the prompt's own parts, which are never cut. */
  decision?: Decision;
  /** Its position among the case's blocks. */
  index?: number;
  tokens: number | null;
  characters: number;
  /** Its opening, where that is shown: for an imported block, and for one that was not sent. */
  preview: string;
  fields: Field[];
  /** Where it starts in an imported message that can be split. */
  part?: { message: string; start: number };
  /** Where its tokens start; for an excluded block, where they would have. */
  atToken: number;
}

interface Sent {
  layer?: Layer;
  tokens: number;
  characters: number;
  tokenStart: number;
  tokenEnd: number;
}

type Described = Pick<BlockView, 'id' | 'name' | 'index' | 'fields' | 'part'> & { text(): string };

const PREVIEW_CHARS = 160;

const characterCounts = new BoundedCache<number>(4_000_000);

const LONG_TEXT_CHARS = 4000;

/** A long text goes by its lines, so that an edit costs one of them. */
function charactersIn(text: string): number {
  if (text.length < LONG_TEXT_CHARS) return charactersInPart(text);
  return text.split('\n').reduce((sum, line) => sum + 1 + charactersInPart(line), -1);
}

function charactersInPart(text: string): number {
  const known = characterCounts.get(text);
  if (known !== undefined) return known;
  const composed = text.normalize('NFC');
  return characterCounts.set(text, composed.length - (composed.match(/[\ud800-\udbff]/g)?.length ?? 0));
}

/** The blocks in the order of the prompt, with excluded ones where they would have been. */
export function blockViews(subject: Case, { plan, prompt, denied, imported }: Planned): BlockView[] {
  const sent = new Map<string, Sent>();
  for (const { block, layer, start, end, tokenStart, tokenEnd } of prompt.spans) {
    if (block === undefined) continue;
    const sum = sent.get(block) ?? { tokens: 0, characters: 0, tokenStart, tokenEnd };
    sent.set(block, Object.assign(sum, { tokenEnd }));
    if (layer === 'template') continue;
    sum.layer ??= layer;
    sum.tokens += tokenEnd - tokenStart;
    sum.characters += charactersIn(prompt.text.slice(start, end));
  }

  const deniedAt = new Set(denied.map(({ index }) => index));
  const described: Described[] = isImported(subject)
    ? imported!.blocks.map(importedBlock)
    : [
        ...promptParts(subject).filter(({ id }) => sent.has(id) || isEditedOrAsked(subject, id)),
        ...caseBlocks(subject.blocks, deniedAt),
      ];

  const decisions = new Map(plan.decisions.map((decision) => [decision.id, decision]));
  const places = placesOfExcluded(plan.decisions, sent, prompt.spans, isImported(subject));
  const views = described.map(({ id, name, index, fields, part, text }): BlockView => {
    const decision = decisions.get(id);
    const own = sent.get(id);
    const shown = own && !isImported(subject) ? '' : text();
    return {
      id,
      name,
      index,
      fields,
      part,
      decision,
      layer: decision ? decision.layer : (own?.layer ?? layerOfPart(id)),
      tokens: own?.tokens ?? (decision ? decision.tokens : 0),
      characters: own?.characters ?? charactersIn(shown),
      preview: shown.slice(0, PREVIEW_CHARS).toWellFormed(),
      atToken: own?.tokenStart ?? places.get(id) ?? 0,
    };
  });
  const rank = ({ decision, layer, index = 0 }: BlockView): number =>
    !decision || isSent(decision) ? Infinity : layer === 'history' ? index : decision.order;
  return views.sort((a, b) => a.atToken - b.atToken || (rank(a) === rank(b) ? 0 : rank(a) - rank(b)));
}

function importedBlock({ id, label: role, text, path, marker, start, whole }: ImportedBlock): Described {
  if (path[0] === 'tools')
    return { id, text: () => text, name: { kind: 'given', text: role }, fields: [{ path, isJson: true }] };
  const number = path[1] + 1;
  const name: BlockName =
    id === whole.id
      ? { kind: 'message', role, number }
      : marker
        ? { kind: 'given', text: marker.replace(/^#+ /, '') }
        : { kind: 'piece', role, number, piece: id.slice(whole.id.length + 1) };
  const part = canSplit(whole) ? { message: whole.id, start } : undefined;
  return { id, text: () => text, name, part, fields: [{ path: [...path, 'content'] }] };
}

/** A part that was edited down to nothing must stay in the list, or it could not be edited back. */
function isEditedOrAsked({ layers }: AssembledCase, id: string): boolean {
  return (
    id === fixedId('question') || PROMPT_LAYERS.some((part) => id === fixedId(part) && layers?.[part] !== undefined)
  );
}

function layerOfPart(id: string): Layer {
  return (['persona', 'rules', 'question'] as const).find((part) => id === fixedId(part)) ?? 'system';
}

const messageFields = (messages: TurnMessage[], path: Path): Field[] =>
  messages.map(({ role }, index) => ({ path: [...path, index, 'content'], role }));

function promptParts({ steps = [] }: AssembledCase): Described[] {
  const part = (name: PromptLayer | 'question' | 'steps', fields: Field[]): Described => ({
    id: fixedId(name),
    name: { kind: 'part', part: name },
    text: () => '',
    fields,
  });
  return [
    ...PROMPT_LAYERS.map((name) => part(name, [{ path: ['layers', name] }])),
    part('question', [{ path: ['question'] }]),
    part('steps', messageFields(steps, ['steps'])),
  ];
}

function fieldsOf(block: Block, index: number): Field[] {
  const path = (key: string): Path => ['blocks', index, key];
  if (isKind(block, 'history')) return messageFields(block.messages, path('messages'));
  if (isKind(block, 'tool')) return [{ path: path('definition'), isJson: true }];
  if (isKind(block, 'tool_result')) return [{ path: path('result'), isJson: typeof block.result === 'object' }];
  if (isKind(block, 'guideline'))
    return [
      { path: path('condition'), part: 'condition' },
      { path: path('text'), part: 'content' },
    ];
  return typeof block.text === 'string' ? [{ path: path('text') }] : [];
}

function caseBlocks(blocks: Block[], deniedAt: Set<number>): Described[] {
  const described: Described[] = [];
  let turns = 0;
  blocks.forEach((block, index) => {
    if (deniedAt.has(index)) return;
    if (block.kind === 'history') turns++;
    const name: BlockName =
      block.kind === 'history' && !block.title
        ? { kind: 'turn', number: turns }
        : { kind: 'given', text: block.title ?? (isKind(block, 'tool') ? block.definition.name : block.id) };
    described.push({ id: block.id, name, index, fields: fieldsOf(block, index), text: () => textOf(block) });
  });
  return described;
}

/** An excluded block goes after the last kept one of its layer that was tried before it; a turn goes before it. */
function placesOfExcluded(
  decisions: Decision[],
  sent: Map<string, Sent>,
  spans: Span[],
  isAsSent: boolean,
): Map<string, number> {
  const firstTurn = spans.find(({ layer, block }) => layer === 'template' && block !== undefined)?.tokenStart ?? 0;
  const endOfSystem =
    spans.findLast(({ layer, tokenEnd }) => layer !== 'template' && tokenEnd <= firstTurn)?.tokenEnd ?? 0;
  const cursors = new Map<Layer | undefined, number>();
  for (const { id, layer } of decisions.toReversed()) if (sent.has(id)) cursors.set(layer, sent.get(id)!.tokenStart);
  const places = new Map<string, number>();
  let previousEnd = 0;
  for (const { id, layer } of decisions) {
    const own = sent.get(id);
    if (own) cursors.set(layer, (previousEnd = own.tokenEnd));
    else places.set(id, isAsSent ? previousEnd : layer === 'history' ? firstTurn : (cursors.get(layer) ?? endOfSystem));
  }
  return places;
}
