import { BoundedCache } from '../tokenizer/bounded-cache';
import type { Tokenizer } from '../tokenizer/tokenizer';
import type { Query } from './rank';
import { rankStatements, type Statement } from './rank-statements';
import { statementsOf, type Range } from './sentences';
import { phrasesOf } from './terms';

export interface Extract {
  text: string;
  tokens: number;
  /** The parts of the original that it holds. */
  kept: Range[];
  /** Whether the most relevant sentence is among them. */
  holdsBest: boolean;
}

/** Compresses texts by keeping their most relevant sentences, whole and in their order. */
export class Extractor {
  private readonly statements = new BoundedCache<Statement[]>(4_000_000);

  constructor(private readonly tokenizer: Tokenizer) {}

  /** To a share of its tokens, or to its most relevant sentence if that is longer. Undefined when nothing would go. */
  toShare(text: string, query: Query, share: number): Extract | undefined {
    const statements = this.statementsIn(text);
    if (statements.length < 2) return undefined;
    const ranked = rankStatements(statements, query);
    const best = this.joined(text, statements, [ranked[0]!], true);
    const maxTokens = Math.floor(this.tokenizer.count(text) * share);
    return best.tokens >= maxTokens ? best : this.fill(text, statements, ranked, maxTokens);
  }

  /** Undefined when no sentence fits. */
  toTokens(text: string, query: Query, maxTokens: number): Extract | undefined {
    const statements = this.statementsIn(text);
    if (!statements.some(({ tokens }) => tokens <= maxTokens)) return undefined;
    return this.fill(text, statements, rankStatements(statements, query), maxTokens);
  }

  private fill(text: string, statements: Statement[], ranked: number[], maxTokens: number): Extract | undefined {
    const chosen: number[] = [];
    let left = maxTokens;
    for (const index of ranked) {
      if (statements[index]!.tokens > left) continue;
      chosen.push(index);
      left -= statements[index]!.tokens;
    }
    // Counts do not add up across joins, so the whole is counted, and the least relevant goes until it fits.
    while (chosen.length > 0) {
      const extract = this.joined(
        text,
        statements,
        chosen.toSorted((a, b) => a - b),
        chosen[0] === ranked[0],
      );
      if (extract.tokens <= maxTokens) return extract;
      for (let excess = extract.tokens - maxTokens; excess > 0 && chosen.length > 0;)
        excess -= statements[chosen.pop()!]!.tokens;
    }
    return undefined;
  }

  private statementsIn(text: string): Statement[] {
    return (
      this.statements.get(text) ??
      this.statements.set(
        text,
        statementsOf(text).map((range) => {
          const written = text.slice(...range);
          const spaced = text[range[0] - 1] === ' ' ? ` ${written}` : written;
          return { range, text: written, phrases: phrasesOf(written), tokens: this.tokenizer.count(spaced) };
        }),
      )
    );
  }

  private joined(source: string, statements: Statement[], chosen: number[], holdsBest: boolean): Extract {
    const kept: Range[] = [];
    let text = '';
    chosen.forEach((index, position) => {
      const [start, end] = statements[index]!.range;
      const last = kept.at(-1);
      if (last && chosen[position - 1] === index - 1) {
        text += source.slice(last[1], end);
        last[1] = end;
        return;
      }
      const gap = last ? source.slice(last[1], start) : '';
      text += (gap.includes('\n') ? '\n' : /^\s|\s$/.test(gap) ? ' ' : '') + source.slice(start, end);
      kept.push([start, end]);
    });
    return { text, tokens: this.tokenizer.count(text), kept, holdsBest };
  }
}
