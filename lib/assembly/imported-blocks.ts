// The blocks of an imported request: its tools and its messages, each long message cut at its evidence.
import type { ImportedCase } from '../case/case';
import type { RequestBlock } from '../chat/read-request';
import { segmentsAt, segmentsOf, type Segment } from '../chat/segments';
import { piecesOf, type Piece, type SourcedText } from '../chat/text';
import { BoundedCache } from '../tokenizer/bounded-cache';

export interface ImportedBlock extends RequestBlock, Segment {
  /** The whole message, or tool, that it is a part of. */
  whole: RequestBlock;
}

const found = new BoundedCache<Segment[]>(8_000_000);

/** The template looks inside an assistant's text, and at a user's that wraps a tool result, so those stay whole. */
export const canSplit = ({ path, label, text }: RequestBlock): boolean =>
  path[0] === 'messages' && label !== 'assistant' && !text.startsWith('<tool_response>');

export function importedBlocks(wholes: RequestBlock[], splits: ImportedCase['splits'] = {}): ImportedBlock[] {
  return wholes.flatMap((whole) => {
    const { id, text, layer } = whole;
    if (!canSplit(whole)) return { ...whole, start: 0, whole };
    const own = found.get(layer + text) ?? found.set(layer + text, segmentsOf(text, layer));
    const segments = splits[id] ? segmentsAt(text, splits[id], layer) : own;
    return segments.map((segment, index) => ({
      ...whole,
      ...segment,
      id: segments.length > 1 ? `${id}.${index + 1}` : id,
      text: text.slice(segment.start, segments[index + 1]?.start),
      whole,
    }));
  });
}

const asInJson = (text: string): string => JSON.stringify(text).slice(1, -1);

/** A model's own template may print a message trimmed, a part at a time, or as a JSON string. */
function shares(printed: Piece, parts: ImportedBlock[]): Piece[] {
  const spelled = (spell: (text: string) => string): Piece[] | undefined => {
    const texts = parts.map(({ text }) => spell(text));
    let start = -texts.join('').indexOf(printed.text);
    if (start > 0) return undefined;
    return parts.map(({ id, layer }, index) => {
      const [from, to] = [start, (start += texts[index]!.length)];
      return { block: id, layer, text: printed.text.slice(Math.max(0, from), Math.max(0, to)) };
    });
  };
  if (printed.text === parts[0]!.whole.text) return parts.map(({ id, layer, text }) => ({ block: id, layer, text }));
  const own = printed.isMedium ? undefined : (spelled(String) ?? spelled(asInJson));
  const holder = parts.find(({ layer }) => layer === printed.layer) ?? parts[0]!;
  return own ?? [{ block: holder.id, layer: holder.layer, text: printed.text }];
}

/** The same text, with each message's pieces given to its blocks. Its framing goes with the nearest of them. */
export function relabelled(text: SourcedText, blocks: ImportedBlock[]): Piece[] {
  const partsOf = new Map<string, ImportedBlock[]>();
  for (const block of blocks)
    (partsOf.get(block.whole.id) ?? partsOf.set(block.whole.id, []).get(block.whole.id)!).push(block);
  const written = new Set<string>();
  return piecesOf(text).flatMap((part) => {
    const parts = part.block === undefined ? undefined : partsOf.get(part.block);
    if (!parts || !canSplit(parts[0]!.whole)) return part;
    if (part.layer === 'template') return { ...part, block: parts.at(written.has(part.block!) ? -1 : 0)!.id };
    written.add(part.block!);
    return shares(part, parts);
  });
}
