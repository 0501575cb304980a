import { diffArrays } from 'diff';
import type { Compared, ComparedSide, WrittenPart } from './compare';
import type { Pair } from './sides';

export interface LayerDiff {
  layer: WrittenPart;
  parts: { value: string; added?: boolean; removed?: boolean }[];
}

/** Texts with nothing in common take long to align, and read best one after the other. */
const MAX_EDITS = 2000;

/** A word goes with the space after it, so that shared spaces do not shred a rewritten sentence. Chinese and Japanese have none. */
const WORDS = /(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+)\s*/gu;

function wordDiff(before: string, after: string): LayerDiff['parts'] {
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

export function layerDiffs({
  a,
  b,
  comparison,
}: Pair<Pick<ComparedSide, 'texts'>> & Pick<Compared, 'comparison'>): LayerDiff[] {
  return comparison.changed_layers.map((layer) => ({
    layer,
    parts: wordDiff(a.texts[layer] ?? '', b.texts[layer] ?? ''),
  }));
}
