import { distance } from 'fastest-levenshtein';
import { byScore, queryOf, scoresOf } from '../relevance/rank';
import { statementsOf } from '../relevance/sentences';
import { plainSpelling } from './facts';

const MIN_LIKENESS = 0.6;
const MAX_MATCHES = 3;
const MAX_SENTENCES = 12;
const MAX_WORDS = 120;
/** A date takes three words in some spellings and one in others. */
const MIN_SPAN_WORDS = 3;

function closest(fact: string, texts: string[], count: number): string[] {
  // Dates and amounts are also looked for as they are spelled plainly.
  const scores = scoresOf(queryOf(`${fact} ${plainSpelling(fact)}`), texts);
  const hasDigit = /\d/.test(fact);
  return byScore(scores.map((score, index) => score + (hasDigit && /\d/.test(texts[index]!) ? 0.01 : 0)))
    .slice(0, count)
    .map((index) => texts[index]!);
}

/** Words in some texts that come close to a fact: a slip of the keyboard, or another date or amount. */
export function nearMatches(fact: string, texts: string[]): string[] {
  const wanted = plainSpelling(fact);
  const longest = Math.max(MIN_SPAN_WORDS, fact.split(/\s+/).length + 1);
  const sentences = closest(fact, texts, MAX_MATCHES).flatMap((text) =>
    statementsOf(text).map((range) => text.slice(...range)),
  );
  const best = closest(fact, sentences, MAX_SENTENCES).map((sentence) => {
    const words = sentence.split(/\s+/).slice(0, MAX_WORDS);
    let match = { text: '', likeness: 0 };
    words.forEach((_, start) => {
      for (let end = start + 1; end <= Math.min(words.length, start + longest); end++) {
        const text = words
          .slice(start, end)
          .join(' ')
          .replace(/^\p{P}+|\p{P}+$/gu, '');
        // A particle after it is no difference.
        const spelled = plainSpelling(text.slice(0, 200));
        const cut = spelled.replace(/(?<=[\d원])[가-힣]{1,3}$/, '');
        const likeness = Math.max(
          ...[spelled, cut].map((form) => 1 - distance(wanted, form) / Math.max(wanted.length, form.length)),
        );
        if (likeness > match.likeness) match = { text, likeness };
      }
    });
    return match;
  });
  const alike = best.filter(({ likeness }) => likeness >= MIN_LIKENESS).sort((a, b) => b.likeness - a.likeness);
  return [...new Set(alike.map(({ text }) => text))].slice(0, MAX_MATCHES);
}
