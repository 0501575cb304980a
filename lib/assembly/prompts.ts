import type { AssembledCase } from '../case/case';
import { digestOf } from '../case/digest';
import { readDocument, within } from '../case/document';
import { parseWith } from '../case/fields';
import { InputError, placing, type Place } from '../case/input-error';
import { HELPER_PROMPTS } from '../case/policies';
import { promptSchema, type Prompt, type PromptFile, type PromptLayer } from '../case/prompt';

export interface ResolvedPrompt {
  prompt: Prompt;
  /** NAME@VERSION, unless the prompt is inline. */
  reference?: string;
  /** SHA-256 of the file, whichever line endings it was checked out with; or of an inline prompt's content. */
  digest: string;
  placeOf(layer: PromptLayer, lineInLayer: number): Place;
}

/** Before the name of a prompt that ships with the package, whichever prompts folder is in use. */
export const SHIPPED = 'builtin/';

/** Numeric, so that 2.10 follows 2.9. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => version.split('.').map(Number)) as [number[], number[]];
  for (let index = 0; index < Math.max(left.length, right.length); index++) {
    const difference = (left[index] ?? 0) - (right[index] ?? 0);
    if (difference) return difference;
  }
  return 0;
}

export const referenceOf = ({ name, version }: PromptFile): string => `${name}@${version}`;

/** Newest first. Helper steps' prompts, and the package's copies, are left out unless one is `inUse`. */
export function promptsForCases(files: PromptFile[], inUse?: string): PromptFile[] {
  const helpers: string[] = [...Object.values(HELPER_PROMPTS), 'brief-summarizer'];
  return files
    .filter((file) => referenceOf(file) === inUse || !(file.name.startsWith(SHIPPED) || helpers.includes(file.name)))
    .toSorted((a, b) => a.name.localeCompare(b.name) || compareVersions(b.version, a.version));
}

/** The prompts that cases can name. Each file is parsed when first used. */
export class PromptLibrary {
  private readonly parsed = new Map<PromptFile, ResolvedPrompt>();
  private lastInline?: { text: string; digest: string };

  constructor(readonly files: PromptFile[]) {}

  resolve(prompt: AssembledCase['prompt']): ResolvedPrompt {
    const placeOf = (layer: PromptLayer): Place => ({ path: ['prompt', 'layers', layer] });
    if (typeof prompt !== 'string') return { prompt, placeOf, digest: this.digestOfInline(prompt) };
    if (!prompt.includes(':')) return this.load(this.find(prompt));
    const inline = placing(
      ({ path = [] }) => ({ path: ['prompt', ...path] }),
      () => parseWith(promptSchema, readDocument(prompt).value),
    );
    return { prompt: inline, placeOf, digest: digestOf(prompt) };
  }

  /** For an example: the package's own prompt, where the user's folder has none like it under that name. */
  asShipped(prompt: AssembledCase['prompt']): AssembledCase['prompt'] {
    const textOf = (reference: string): string | undefined =>
      this.files.find((file) => referenceOf(file) === reference)?.text;
    return typeof prompt === 'string' && textOf(prompt) !== textOf(SHIPPED + prompt) ? SHIPPED + prompt : prompt;
  }

  nameOf(reference: string): string {
    return this.find(reference).name;
  }

  private digestOfInline(prompt: Prompt): string {
    const text = JSON.stringify(prompt);
    if (this.lastInline?.text !== text) this.lastInline = { text, digest: digestOf(text) };
    return this.lastInline.digest;
  }

  private find(reference: string): PromptFile {
    const [name, version] = reference
      .normalize('NFC')
      .split('@')
      .map((part) => part.trim());
    const exact = this.files.filter((file) => file.name === name);
    const named =
      exact.length > 0 ? exact : this.files.filter((file) => file.name.toLowerCase() === name!.toLowerCase());
    const wanted = version?.replace(/^v/i, '');
    const file = named
      .filter(
        (candidate) =>
          wanted === undefined || (/^[\d.]+$/.test(wanted) && compareVersions(candidate.version, wanted) === 0),
      )
      .sort((a, b) => compareVersions(a.version, b.version))
      .at(-1);
    if (file) return file;
    const own = this.files.filter((candidate) => !candidate.name.startsWith(SHIPPED));
    const known = (named.length > 0 ? named : own).map(referenceOf);
    throw new InputError(
      'unknown_prompt',
      { reference, count: known.length, known: known.join(', ') },
      { path: ['prompt'] },
    );
  }

  private load(source: PromptFile): ResolvedPrompt {
    const known = this.parsed.get(source);
    if (known) return known;
    const file = `${source.name}/v${source.version}.yaml`;
    const resolved = placing(
      (place) => ({ line: 1, ...place, file }),
      (): ResolvedPrompt => {
        if (source.text === undefined) throw new InputError('not_utf8');
        const document = readDocument(source.text);
        return {
          prompt: within(document, () => parseWith(promptSchema, document.value)),
          reference: referenceOf(source),
          digest: digestOf(source.text.replaceAll('\r\n', '\n')),
          placeOf: (layer, line) => ({ file, path: ['layers', layer], ...document.placeOf(['layers', layer], line) }),
        };
      },
    );
    this.parsed.set(source, resolved);
    return resolved;
  }
}
