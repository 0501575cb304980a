// One side of a comparison: what it changes in a case.
import { planCase, type Engine } from '../assembly/engine';
import { isImported, type AssembledCase, type Case } from '../case/case';
import { sentModelName, withModel, withNames, withThinking } from '../case/edits';
import type { Plan } from '../case/plan';
import type { Prompt } from '../case/prompt';
import { replanned } from '../importers/replan';
import type { LayerTexts } from './next-version';
import { pairOf, PLAIN_TEXT, type Pair } from './sides';

/** What it leaves out stays as the case has it. */
export interface Variant {
  version?: string;
  /** The layers that the user has rewritten. */
  layers?: LayerTexts;
  model?: string;
  window?: number;
  thinking?: boolean;
  endpoint?: string;
  /** For what its prompt needs and the case does not have. */
  fallback?: Pick<AssembledCase, 'variables' | 'now'>;
}

export const isEdited = ({ layers = {} }: Variant): boolean => Object.keys(layers).length > 0;
const swapsPrompt = (variant: Variant): boolean => variant.version !== undefined || isEdited(variant);

/** A logged request gives its system message as its prompt. */
export const assembled = (subject: Case, engine: Engine): AssembledCase =>
  isImported(subject) ? replanned(subject, planCase(subject, engine)) : subject;

/** Without the user's changes. */
export function basePromptOf(
  own: AssembledCase['prompt'],
  { version, layers }: Variant,
  engine: Engine,
): AssembledCase['prompt'] {
  if (version !== PLAIN_TEXT) return version ?? own;
  const { meta: _meta, partials: _partials, ...settings } = engine.prompts.resolve(own).prompt;
  const hasDoubleBraces = Object.values(layers ?? {}).some((text) =>
    /\{\{\s*[\p{L}_][\p{L}\p{N}_]*\s*\}\}/u.test(text),
  );
  return {
    ...settings,
    template_format: hasDoubleBraces ? 'mustache' : undefined,
    layers: { persona: '' },
  } satisfies Prompt;
}

/** An unchanged version stays a reference, so that its runs name it. */
function withPrompt(subject: AssembledCase, variant: Variant, engine: Engine): AssembledCase {
  const base = basePromptOf(subject.prompt, variant, engine);
  if (!isEdited(variant)) return { ...subject, prompt: base };
  const { prompt } = engine.prompts.resolve(base);
  return { ...subject, prompt: { ...prompt, layers: { ...prompt.layers, ...variant.layers } } };
}

/** Only what the templates name is taken: a date would also decide which documents have expired. */
function withFallback(subject: AssembledCase, { fallback }: Variant, engine: Engine): AssembledCase {
  if (!fallback) return subject;
  const { layers, partials = {} } = engine.prompts.resolve(subject.prompt).prompt;
  const templates = Object.values({ ...layers, ...subject.layers })
    .join('\n')
    .normalize('NFC');
  const named = Object.entries(fallback.variables ?? {}).filter(([name]) => templates.includes(name));
  const needsNow =
    templates.includes('current_datetime') || Object.values(partials).some((value) => typeof value === 'object');
  return {
    ...subject,
    ...(named.length > 0 && { variables: { ...Object.fromEntries(named), ...subject.variables } }),
    ...(needsNow && { now: subject.now ?? fallback.now }),
  };
}

function withSettings(subject: Case, { model, window, thinking }: Variant): Case {
  const modelled = model === undefined ? subject : withModel(subject, model);
  const sized = window === undefined ? modelled : { ...modelled, window };
  return thinking === undefined ? sized : withThinking(sized, thinking);
}

/** If either side has a prompt of its own, both are assembled, so that they differ by nothing else. */
export function casesUnder(subjects: Pair<Case>, variants: Pair<Variant>, engine: Engine): Pair<Case> {
  const assembles = swapsPrompt(variants.a) || swapsPrompt(variants.b);
  return pairOf((side) => {
    const [subject, variant] = [subjects[side], variants[side]];
    const prompted = assembles ? withPrompt(assembled(subject, engine), variant, engine) : subject;
    return withSettings(isImported(prompted) ? prompted : withFallback(prompted, variant, engine), variant);
  });
}

/** Under the name by which a server knows the model. */
export const asServed = (subject: Case, { model }: Pick<Plan, 'model'>, name: string | undefined): Case =>
  name === undefined || name === sentModelName(subject) ? subject : withNames(subject, model, name);
