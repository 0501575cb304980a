import { markerPattern } from '../tokenizer/qwen3-markers';

const LOOK_ALIKES: Record<string, string> = { '<': '‹', '[': '⟦' };

const disarm = (marker: string): string =>
  (LOOK_ALIKES[marker[0]!] ?? '·') +
  (marker[0] === '[' ? marker.slice(1).replace(']', '⟧') : marker.slice(1).replace('>', '›'));

export interface TextPart {
  text: string;
  /** Written by the prompt's author. */
  trusted: boolean;
  /** Stands for text that is yet to be chosen, and might finish a marker that is open before it. */
  isUnknown?: boolean;
}

/** Keeps users' text from becoming control tokens: `<|im_end|>` is sent as `‹|im_end|›`, which shows and is as long. */
export class Neutraliser {
  private readonly pattern: RegExp;
  private readonly markers: string[];
  private readonly openers: string[];

  constructor(markers: ReadonlyMap<string, number>) {
    this.pattern = markerPattern(markers, 'g');
    this.markers = [...markers.keys()];
    this.openers = [...new Set(this.markers.map((marker) => marker[0]!))];
  }

  private mayHoldMarker(text: string): boolean {
    return this.openers.some((opener) => text.includes(opener));
  }

  /** A marker left unfinished at the end is disarmed too, because whatever follows might finish it. */
  clean(text: string, onFound: (marker: string) => void): string {
    if (!this.mayHoldMarker(text)) return text;
    return this.closeEnd(
      text.replace(this.pattern, (marker) => (onFound(marker), disarm(marker))),
      onFound,
    );
  }

  private closeEnd(text: string, onFound: (marker: string) => void): string {
    const open = Math.max(-1, ...this.openers.map((opener) => text.lastIndexOf(opener)));
    const rest = text.slice(open);
    if (open < 0 || !this.markers.some((marker) => marker.startsWith(rest) && marker !== rest)) return text;
    onFound(rest);
    return text.slice(0, open) + disarm(rest);
  }

  /**
   * Cleans a filled template, where a marker can form across parts, as in `<{name}>`. Only a marker that lies wholly
   * inside one trusted part is left as it is.
   */
  cleanParts(parts: TextPart[], onFound: (marker: string, part: number) => void): string[] {
    const ends: number[] = [];
    for (const { text } of parts) ends.push((ends.at(-1) ?? 0) + text.length);
    const joined = parts.map(({ text }) => text).join('');
    if (!this.mayHoldMarker(joined)) return parts.map(({ text }) => text);
    let cleaned = joined.replace(this.pattern, (marker: string, _captured: string, offset: number) => {
      const first = ends.findIndex((end) => end > offset);
      if (parts[first]!.trusted && offset + marker.length <= ends[first]!) return marker;
      onFound(marker, parts[first]!.trusted ? first + 1 : first);
      return disarm(marker);
    });
    ends.forEach((end, index) => {
      if (parts[index]!.isUnknown)
        cleaned = this.closeEnd(cleaned.slice(0, end), (marker) => onFound(marker, index)) + cleaned.slice(end);
    });
    return ends.map((end, index) => cleaned.slice(ends[index - 1] ?? 0, end));
  }
}
