import { isByDesign, isSent, type Layer } from '@/lib/case/plan';
import type { PromptTokens, Span } from '@/lib/chat/prompt-tokens';
import type { BlockView } from '@/lib/worker/block-views';
import { breakIntoRows, type TokenMode, type TokenRange } from '../token-text/rows';

/** A block's tokens with the framing around them, or framing that belongs to no block. */
export interface Section extends TokenRange {
  block?: string;
  layer: Layer;
  /** Those that count against the layer. */
  ownTokens: number;
}

export type PromptRow =
  | ({ kind: 'tokens'; section: Section } & TokenRange)
  | { kind: 'excluded'; block: BlockView }
  | { kind: 'more'; count: number };

/** More excluded blocks in one place than this would bury the prompt, as would those that were simply not wanted. */
const MAX_EXCLUDED_IN_A_ROW = 3;

function sectionsOf({ spans, text }: PromptTokens): Section[] {
  const sections: Section[] = [];
  for (const { block, layer, start, end, tokenStart, tokenEnd } of spans) {
    if (tokenEnd === tokenStart) continue;
    const last = sections.at(-1);
    const isSeparator = block === undefined && end - start <= 2 && text.slice(start, end).trim() === '';
    const section =
      last && (last.block === block || isSeparator)
        ? last
        : { block, layer, start: tokenStart, end: tokenEnd, ownTokens: 0 };
    if (section !== last) sections.push(section);
    section.end = tokenEnd;
    if (layer !== 'template') section.layer = layer;
    if (layer !== 'template' || section.block === undefined) section.ownTokens += tokenEnd - tokenStart;
  }
  return sections;
}

export function spanAt(spans: Span[], token: number): Span | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (spans[middle]!.tokenEnd <= token) low = middle + 1;
    else high = middle;
  }
  return spans[low];
}

export function tokenRows(prompt: PromptTokens, widthPx: number, mode: TokenMode): PromptRow[] {
  const rows: PromptRow[] = [];
  for (const section of sectionsOf(prompt))
    for (const { start, end } of breakIntoRows(prompt, section, widthPx, mode))
      rows.push({ kind: 'tokens', section, start, end });
  return rows;
}

/** Puts excluded blocks between the sections where they would have been. Those in `pinned` are never folded away. */
export function withExcluded(rows: PromptRow[], blocks: BlockView[], pinned: Set<string | undefined>): PromptRow[] {
  const waiting = blocks.filter(({ decision }) => decision && !isSent(decision)).reverse();
  if (waiting.length === 0) return rows;
  const merged: PromptRow[] = [];
  const flush = (upToToken: number): void => {
    let [shown, folded] = [0, 0];
    while (waiting.length > 0 && waiting.at(-1)!.atToken <= upToToken) {
      const block = waiting.pop()!;
      const isRoutine = isByDesign(block.decision!) || block.decision!.outcome === 'summarized';
      if (pinned.has(block.id) || (!isRoutine && shown++ < MAX_EXCLUDED_IN_A_ROW))
        merged.push({ kind: 'excluded', block });
      else folded++;
    }
    if (folded > 0) merged.push({ kind: 'more', count: folded });
  };
  for (const row of rows) {
    if (row.kind === 'tokens' && row.start === row.section.start) flush(row.start);
    merged.push(row);
  }
  flush(Infinity);
  return merged;
}

export const holds = (row: PromptRow, token: number): boolean =>
  row.kind === 'tokens' && token >= row.start && token < row.end;
