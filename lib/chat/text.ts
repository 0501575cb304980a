import type { Layer } from '../case/plan';

/** Where a piece of the prompt came from. */
export interface Source {
  layer: Layer;
  /** The block that it belongs to, or that it frames. */
  block?: string;
}

export interface Piece extends Source {
  text: string;
  /** It stands for an image, and is no part of its message's text. */
  isMedium?: boolean;
}

/** Text that later candidates build on, so that a meter may remember its count. */
export class Rope {
  /** Kept here, since a WeakMap of so many short-lived keys slows every collection. */
  measured?: { by: object; count: unknown } = undefined;

  constructor(readonly parts: SourcedText[]) {}
}

/** Text that knows its sources. A tree, so that adding a block copies nothing. */
export type SourcedText = Piece | Rope | SourcedText[];

export const piece = (text: string, { layer, block }: Source): Piece => ({ text, layer, block });
export const framing = (text: string, block?: string): Piece => ({ text, layer: 'template', block });

export function isPiece(text: SourcedText): text is Piece {
  return !Array.isArray(text) && !(text instanceof Rope);
}

/** The non-empty pieces in order. A loop, because a rope is as deep as it has blocks. */
export function piecesOf(text: SourcedText): Piece[] {
  const pieces: Piece[] = [];
  const pending = [text];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (isPiece(next)) {
      if (next.text) pieces.push(next);
      continue;
    }
    const parts = Array.isArray(next) ? next : next.parts;
    for (let index = parts.length - 1; index >= 0; index--) pending.push(parts[index]!);
  }
  return pieces;
}

export function plainText(text: SourcedText): string {
  if (isPiece(text)) return text.text;
  return piecesOf(text)
    .map((part) => part.text)
    .join('');
}

/** A list with one more item. */
export function appended(list: Rope | undefined, separator: Piece, item: SourcedText): Rope {
  return new Rope(list ? [list, separator, item] : [item]);
}

/** The text before a rope and after it. Null unless the rope stands in it exactly once, and in no other rope. */
export function around(rope: Rope, text: SourcedText): [before: Rope, after: Rope] | null {
  const sides = [new Rope([])];
  const walk = (part: SourcedText): void => {
    if (Array.isArray(part)) part.forEach(walk);
    else if (part === rope) sides.push(new Rope([]));
    else sides.at(-1)!.parts.push(part);
  };
  walk(text);
  return sides.length === 2 ? (sides as [Rope, Rope]) : null;
}
