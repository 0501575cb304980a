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

export const TokenRow = memo(function TokenRow({
  tokens,
  start,
  end,
  mode,
  layerAt,
  chosen,
  found,
}: TokenRowProps): ReactNode {
  return (
    <span className="font-mono leading-6 whitespace-pre [unicode-bidi:bidi-override]">
      {cellsOf(tokens, { start, end }, mode).map((cell) => {
        const text = tokens.text.slice(offsetOf(tokens, cell.start), offsetOf(tokens, cell.end));
        return (
          <span
            key={cell.start}
            className="token"
            style={layerAt && layerTint(layerAt(cell.start))}
            data-token={cell.start}
            data-id={mode === 'ids' || undefined}
            data-marker={tokens.markers?.get(text.trim()) === tokens.ids[cell.start] || undefined}
            data-split={cell.end - cell.start > 1 || undefined}
            data-chosen={overlaps(cell, chosen === undefined ? undefined : { start: chosen, end: chosen + 1 })}
            data-found={overlaps(cell, found)}
          >
            {mode === 'ids' ? tokens.ids[cell.start] : withVisibleSpace(text)}
          </span>
        );
      })}
    </span>
  );
});
