// All that the compare page shows of one case under two prompts.
import { diffArrays } from 'diff';
import { tokenizerFor } from '../assembly/counter';
import type { Engine } from '../assembly/engine';
import { referenceOf } from '../assembly/prompts';
import type { AssembledCase } from '../case/case';
import { PROMPT_LAYERS, type Prompt, type PromptLayer } from '../case/prompt';
import { compareUnder, type Compared } from '../comparison/compare';
import { versionText, type LayerTexts } from '../comparison/next-version';
import type { FactFinder } from '../diagnosis/facts';

/** A version, or else the case's own prompt, and the layers that the user has rewritten. */
export interface Draft {
  version?: string;
  layers: LayerTexts;
}

export interface DraftView {
  /** Without the user's changes. */
  base: Prompt;
  reference?: string;
  /** Of each layer as it is written, before its variables are filled in. */
  tokens: Record<PromptLayer, number>;
}

export interface SideBySide extends Compared {
  diffs: { layer: PromptLayer; parts: { value: string; added?: boolean; removed?: boolean }[] }[];
}

/** Texts with nothing in common take long to align, and read best one after the other. */
const MAX_EDITS = 2000;

/** A word goes with the space after it, so that shared spaces do not shred a rewritten sentence. Chinese and Japanese have none. */
const WORDS = /(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+)\s*/gu;

function wordDiff(before: string, after: string): SideBySide['diffs'][number]['parts'] {
  const comparator = (one: string, other: string): boolean => one.trimEnd() === other.trimEnd();
  const parts = diffArrays(before.match(WORDS) ?? [], after.match(WORDS) ?? [], {
    comparator,
    maxEditLength: MAX_EDITS,
  });
  return (
    parts?.map(({ value, added, removed }) => ({ value: value.join(''), added, removed })) ?? [
      { value: before, removed: true },
      { value: after, added: true },
    ]
  );
}

/** An unchanged version stays a reference, so that its runs name it. */
function promptOf(subject: AssembledCase, { version, layers }: Draft, { prompts }: Engine): AssembledCase['prompt'] {
  if (Object.keys(layers).length === 0) return version ?? subject.prompt;
  const { prompt } = prompts.resolve(version ?? subject.prompt);
  return { ...prompt, layers: { ...prompt.layers, ...layers } };
}

export function draftView(subject: AssembledCase, { version, layers }: Draft, engine: Engine): DraftView {
  const { prompt: base, reference } = engine.prompts.resolve(version ?? subject.prompt);
  const counts = PROMPT_LAYERS.map((layer) => [
    layer,
    tokenizerFor(subject.model, engine).count(layers[layer] ?? base.layers[layer] ?? ''),
  ]);
  return { base, reference, tokens: Object.fromEntries(counts) };
}

export function sideBySide(
  subject: AssembledCase,
  drafts: Record<'a' | 'b', Draft>,
  engine: Engine,
  finder: FactFinder,
): SideBySide {
  const prompts = { a: promptOf(subject, drafts.a, engine), b: promptOf(subject, drafts.b, engine) };
  const { a, b, comparison } = compareUnder(subject, prompts, engine, finder);
  const diffs = comparison.changed_layers.map((layer) => {
    const [before = '', after = ''] = [prompts.a, prompts.b].map((side) =>
      engine.prompts.resolve(side).prompt.layers[layer]?.trim(),
    );
    const parts = wordDiff(before, after);
    return { layer, parts };
  });
  return { a: { plan: a.plan, prompt: a.prompt }, b: { plan: b.plan, prompt: b.prompt }, comparison, diffs };
}

export function draftFile(
  subject: AssembledCase,
  draft: Draft,
  about: Parameters<typeof versionText>[2],
  engine: Engine,
): string {
  const { prompt, reference } = engine.prompts.resolve(draft.version ?? subject.prompt);
  const text = engine.prompts.files.find((file) => referenceOf(file) === reference)?.text;
  return versionText({ text, prompt }, draft.layers, about);
}
