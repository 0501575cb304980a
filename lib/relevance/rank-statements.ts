import { byScore, scoresOf, type Query } from './rank';
import type { Range } from './sentences';
import { sharedWords } from './terms';

/** A sentence of a passage, with any exceptions to it. */
export interface Statement {
  range: Range;
  text: string;
  phrases: ReadonlySet<string>;
  tokens: number;
}

/** Within a passage, repeating a word adds little. */
const SATURATION = 0.7;
const PER_PHRASE = 0.25;
/** An answer often stands next to the sentence that names its subject, above all behind a pronoun. */
const FROM_PREVIOUS = 0.2;
const FROM_PREVIOUS_BY_PRONOUN = 0.5;
const FROM_NEXT = 0.05;
const PRONOUN = /^(?:(?:It|Its|They|Their|This|These|He|She|His|Her)\b|[그이][는가의를들것후에]? )/;
/** The first sentence says what a passage is about. */
const LEAD = 0.2;
const FLOOR = 0.05;
const WITH_ANSWER_SHAPE = 2;

/** The positions of a passage's statements, the likeliest to hold the answer first. */
export function rankStatements(statements: Statement[], query: Query): number[] {
  const texts = statements.map(({ text }) => text);
  const own = scoresOf(query, texts, SATURATION).map((score, index) => {
    const { phrases } = statements[index]!;
    return score + PER_PHRASE * query.phrases.filter((phrase) => phrases.has(phrase)).length;
  });
  const best = own.reduce((most, score) => Math.max(most, score), 0) || 1;
  // “Since when?” has no word of its own to match, so what an answer looks like is the best clue.
  const isBare = !!query.answer && !texts.some((text) => sharedWords(text, query.own).length > 0);
  return byScore(
    texts.map((text, index) => {
      const inherited = (PRONOUN.test(text) ? FROM_PREVIOUS_BY_PRONOUN : FROM_PREVIOUS) * (own[index - 1] ?? 0);
      const matched = (own[index]! + inherited + FROM_NEXT * (own[index + 1] ?? 0)) / best;
      const score = matched + FLOOR + (index === 0 ? LEAD : 0);
      return query.answer?.test(text) ? (score + (isBare ? 1 : 0)) * WITH_ANSWER_SHAPE : score;
    }),
  );
}
