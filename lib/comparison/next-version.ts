import { Document, parseDocument } from 'yaml';
import { compareVersions } from '../assembly/prompts';
import type { Prompt, PromptFile, PromptLayer } from '../case/prompt';
import { yamlText } from '../case/yaml-text';

export type LayerTexts = Partial<Record<PromptLayer, string>>;

/** One past the newest, so that no version is ever written over. */
export function nextVersionOf(files: PromptFile[], name: string): string {
  const versions = files.filter((file) => file.name.toLowerCase() === name.toLowerCase()).map(({ version }) => version);
  const newest = versions.sort(compareVersions).at(-1);
  if (newest === undefined) return '1.0';
  return (newest.includes('.') ? newest : `${newest}.0`).replace(/\d+$/, (last) => String(Number(last) + 1));
}

/** The file of a new version. What the draft does not change keeps its comments and layout. */
export function versionText(
  base: { text?: string; prompt: Prompt },
  layers: LayerTexts,
  { version, note, date }: { version: string; note: string; date: string },
): string {
  const document: Document = base.text === undefined ? new Document(base.prompt) : parseDocument(base.text);
  const changelog = [`${version}: ${note}`, ...(base.prompt.meta?.changelog ?? [])];
  for (const [field, value] of Object.entries({ version, updated: date, changelog }))
    document.setIn(['meta', field], document.createNode(value));
  for (const [layer, text] of Object.entries(layers)) document.setIn(['layers', layer], document.createNode(text));
  return yamlText(document, { lineWidth: 120 });
}

/** One folder, on any system. */
export const isPromptName = (name: string): boolean =>
  /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}._-]{0,62}[\p{L}\p{M}\p{N}])?$/u.test(name) &&
  !/^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(name);
