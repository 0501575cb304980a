import { memo, type ReactNode } from 'react';
import type { Layer } from '@/lib/case/plan';
import type { SpelledTokens } from '@/lib/tokenizer/spell';
import { layerTint } from '../ui/layer';
import { cellsOf, offsetOf, type TokenMode, type TokenRange } from './rows';

export const ROW_PX = 24;

/** Spaces, controls, and the marks that would reorder or hide text. A joiner inside an emoji is left to do its work. */
const INVISIBLE = /((?:[\p{White_Space}\p{Cc}]|(?<!\p{Emoji}|\ufe0f)\p{Cf})+)/u;
const PICTURES: Record<string, string> = { ' ': '·', '\n': '↵', '\t': '→', '\r': '␍', '\u00a0': '⍽', '\u3000': '□' };

export function withVisibleSpace(text: string): ReactNode {
  const parts = text.split(INVISIBLE);
  if (parts.length === 1) return text;
  return parts.map((part, index) =>
    index % 2 === 0 ? part : <i key={index}>{[...part].map((character) => PICTURES[character] ?? '◌').join('')}</i>,
  );
}

interface TokenRowProps extends TokenRange {
  tokens: SpelledTokens;
  mode: TokenMode;
  layerAt?(token: number): Layer | undefined;
  chosen?: number;
  found?: TokenRange;
}

const overlaps = (a: TokenRange, b: TokenRange | undefined): true | undefined =>
  (b && a.start < b.end && b.start < a.end) || undefined;

interface Cell {
  text: string;
  /** Its first token, counted from the row's. */
  at: number;
  /** When it is not the row's. Tokens with no style of their own share one, which makes scrolling cheaper. */
  layer?: Layer;
  isMarker?: boolean;
  isSplit?: boolean;
  isChosen?: boolean;
  isFound?: boolean;
}

function looksAlike(a: Cell, b: Cell): boolean {
  for (const key in a) if (a[key as keyof Cell] !== b[key as keyof Cell]) return false;
  return true;
}

/** An edit moves every token after it and changes few, so a row is drawn again only when it would look otherwise. */
const Cells = memo(
  function Cells({ cells, mode }: { cells: Cell[]; mode: TokenMode }): ReactNode {
    return cells.map(({ text, at, layer, isMarker, isSplit, isChosen, isFound }) => (
      <span
        key={at}
        className="token"
        style={layer && layerTint(layer)}
        data-token={at}
        data-id={mode === 'ids' || undefined}
        data-marker={isMarker}
        data-split={isSplit}
        data-chosen={isChosen}
        data-found={isFound}
      >
        {mode === 'ids' ? text : withVisibleSpace(text)}
      </span>
    ));
  },
  (before, after) =>
    before.mode === after.mode &&
    before.cells.length === after.cells.length &&
    before.cells.every((cell, index) => looksAlike(cell, after.cells[index]!)),
);

export const TokenRow = memo(function TokenRow({
  tokens,
  start,
  end,
  mode,
  layerAt,
  chosen,
  found,
}: TokenRowProps): ReactNode {
  const rowLayer = layerAt?.((start + end) >> 1);
  const cells = cellsOf(tokens, { start, end }, mode).map((cell): Cell => {
    const text = tokens.text.slice(offsetOf(tokens, cell.start), offsetOf(tokens, cell.end));
    const layer = layerAt?.(cell.start);
    return {
      text: mode === 'ids' ? String(tokens.ids[cell.start]) : text,
      at: cell.start - start,
      layer: layer === rowLayer ? undefined : layer,
      isMarker: tokens.markers?.get(text.trim()) === tokens.ids[cell.start] || undefined,
      isSplit: cell.end - cell.start > 1 || undefined,
      isChosen: overlaps(cell, chosen === undefined ? undefined : { start: chosen, end: chosen + 1 }),
      isFound: overlaps(cell, found),
    };
  });
  return (
    <span
      data-first-token={start}
      style={rowLayer && layerTint(rowLayer)}
      className="font-mono leading-6 whitespace-pre [unicode-bidi:bidi-override]"
    >
      <Cells cells={cells} mode={mode} />
    </span>
  );
});
