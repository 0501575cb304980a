// Checks a prompts folder, without any case.
import * as z from 'zod';
import { planCase, type Engine } from '../assembly/engine';
import { compareVersions, referenceOf } from '../assembly/prompts';
import { ENGINE_NAMES } from '../assembly/variables';
import { parseCase } from '../case/case';
import { readDocument, within } from '../case/document';
import { fields, listOf, name, parseWith, squash, text } from '../case/fields';
import { InputError, problemOf, type Path, type Place, type Problem } from '../case/input-error';
import { DEFAULT_MODEL } from '../case/models';
import type { Notice, Plan } from '../case/plan';
import { PROMPT_LAYERS, type Prompt, type PromptFile } from '../case/prompt';
import { readRelease } from './release';

export const GOVERNANCE_FILE = 'governance.yaml';

const governanceSchema = fields({
  /** All that the application supplies. Without it, any name is allowed. */
  variables: listOf(name).optional(),
  mandatory_rules: z.array(fields({ text, prompts: listOf(name).optional(), since: name.optional() })).optional(),
});
export type Governance = z.output<typeof governanceSchema>;

export type Lint = { place: Place; problem: Problem; notice?: undefined } | { place: Place; notice: Notice };

export function readGovernance(written: string): Governance {
  const document = readDocument(written);
  return within(document, () => parseWith(governanceSchema, document.value ?? {}));
}

const lint = (code: Problem['code'], params: Problem['params'], place: Place): Lint => ({
  place,
  problem: { code, params, place },
});

export function failed(error: unknown): Lint {
  const problem = problemOf(error);
  return { place: problem.place, problem };
}

const bare = (version: string): string => version.trim().replace(/^v/i, '');
const plain = (rule: string): string => rule.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim();

/** The plan of an empty question, with every variable that the prompt asks for left empty. */
function emptyPlan(reference: string, engine: Engine): { plan: Plan; asked: Map<string, Place> } {
  const asked = new Map<string, Place>();
  for (;;) {
    const variables = Object.fromEntries([...asked.keys()].map((variable) => [variable, '']));
    const subject = { model: DEFAULT_MODEL, prompt: reference, question: '', now: '2000-01-01T00:00:00Z' };
    try {
      const { plan } = planCase(
        { ...parseCase({ ...subject, asker: { org: 'org', user: 'user' } }), variables },
        engine,
      );
      return { plan, asked };
    } catch (error) {
      const { code, params, place } = problemOf(error);
      if (code !== 'missing_variable' || asked.has(String(params.name))) throw error;
      asked.set(String(params.name), place);
    }
  }
}

function historyLints({ version }: PromptFile, { meta }: Prompt, isFirst: boolean, at: (path: Path) => Place): Lint[] {
  const stated = meta?.version;
  const logged = JSON.stringify(meta?.changelog ?? []).match(/\d+(?:\.\d+)*/g) ?? [];
  const isThis = (other: string): boolean => /^[\d.]+$/.test(other) && compareVersions(other, version) === 0;
  return [
    ...(stated !== undefined && isThis(bare(stated))
      ? []
      : [lint('version_mismatch', { version, stated: stated ?? 'none' }, at(['meta', 'version']))]),
    ...(isFirst || logged.some(isThis) ? [] : [lint('no_changelog', { version }, at(['meta', 'changelog']))]),
  ];
}

export function lintPrompt(file: PromptFile, { variables, mandatory_rules = [] }: Governance, engine: Engine): Lint[] {
  const found: Lint[] = [];
  try {
    const { prompt, placeOf } = engine.prompts.resolve(referenceOf(file));
    const document = readDocument(file.text!);
    const at = (path: Path): Place => document.placeOf(path);
    const isFirst = !engine.prompts.files.some(
      (other) => other.name === file.name && compareVersions(other.version, file.version) < 0,
    );
    found.push(...historyLints(file, prompt, isFirst, at));

    const written = plain(PROMPT_LAYERS.map((layer) => prompt.layers[layer] ?? '').join('\n'));
    for (const { text: rule, prompts, since } of mandatory_rules) {
      const applies =
        (prompts?.some((each) => plain(each) === plain(file.name)) ?? true) &&
        !(since && compareVersions(file.version, bare(since)) < 0);
      if (applies && !written.includes(plain(rule)))
        found.push(lint('rule_missing', { rule }, at(['layers', 'rules'])));
    }
    for (const layer of prompt.template_format === 'mustache' ? [] : PROMPT_LAYERS) {
      (prompt.layers[layer] ?? '').split('\n').forEach((line, index) => {
        const [doubled] = /\{\{ ?[\p{L}_][\p{L}\p{N}_]* ?\}\}/u.exec(line) ?? [];
        if (doubled) found.push(lint('double_braces', { text: doubled }, placeOf(layer, index)));
      });
    }

    const { plan, asked } = emptyPlan(referenceOf(file), engine);
    for (const [variable, place] of asked) {
      const meant = [...ENGINE_NAMES].find((known) => squash(known) === squash(variable));
      if (meant) found.push(lint('misspelled_field', { field: variable, meant }, place));
      else if (variables && !variables.includes(variable))
        found.push(lint('undeclared_variable', { name: variable }, place));
    }
    for (const notice of plan.notices) {
      const { code, params } = notice;
      if (code === 'fixed_over_cap') found.push({ notice, place: at(['budget', params.cap!]) });
      if (code === 'unused_variable' || code === 'variable_set_by_engine')
        found.push({ notice, place: at(['partials', params.name!]) });
    }
  } catch (error) {
    found.push(failed(error));
  }
  return found;
}

export function lintRelease(prompt: string, written: string, engine: Engine): Lint[] {
  try {
    const release = readRelease(written);
    return (['stable', 'canary'] as const).flatMap((field) => {
      try {
        if (release[field] !== undefined) engine.prompts.resolve(`${prompt}@${release[field]}`);
        return [];
      } catch (error) {
        // A version that is there and broken has been reported under its own file.
        const isMissing = error instanceof InputError && error.problem.code === 'unknown_prompt';
        return isMissing ? { ...failed(error), place: readDocument(written).placeOf([field]) } : [];
      }
    });
  } catch (error) {
    return [failed(error)];
  }
}
