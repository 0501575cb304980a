import {
  NO_ROOM,
  NOT_WANTED,
  UNSURE_COUNT,
  type Encoding,
  type HelperStep,
  type NoticeCode,
  type OverflowStep,
  type Params,
  type Reason,
  type Task,
} from './codes';
import type { Model } from './models';

/** In the order in which they are drawn. `system` is system and template text that is neither persona nor rules. */
export const LAYERS = [
  'persona',
  'rules',
  'system',
  'evidence',
  'tools',
  'history',
  'guidelines',
  'tool_results',
  'question',
  'template',
] as const;
export type Layer = (typeof LAYERS)[number];
export type LayerTokens = Record<Layer, number>;

export const CAPPED_LAYERS = {
  system_max: ['persona', 'rules', 'system'],
  rag_max: ['evidence'],
  tools_max: ['tools'],
  history_max: ['history'],
  guidelines_max: ['guidelines'],
  results_max: ['tool_results'],
} as const satisfies Record<string, readonly Layer[]>;
export type Cap = keyof typeof CAPPED_LAYERS;
export const CAPS = Object.keys(CAPPED_LAYERS) as Cap[];

/** The layers that blocks fill, each with its cap. */
export const CAP_OF_LAYER = {
  evidence: 'rag_max',
  tools: 'tools_max',
  history: 'history_max',
  guidelines: 'guidelines_max',
  tool_results: 'results_max',
} as const satisfies Partial<Record<Layer, Cap>>;
export type BlockLayer = keyof typeof CAP_OF_LAYER;
export const BLOCK_LAYERS = Object.keys(CAP_OF_LAYER) as BlockLayer[];

export function tokensUnder(cap: Cap, layers: LayerTokens): number {
  let tokens = 0;
  for (const layer of CAPPED_LAYERS[cap]) tokens += layers[layer];
  return tokens;
}

export function totalTokens(layers: LayerTokens): number {
  const { persona, rules, system, evidence, tools, history, guidelines, tool_results, question, template } = layers;
  return persona + rules + system + evidence + tools + history + guidelines + tool_results + question + template;
}

/** From counts in the order of LAYERS. Spelled out, since every block that is tried makes one. */
export function layerTokensOf(counts: number[]): LayerTokens {
  return {
    persona: counts[0]!,
    rules: counts[1]!,
    system: counts[2]!,
    evidence: counts[3]!,
    tools: counts[4]!,
    history: counts[5]!,
    guidelines: counts[6]!,
    tool_results: counts[7]!,
    question: counts[8]!,
    template: counts[9]!,
  };
}

export const noTokens = (): LayerTokens => layerTokensOf(LAYERS.map(() => 0));

/** One limit as a block met it: it fits when `used + needed <= limit`. */
export interface Check {
  against: Cap | 'window';
  limit: number;
  used: number;
  needed: number;
}

export const fails = ({ used, needed, limit }: Check): boolean => used + needed > limit;

export interface Decision {
  id: string;
  /** Undefined for a block of a kind that is not assembled. */
  layer?: Layer;
  /** A `summarized` turn is not sent itself; a summary of it is. */
  outcome: 'kept' | 'compressed' | 'summarized' | 'excluded';
  reason: Reason;
  params: Params;
  /** What it adds, or would have added, to its layer. Null when it cannot be rendered at all. */
  tokens: number | null;
  /** From 1, in the order tried. */
  order: number;
  required: boolean;
  /** Its number in the evidence, if the format prints one. */
  citation?: number;
  /** What else an answer may call it: its source, document or title. */
  names?: string[];
  /** The ids of the search expressions that were sent with it, which may not be cited. */
  expressions?: string[];
  checks: Check[];
}

export type Verdict = Pick<Decision, 'outcome' | 'reason' | 'params'>;

export const isSent = ({ outcome }: Pick<Decision, 'outcome'>): boolean =>
  outcome === 'kept' || outcome === 'compressed';
export const lacksRoom = ({ reason }: Pick<Decision, 'reason'>): boolean => NO_ROOM.some((code) => code === reason);

/** Left out because it was not wanted for this question, which is no cause for alarm. */
export const isByDesign = ({ reason }: Pick<Decision, 'reason'>): boolean => NOT_WANTED.some((code) => code === reason);

/** Text that an overflow step replaced, or took out. */
export interface Revision {
  /** One block, or the turns that became one summary. */
  ids: string[];
  before: string;
  after: string;
  tokens_before: number;
  tokens_after: number;
  /** Where `after` is an extract, the ranges of `before` that it holds. */
  kept?: [start: number, end: number][];
}

export interface OverflowReport {
  step: OverflowStep;
  /** A step that would bring nothing in has `no_effect`, and changes nothing. */
  result: 'applied' | 'not_needed' | 'no_effect' | 'awaiting_model';
  input_before: number;
  input_after: number;
  brought_in: string[];
  pushed_out: string[];
  revisions: Revision[];
}

/** A question to the light model that the plan depends on. */
export interface HelperReport {
  step: HelperStep;
  /** NAME@VERSION. */
  prompt: string;
  /** The block to compress. */
  block?: string;
  /** The stored answer. Absent while the step has yet to be run. */
  output?: string;
  /** The model that gave it. */
  model?: string;
}

export interface ResultReport {
  /** The block, or `:steps` for a result among the agent's steps. */
  id: string;
  tool: string;
  /** Absent when it is sent as it was given. */
  encoding?: Encoding;
  /** The tokens of the whole result in each encoding. Absent when it is not JSON. */
  costs?: Record<Encoding, number>;
  /** No schema was given, so the compact one is read off the data. */
  schema_inferred?: boolean;
  rows: number;
  omitted: number;
}

/** Something about the plan as a whole that its reader should know. */
export interface Notice {
  code: NoticeCode;
  severity: 'error' | 'warning' | 'note';
  params: Params;
  /** The block that it concerns. */
  block?: string;
}

export interface Plan {
  status: 'ready' | 'over_budget' | 'insufficient_evidence';
  /** The chat-completions body as JSON text. An assembled plan has one only when ready. */
  request?: string;
  /** SHA-256 of `request`, in hex. */
  digest?: string;
  model: string;
  /** For a loaded model, or one with a custom template. `modelOf` reads it. */
  model_details?: Model;
  /** NAME@VERSION, for a prompt from the prompts folder. */
  prompt?: string;
  /** SHA-256 of that prompt's file. */
  prompt_digest?: string;
  thinking: boolean;
  /** The task by which thinking was chosen. */
  task?: Task;
  input_tokens: number;
  output_reserve: number;
  /** The part of `output_reserve` that is set aside for thinking. */
  thinking_reserve: number;
  /** Thinking is cut off at this many tokens in a run. */
  thinking_budget?: number;
  /** The request's output limit: the reserve, or under the `remainder` policy all that the input leaves. */
  max_tokens?: number;
  margin: number;
  window: number;
  /** For an imported request: neither the case nor its log states the window, so it is the model's own. */
  window_assumed?: boolean;
  count_method: 'exact' | 'estimate';
  layers: LayerTokens;
  caps: Partial<Record<Cap, number>>;
  decisions: Decision[];
  notices: Notice[];
  /** An imported request's plan has none of these three. */
  overflow?: OverflowReport[];
  helpers?: HelperReport[];
  tool_results?: ResultReport[];
}

export const countMethodOf = (notices: Notice[]): Plan['count_method'] =>
  notices.some(({ code }) => UNSURE_COUNT.some((unsure) => unsure === code)) ? 'estimate' : 'exact';

export const isAssembled = ({ helpers }: Plan): boolean => helpers !== undefined;

/** The most tokens that the reply may take. 0 when there is no limit. */
export const longestOutput = ({ max_tokens, output_reserve }: Pick<Plan, 'max_tokens' | 'output_reserve'>): number =>
  max_tokens ?? output_reserve;

/** The most input that fits. With no output limit, the server still needs room for one token. */
export function inputRoom({
  window,
  output_reserve,
  margin,
}: Pick<Plan, 'window' | 'output_reserve' | 'margin'>): number {
  return window - Math.max(1, output_reserve + margin);
}

/** What it takes to check a citation of a block. */
export type Citable = Pick<Decision, 'id' | 'layer' | 'outcome' | 'citation' | 'names' | 'expressions'>;

/** Undefined for an imported request in which no evidence is marked. */
export function citablesOf(plan: Plan): Citable[] | undefined {
  if (!isAssembled(plan) && !plan.decisions.some(({ names }) => names)) return undefined;
  return plan.decisions.map(({ id, layer, outcome, citation, names, expressions }) => ({
    id,
    layer,
    outcome,
    citation,
    names,
    expressions,
  }));
}

export interface Citation {
  /** Where it stands in the answer. The numbers of a range such as `[1-3]` share one place. */
  start: number;
  end: number;
  name: string;
  /** `excluded` names a block that the model was not given; `not_citable` a search expression, guideline or summary. */
  verdict: 'ok' | 'unknown' | 'excluded' | 'not_citable';
  block?: string;
}
