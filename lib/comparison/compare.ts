// What one case gains and loses when its prompt changes.
import { planCase, type Engine, type Planned } from '../assembly/engine';
import type { AssembledCase } from '../case/case';
import { isSent, LAYERS, type Layer, type Plan } from '../case/plan';
import { PROMPT_LAYERS, type PromptLayer } from '../case/prompt';
import type { FactFinder } from '../diagnosis/facts';

const OVERRIDES = ['layers', 'budget', 'policies', 'thinking'] as const;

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
  changed_layers: PromptLayer[];
  /** The fields by which the case overrides both versions, and may hide a difference. */
  overrides: (typeof OVERRIDES)[number][];
  awaits_helpers: boolean;
  stops_being_ready: boolean;
  regression: boolean;
}

export interface Compared {
  a: Pick<Planned, 'plan' | 'prompt'>;
  b: Pick<Planned, 'plan' | 'prompt'>;
  comparison: Comparison;
}

const sentIn = ({ decisions }: Plan): Set<string> => new Set(decisions.filter(isSent).map(({ id }) => id));
const without = (these: Set<string>, those: Set<string>): string[] => [...these].filter((each) => !those.has(each));

function factsIn({ expect }: AssembledCase, { prompt }: Planned, finder: FactFinder): Set<string> {
  // A question that quotes the fact is not evidence for it.
  const texts = prompt.spans
    .filter(({ layer }) => layer !== 'template' && layer !== 'question')
    .map(({ start, end }) => prompt.text.slice(start, end));
  const sent = (expect?.facts ?? []).filter((spellings) => texts.some((text) => finder.has(text, spellings)));
  return new Set(sent.map(([spelling]) => spelling!));
}

export function compareUnder(
  subject: AssembledCase,
  versions: Record<'a' | 'b', AssembledCase['prompt']>,
  engine: Engine,
  finder: FactFinder,
): Compared {
  const sideOf = (prompt: AssembledCase['prompt']): { planned: Planned; sent: Set<string>; facts: Set<string> } => {
    const planned = planCase({ ...subject, prompt }, engine);
    return { planned, sent: sentIn(planned.plan), facts: factsIn(subject, planned, finder) };
  };
  const [a, b] = [sideOf(versions.a), sideOf(versions.b)];
  const [before, after] = [a.planned.plan, b.planned.plan];
  const textOf = (prompt: AssembledCase['prompt'], layer: PromptLayer): string =>
    (engine.prompts.resolve(prompt).prompt.layers[layer] ?? '').normalize('NFC').trim();
  const wasWhole = new Set(before.decisions.filter(({ outcome }) => outcome === 'kept').map(({ id }) => id));
  const firstDifference = a.planned.prompt.ids.findIndex((id, index) => id !== b.planned.prompt.ids[index]);
  const facts_lost = without(a.facts, b.facts);
  const stops_being_ready = before.status === 'ready' && after.status !== 'ready';
  const comparison: Comparison = {
    token_delta: after.input_tokens - before.input_tokens,
    layer_deltas: Object.fromEntries(
      LAYERS.map((layer) => [layer, after.layers[layer] - before.layers[layer]]).filter(([, delta]) => delta !== 0),
    ),
    pushed_out: without(a.sent, b.sent),
    brought_in: without(b.sent, a.sent),
    shortened: after.decisions
      .filter(({ id, outcome }) => wasWhole.has(id) && outcome !== 'kept' && outcome !== 'excluded')
      .map(({ id }) => id),
    facts_lost,
    facts_gained: without(b.facts, a.facts),
    shared_prefix: firstDifference < 0 ? before.input_tokens : firstDifference,
    changed_layers: PROMPT_LAYERS.filter((layer) => textOf(versions.a, layer) !== textOf(versions.b, layer)),
    overrides: OVERRIDES.filter((field) => subject[field] !== undefined),
    awaits_helpers: a.planned.calls.length + b.planned.calls.length > 0,
    stops_being_ready,
    regression: stops_being_ready || facts_lost.length > 0,
  };
  return { a: a.planned, b: b.planned, comparison };
}
