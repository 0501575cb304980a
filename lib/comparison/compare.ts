// What a case gains and loses from side A to side B.
import { permittedBlocks } from '../assembly/access';
import { planCase, type Engine, type Planned } from '../assembly/engine';
import { textOf } from '../case/block';
import { isImported, type Case } from '../case/case';
import { isSent, LAYERS, type Layer } from '../case/plan';
import { PROMPT_LAYERS } from '../case/prompt';
import type { FactFinder } from '../diagnosis/facts';
import { pairOf, type Pair } from './sides';
import { casesUnder, type Variant } from './variant';

const OVERRIDES = ['layers', 'budget', 'policies', 'thinking'] as const;
export const WRITTEN_PARTS = [...PROMPT_LAYERS, 'question'] as const;
export type WrittenPart = (typeof WRITTEN_PARTS)[number];

/** Every change is from A to B. */
export interface Comparison {
  token_delta: number;
  layer_deltas: Partial<Record<Layer, number>>;
  pushed_out: string[];
  brought_in: string[];
  /** Sent whole under A, and only in part under B. */
  shortened: string[];
  facts_lost: string[];
  facts_gained: string[];
  /** The tokens with which both prompts open, which a prefix cache would keep across the change. */
  shared_prefix: number;
  /** The layer of B in which that prefix ends. */
  prefix_breaks_in?: Layer;
  changed_layers: WrittenPart[];
  /** The fields by which the case overrides both versions, and may hide a difference. */
  overrides: (typeof OVERRIDES)[number][];
  awaits_helpers: boolean;
  stops_being_ready: boolean;
  regression: boolean;
}

export interface ComparedSide extends Pick<Planned, 'plan' | 'prompt'> {
  subject: Case;
  texts: Partial<Record<WrittenPart, string>>;
  /** What to call the blocks that the comparison lists, where that is not their id. */
  names: Record<string, string>;
}

export interface Compared extends Pair<ComparedSide> {
  comparison: Comparison;
}

const NAME_CHARS = 40;
const INSTRUCTIONS: Layer[] = ['persona', 'system'];
const WRITTEN_LAYERS: (Layer | undefined)[] = [...INSTRUCTIONS, 'rules', 'question'];

const without = (these: Set<string>, those: Set<string>): string[] => [...these].filter((each) => !those.has(each));
const tidy = (text = ''): string => text.normalize('NFC').trim();

const textsIn = ({ prompt }: Planned, isWanted: (layer: Layer) => boolean): string[] =>
  prompt.spans.filter(({ layer }) => isWanted(layer)).map(({ start, end }) => prompt.text.slice(start, end));

function factsIn(facts: string[][], planned: Planned, finder: FactFinder): Set<string> {
  // A question that quotes the fact is not evidence for it.
  const texts = textsIn(planned, (layer) => layer !== 'template' && layer !== 'question');
  const sent = facts.filter((spellings) => texts.some((text) => finder.has(text, spellings)));
  return new Set(sent.map(([spelling]) => spelling!));
}

/** The templates, or where a side has none, the text that was sent. */
function writtenTexts(subject: Case, planned: Planned, asSent: boolean, engine: Engine): ComparedSide['texts'] {
  if (!asSent && !isImported(subject)) {
    const { layers } = engine.prompts.resolve(subject.prompt).prompt;
    const templates = PROMPT_LAYERS.map((layer) => [layer, tidy(layers[layer])]);
    return { ...Object.fromEntries(templates), question: tidy(subject.question) };
  }
  const sent = (...layers: Layer[]): string => tidy(textsIn(planned, (layer) => layers.includes(layer)).join('\n'));
  return { persona: sent(...INSTRUCTIONS), rules: sent('rules'), question: sent('question') };
}

interface Sent {
  id: string;
  /** The same for one block on both sides. */
  identity: string;
  name?: string;
}

/** Two cases need not number their blocks alike, so there a block is known by its text, less any marker. */
function sentBlocks(subject: Case, { plan, imported, denied }: Planned, byText: boolean): Sent[] {
  const known = new Map<string, { text: string; name?: string }>(
    isImported(subject)
      ? imported!.blocks.map(({ id, layer, label, text, marker = '' }) => {
          const body = tidy(tidy(text).replace(tidy(marker), ''));
          const opening = body.replace(/\s+/g, ' ').slice(0, NAME_CHARS).toWellFormed();
          return [
            id,
            { text: body, name: layer === 'tools' ? label : `“${opening}${body.length > NAME_CHARS ? '…' : ''}”` },
          ];
        })
      : permittedBlocks(subject.blocks, denied).map((block) => [
          block.id,
          { text: byText ? tidy(textOf(block)) : '', name: block.title },
        ]),
  );
  return plan.decisions
    .filter((decision) => isSent(decision) && !WRITTEN_LAYERS.includes(decision.layer))
    .map(({ id }) => ({ id, identity: byText ? known.get(id)?.text || id : id, name: known.get(id)?.name }));
}

export function compareUnder(
  subjects: Pair<Case>,
  variants: Pair<Variant>,
  engine: Engine,
  finder: FactFinder,
): Compared {
  const cases = casesUnder(subjects, variants, engine);
  const planned = pairOf((side) => planCase(cases[side], engine));
  const [before, after] = [planned.a.plan, planned.b.plan];
  const asSent = isImported(cases.a) || isImported(cases.b);
  const texts = pairOf((side) => writtenTexts(cases[side], planned[side], asSent, engine));
  const sent = pairOf((side) => sentBlocks(cases[side], planned[side], subjects.a !== subjects.b));
  const onlyIn = (these: Sent[], those: Sent[]): Sent[] => {
    const others = new Set(those.map(({ identity }) => identity));
    return these.filter(({ identity }) => !others.has(identity));
  };
  const [pushedOut, broughtIn] = [onlyIn(sent.a, sent.b), onlyIn(sent.b, sent.a)];
  const wasWhole = new Set(before.decisions.filter(({ outcome }) => outcome === 'kept').map(({ id }) => id));
  const shortened = after.decisions
    .filter(({ id, outcome }) => wasWhole.has(id) && outcome !== 'kept' && outcome !== 'excluded')
    .map(({ id }) => id);

  const expected = [...(subjects.a.expect?.facts ?? []), ...(subjects.b.expect?.facts ?? [])];
  const facts = pairOf((side) => factsIn(expected, planned[side], finder));
  const facts_lost = without(facts.a, facts.b);
  const stops_being_ready = before.status === 'ready' && after.status !== 'ready';
  const firstDifference = planned.a.prompt.ids.findIndex((id, index) => id !== planned.b.prompt.ids[index]);
  const shared_prefix = firstDifference < 0 ? before.input_tokens : firstDifference;
  const comparison: Comparison = {
    token_delta: after.input_tokens - before.input_tokens,
    layer_deltas: Object.fromEntries(
      LAYERS.map((layer) => [layer, after.layers[layer] - before.layers[layer]]).filter(([, delta]) => delta !== 0),
    ),
    pushed_out: pushedOut.map(({ id }) => id),
    brought_in: broughtIn.map(({ id }) => id),
    shortened,
    facts_lost,
    facts_gained: without(facts.b, facts.a),
    shared_prefix,
    prefix_breaks_in: planned.b.prompt.spans.find(({ tokenEnd }) => tokenEnd > shared_prefix)?.layer,
    changed_layers: WRITTEN_PARTS.filter((part) => texts.a[part] !== texts.b[part]),
    overrides: overridesOf(subjects.b, variants, cases),
    awaits_helpers: planned.a.calls.length + planned.b.calls.length > 0,
    stops_being_ready,
    regression: stops_being_ready || facts_lost.length > 0,
  };
  const named = { a: [...pushedOut, ...sent.a.filter(({ id }) => shortened.includes(id))], b: broughtIn };
  return {
    comparison,
    ...pairOf((side) => ({
      subject: cases[side],
      plan: planned[side].plan,
      prompt: planned[side].prompt,
      texts: texts[side],
      names: Object.fromEntries(named[side].flatMap(({ id, name }) => (name ? [[id, name]] : []))),
    })),
  };
}

/** A task alone, or thinking that both sides set, hides nothing. */
function overridesOf(subject: Case, { a, b }: Pair<Variant>, cases: Pair<Case>): Comparison['overrides'] {
  if (isImported(subject) || isImported(cases.a) || isImported(cases.b) || cases.a.prompt === cases.b.prompt) return [];
  const { task: _task, ...policies } = subject.policies ?? {};
  const own = {
    ...subject,
    policies: Object.keys(policies).length > 0 ? policies : undefined,
    thinking: a.thinking === undefined || b.thinking === undefined ? subject.thinking : undefined,
  };
  return OVERRIDES.filter((field) => own[field] !== undefined);
}
