import { stemmer } from 'stemmer';
import { BoundedCache } from '../tokenizer/bounded-cache';
import { KOREAN_ENDING, STOP_WORDS } from './stop-words';

/** How much of each term a text holds. */
export type Terms = ReadonlyMap<string, number>;

/** Scripts that are written without spaces, in which words cannot be told apart without a dictionary. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD = new RegExp(
  String.raw`(\p{sc=Hangul}+)|([${UNSPACED}]+)|\p{N}+|(?:(?![\p{sc=Hangul}${UNSPACED}])[\p{L}\p{M}])+`,
  'gu',
);
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
/** One Han character often is a word, and as often a part of an unrelated one. */
const LONE_CHARACTER_WEIGHT = 0.3;

const OPENING_WEIGHT = 0.5;

type Weighted = [term: string, weight: number][];

const words = new BoundedCache<Weighted>(1_000_000);
const texts = new BoundedCache<Terms>(4_000_000);

/** Overlapping pairs match compounds and inflected forms with no dictionary. */
function pairsOf(word: string): Weighted {
  const characters = [...word];
  if (characters.length === 1) return [[word, 1]];
  return characters.slice(1).map((character, index) => [characters[index] + character, 1]);
}

function koreanTerms(word: string): Weighted {
  const stem = word.replace(KOREAN_ENDING, '');
  if (STOP_WORDS.has(word) || STOP_WORDS.has(stem)) return [];
  // What looks like a particle may be a noun's second syllable, as in 한도 and 휴가.
  const whole = stem.length === 1 && word.length === 2 ? word : stem;
  // A verb keeps little more than its first syllable through its forms.
  return [...pairsOf(whole), [`${word[0]}-`, OPENING_WEIGHT]];
}

function unspacedTerms(run: string): Weighted {
  const lone = (run.match(/\p{sc=Han}/gu) ?? []).map((character): Weighted[0] => [character, LONE_CHARACTER_WEIGHT]);
  // Hiragana alone is mostly grammar.
  return [...pairsOf(run).filter(([pair]) => !/^\p{sc=Hiragana}+$/u.test(pair)), ...lone];
}

function termsOfWord([word, korean, unspaced]: RegExpMatchArray): Weighted {
  if (korean) return koreanTerms(word);
  if (unspaced) return unspacedTerms(word);
  if (STOP_WORDS.has(word)) return [];
  // The opening catches relatives that the stemmer misses, and those of other languages.
  const opening: Weighted = /^\p{L}{5}/u.test(word) ? [[`${word.slice(0, 4)}-`, OPENING_WEIGHT]] : [];
  return [[stemmer(word), 1], ...opening];
}

/** The terms by which a text is matched, in any language. `getUser` and `get_user` are two words. */
export function termsOf(text: string): Terms {
  const known = texts.get(text);
  if (known) return known;
  const terms = new Map<string, number>();
  for (const match of text.normalize('NFKC').replace(CAMEL_HUMP, ' ').toLowerCase().matchAll(WORD)) {
    for (const [term, weight] of words.get(match[0]) ?? words.set(match[0], termsOfWord(match)))
      terms.set(term, (terms.get(term) ?? 0) + weight);
  }
  return texts.set(text, terms);
}

/** Each two neighbouring words, cut to their openings so that inflection does not matter. */
export function phrasesOf(text: string): Set<string> {
  const written =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const openings = written.map((word) => word.slice(0, /\p{sc=Hangul}/u.test(word) ? 2 : 5));
  return new Set(openings.slice(1).map((word, index) => `${openings[index]} ${word}`));
}

/** The words of a text that hold one of some terms outright, and not just by their opening or one character. */
export function sharedWords(text: string, terms: Terms): string[] {
  const written = new Set(text.match(/[\p{L}\p{N}]+/gu));
  return [...written].filter((word) =>
    [...termsOf(word)].some(([term, weight]) => weight >= 1 && !term.endsWith('-') && terms.has(term)),
  );
}
