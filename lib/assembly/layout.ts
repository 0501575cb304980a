// Fills a prompt's templates once, leaving slots for what the budget decides.
import type { AssembledCase } from '../case/case';
import { InputError, type Place } from '../case/input-error';
import type { Layer, Notice } from '../case/plan';
import type { Policies } from '../case/policies';
import { PROMPT_LAYERS, type PromptLayer } from '../case/prompt';
import { piece, type Piece, type Source } from '../chat/text';
import type { Neutraliser, TextPart } from './neutraliser';
import type { ResolvedPrompt } from './prompts';
import { bracesParts, mustacheParts, trimmed, type TemplatePart } from './template';
import { isSlot, Variables, type Slot } from './variables';

export type Section = (Piece | Slot)[];

export interface Layout {
  /** Persona, rules and context, which blank lines part. */
  system: Section[];
  /** Describes tools, so it goes in only when one does. */
  toolSection?: Section;
  /** The evidence, when it has a message of its own: the user's before the history, or a system message after it. */
  beforeHistory: Section[];
  afterHistory: Section[];
  user: Section[];
  /** Whether tools are written into the text, rather than sent as the request's `tools`. */
  inlineTools: boolean;
  notices: Notice[];
}

/** Spans name the prompt's own parts with a leading colon, which keeps them apart from the ids of blocks. */
export const fixedId = (part: PromptLayer | 'question' | 'steps'): string => `:${part}`;

const QUESTION: Source = { layer: 'question', block: fixedId('question') };
const PARAGRAPH: TemplatePart = { literal: '\n\n' };

type Templates = Record<PromptLayer, TemplatePart[]>;
type EvidencePlace = `${NonNullable<Policies['evidence_in']>} ${NonNullable<Policies['evidence_place']>}`;

const mentions = (parts: TemplatePart[], key: string): boolean => parts.some(({ name }) => name === key);

export function layOut(
  subject: AssembledCase,
  resolved: ResolvedPrompt,
  policies: Policies,
  neutraliser: Neutraliser,
): Layout {
  const variables = new Variables(subject, resolved.prompt);
  const notices: Notice[] = [];
  const placeOf = (layer: PromptLayer, line: number): Place =>
    subject.layers?.[layer] === undefined ? resolved.placeOf(layer, line - 1) : { path: ['layers', layer] };
  const templates = readTemplates(subject, resolved, variables, placeOf);
  const place = moveEvidence(templates, policies);
  const isUsed = (key: string): boolean => PROMPT_LAYERS.some((layer) => mentions(templates[layer], key));
  // A template that forgets the question must not lose it.
  if (!isUsed('question') || !templates.user_template.some((part) => part.name ?? part.literal))
    templates.user_template = trimmed([...templates.user_template, PARAGRAPH, { name: 'question', line: 1 }]);

  const fill = (name: PromptLayer, layer: Layer): Section => {
    const source = { layer, block: fixedId(name) };
    const parts = templates[name].map((part, index, all): TextPart & Source & { slot?: Slot } => {
      if (part.name === undefined) return { ...source, text: part.literal, trusted: true };
      if (isSlot(part.name)) {
        const opensWithAnyText = part.name === 'rag_context' && policies.evidence_format === 'template';
        return { ...source, text: '', trusted: false, slot: part.name, isUnknown: opensWithAnyText };
      }
      const value = variables.valueOf(part.name);
      if (value === undefined) {
        const params = { name: part.name, layer: name, line: part.line };
        throw new InputError(
          variables.needsNow(part.name) ? 'missing_now' : 'missing_variable',
          params,
          placeOf(name, part.line),
        );
      }
      const isJsonString = policies.evidence_format === 'json' && isQuoted(all[index - 1], all[index + 1]);
      const text = isJsonString ? JSON.stringify(value).slice(1, -1) : value;
      return { ...(part.name === 'question' ? QUESTION : source), text, trusted: false };
    });
    const texts = neutraliser.cleanParts(parts, (marker, part) =>
      notices.push({ code: 'neutralised', severity: 'note', params: { marker }, block: parts[part]!.block }),
    );
    return parts.flatMap((part, index): Section =>
      part.slot ? [part.slot] : texts[index] ? [piece(texts[index], part)] : [],
    );
  };

  const describesTools =
    mentions(templates.tools, 'tool_definitions') &&
    !['rag_context', 'question'].some((key) => mentions(templates.tools, key));
  const tools = fill('tools', describesTools ? 'tools' : 'system');
  const opening = [fill('persona', 'persona'), fill('rules', 'rules')];
  // Nor may it lose the evidence.
  const context: Section[] = [fill('context_template', 'system'), isUsed('rag_context') ? [] : ['rag_context']];
  const user = fill('user_template', 'system');
  const staysInSystem = place === undefined || place === 'system before_history';
  return {
    system: [...opening, ...(staysInSystem ? context : []), describesTools ? [] : tools],
    toolSection: describesTools ? tools : undefined,
    beforeHistory: place === 'user before_history' ? context : [],
    afterHistory: place === 'system after_history' ? context : [],
    user: [...(place === 'user after_history' ? context : []), user],
    inlineTools: isUsed('tool_definitions'),
    notices: [...notices, ...variables.notices()],
  };
}

const isQuoted = (before?: TemplatePart, after?: TemplatePart): boolean =>
  !!before &&
  !!after &&
  before.name === undefined &&
  after.name === undefined &&
  before.literal.endsWith('"') &&
  after.literal.startsWith('"');

function readTemplates(
  subject: AssembledCase,
  { prompt }: ResolvedPrompt,
  variables: Variables,
  placeOf: (layer: PromptLayer, line: number) => Place,
): Templates {
  const isSet = (name: string, line: number): boolean => {
    if (isSlot(name)) throw new InputError('section_on_slot', { name }, { line });
    return !['', 'false', undefined].includes(variables.valueOf(name));
  };
  const partsOf = (layer: PromptLayer): TemplatePart[] => {
    const template = subject.layers?.[layer] ?? prompt.layers[layer] ?? '';
    if (prompt.template_format !== 'mustache') return bracesParts(template);
    try {
      return mustacheParts(template, isSet);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { code, params, place } = error.problem;
      throw new InputError(code, { ...params, layer, line: place.line! }, placeOf(layer, place.line!));
    }
  };
  return Object.fromEntries(PROMPT_LAYERS.map((layer) => [layer, trimmed(partsOf(layer))])) as Templates;
}

/** Where `context_template` must go with the evidence, unless the templates already have it there. */
function moveEvidence(templates: Templates, { evidence_in, evidence_place }: Policies): EvidencePlace | undefined {
  const written = mentions(templates.user_template, 'rag_context') ? 'user' : 'system';
  const usualPlace = { system: 'before_history', user: 'after_history' } as const;
  const message = evidence_in ?? written;
  const place: EvidencePlace = `${message} ${evidence_place ?? usualPlace[message]}`;
  const isMoved = place !== `${written} ${usualPlace[written]}`;
  if (isMoved) {
    for (const layer of PROMPT_LAYERS.filter((name) => name !== 'context_template'))
      templates[layer] = trimmed(templates[layer].filter(({ name }) => name !== 'rag_context'));
  }
  return isMoved ? place : undefined;
}
