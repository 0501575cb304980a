import { isoDates } from '../case/dates';
import type { Range } from '../relevance/sentences';
import { BoundedCache } from '../tokenizer/bounded-cache';

const KOREAN_UNITS: Record<string, number> = { 천: 1e3, 만: 1e4, 천만: 1e7, 억: 1e8 };
const KOREAN_AMOUNT = /(?<!\d)(?:\d+(?:\.\d+)?\s*(?:천만|천|만|억)\s*)+/g;
const AROUND_CHARS = 120;

/** A fact where it stands in a text, with the rest of its sentence. */
export interface Excerpt {
  before: string;
  match: string;
  after: string;
}

function koreanAmount(written: string): string {
  const terms = [...written.matchAll(/([\d.]+)\s*(천만|천|만|억)/g)];
  return String(Math.round(terms.reduce((sum, [, digits, unit]) => sum + Number(digits) * KOREAN_UNITS[unit!]!, 0)));
}

/** Without spacing, letter case, Unicode form, or the spelling of dates and amounts. */
export function plainSpelling(text: string): string {
  return (
    isoDates(text.normalize('NFKC').toLowerCase())
      .replace(/(?<=\d),(?=\d{3}(?!\d))/g, '')
      .replace(KOREAN_AMOUNT, koreanAmount)
      // Two numbers must not run together.
      .replace(/(?<=\d)\s+(?=\d)/g, '|')
      .replace(/\s+/g, '')
  );
}

function contains(spelled: string, fact: string): boolean {
  const isDigit = (character: string | undefined): boolean =>
    character !== undefined && character >= '0' && character <= '9';
  for (let at = spelled.indexOf(fact); at >= 0 && fact; at = spelled.indexOf(fact, at + 1)) {
    const isInsideNumber =
      (isDigit(fact[0]) && isDigit(spelled[at - 1])) || (isDigit(fact.at(-1)) && isDigit(spelled[at + fact.length]));
    if (!isInsideNumber) return true;
  }
  return false;
}

/** Finds facts in texts, remembering each text's plain spelling between edits. */
export class FactFinder {
  private readonly spelled = new BoundedCache<string>(8_000_000);
  private readonly ranges = new BoundedCache<[Range | undefined]>(2_000_000);

  has(text: string, spellings: string[]): boolean {
    return spellings.some((fact) => contains(this.plain(text), this.plain(fact)));
  }

  private plain(text: string): string {
    return this.spelled.get(text) ?? this.spelled.set(text, plainSpelling(text));
  }

  /** The fewest words of a text that hold the fact, and the sentence that they are in. */
  private locate(text: string, spellings: string[]): { sentence: Range; match: Range } | undefined {
    const holds = (part: string): boolean =>
      spellings.some((fact) => contains(plainSpelling(part), plainSpelling(fact)));
    const sentences = [...text.matchAll(/(?:[^\n.?!。]|(?<=\d)\.|[.?!。](?!\s))+[.?!。]?/g)];
    const found = sentences.find(([sentence]) => this.has(sentence, spellings));
    if (!found) return undefined;
    const starts = [...found[0].matchAll(/\S+/g)].map(({ index }) => found.index + index);
    const end = found.index + found[0].length;
    // Halving, because one line of JSON can be very long.
    const lastThat = (count: number, test: (step: number) => boolean): number => {
      let [low, high] = [0, count];
      while (high - low > 1) {
        const middle = (low + high) >>> 1;
        if (test(middle)) low = middle;
        else high = middle;
      }
      return low;
    };
    const ends = [end, ...starts.slice(1).reverse()];
    const to = ends[lastThat(ends.length, (step) => holds(text.slice(starts[0], ends[step])))]!;
    const from = starts[lastThat(starts.length, (step) => holds(text.slice(starts[step], to)))]!;
    return { sentence: [starts[0]!, end], match: [from, from + text.slice(from, to).trimEnd().length] };
  }

  rangeIn(text: string, spellings: string[]): Range | undefined {
    const key = `${spellings.join('\0')}\0${text}`;
    return (this.ranges.get(key) ?? this.ranges.set(key, [this.locate(text, spellings)?.match]))[0];
  }

  excerpt(text: string, spellings: string[]): Excerpt | undefined {
    const { sentence, match } = this.locate(text, spellings) ?? {};
    if (!sentence || !match || match[1] - match[0] > AROUND_CHARS) return undefined;
    return {
      before: text.slice(Math.max(sentence[0], match[0] - AROUND_CHARS), match[0]).toWellFormed(),
      match: text.slice(...match),
      after: text.slice(match[1], Math.min(sentence[1], match[1] + AROUND_CHARS)).toWellFormed(),
    };
  }
}
