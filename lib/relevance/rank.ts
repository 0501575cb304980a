// BM25. A case's collection may differ at every keystroke, so it has no index, and its texts' terms are cached.
import { phrasesOf, termsOf, type Terms } from './terms';

export interface Query {
  /** The weight of each term. */
  terms: Terms;
  /** Those of the question alone, without the turns before it. */
  own: Terms;
  phrases: string[];
  /** What an answer looks like, when the question asks for a date or an amount. */
  answer?: RegExp;
}

const ANSWER_SHAPES: [question: RegExp, answer: RegExp][] = [
  [
    /\bwhen\b.{0,200}\?|\b(?:what|which) (?:year|date|day|time)|언제|[연년]도|날짜|며칠|몇 ?[년월시]|[何什]么?时|何時|哪[年天]|いつ/i,
    /\b(?:1\d|20)\d\d(?!\d)|\d ?[년월일시年月日時]|\d:\d\d|centur|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* \d/,
  ],
  [
    /\bhow (?:many|much|long|old|far|often)|percent|몇|얼마|多少|多久|几|いくら|いくつ|何[日人回円]/i,
    /\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|half)\b/i,
  ],
];

const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;
/** A follow-up such as "Since when?" names its subject only in the turns before it. Newest first. */
const EARLIER_WEIGHTS = [0.4, 0.25, 0.15];

export function queryOf(question: string, earlierQuestions: string[] = []): Query {
  const query = new Map<string, number>();
  const weights = [1, ...EARLIER_WEIGHTS];
  [question, ...earlierQuestions.slice(-EARLIER_WEIGHTS.length).reverse()].forEach((text, age) => {
    for (const [term, amount] of termsOf(text))
      query.set(term, Math.max(query.get(term) ?? 0, Math.min(1, amount) * weights[age]!));
  });
  return {
    terms: query,
    own: termsOf(question),
    phrases: [...phrasesOf(question)],
    answer: ANSWER_SHAPES.find(([asks]) => asks.test(question.normalize('NFC')))?.[1],
  };
}

/** Calls `visit` for the terms that both hold, walking the smaller. */
function forShared(query: Terms, terms: Terms, visit: (term: string) => void): void {
  const [smaller, larger] = query.size < terms.size ? [query, terms] : [terms, query];
  for (const term of smaller.keys()) if (larger.has(term)) visit(term);
}

/** `holdersOf` lists the texts that hold each term of a query. */
function scored(query: Terms, all: Terms[], holdersOf: Map<string, number[]>, saturation: number): number[] {
  const meanSize = all.reduce((sum, terms) => sum + terms.size, 0) / all.length || 1;
  const scores = all.map(() => 0);
  for (const [term, weight] of query) {
    const holders = holdersOf.get(term) ?? [];
    const rarity = Math.log(1 + (all.length - holders.length + 0.5) / (holders.length + 0.5));
    for (const index of holders) {
      const damping = saturation * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * all[index]!.size) / meanSize);
      const amount = all[index]!.get(term)!;
      scores[index]! += (weight * rarity * amount * (saturation + 1)) / (amount + damping);
    }
  }
  // Runtimes differ in the last bits of a logarithm, and a plan must be the same in all of them.
  return scores.map((score) => Math.round(score * 1e6) / 1e6);
}

function holdersIn(all: Terms[], wanted?: Terms): Map<string, number[]> {
  const holders = new Map<string, number[]>();
  all.forEach((terms, index) =>
    forShared(wanted ?? terms, terms, (term) => (holders.get(term) ?? holders.set(term, []).get(term)!).push(index)),
  );
  return holders;
}

/** Each text's relevance to the query, 0 when they share nothing. */
export function scoresOf({ terms: query }: Query, texts: string[], saturation = SATURATION): number[] {
  const all = texts.map(termsOf);
  return scored(query, all, holdersIn(all, query), saturation);
}

/** The same, for many queries over one collection. */
export function indexed(texts: string[]): (query: Query) => number[] {
  const all = texts.map(termsOf);
  const holders = holdersIn(all);
  return ({ terms }) => scored(terms, all, holders, SATURATION);
}

/** The positions of the scores, best first; equals stay as listed. */
export const byScore = (scores: number[]): number[] =>
  scores.map((_, index) => index).sort((a, b) => scores[b]! - scores[a]! || a - b);
