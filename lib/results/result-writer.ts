import { ENCODINGS, type Encoding } from '../case/codes';
import { InputError } from '../case/input-error';
import { parseJson, type Json } from '../case/json';
import { losslessJson } from '../case/json-spelling';
import type { ResultReport } from '../case/plan';
import { BoundedCache } from '../tokenizer/bounded-cache';
import { compactSchema, inferSchema } from './compact-schema';
import { encoderOf } from './encodings';
import { rowsOf } from './rows';

export interface ResultSource {
  /** JSON or plain text. */
  text: string;
  schema?: Record<string, unknown>;
  /** A line to go above it. */
  heading?: string;
}

export interface WrittenResult extends Omit<ResultReport, 'id' | 'tool'> {
  text: string;
  /** Not even its first row is within the limit. */
  isOver: boolean;
}

const CACHE_CHARS = 8_000_000;

function dataIn(text: string): Json | undefined {
  try {
    return /^\s*[{[]/.test(text) ? parseJson(text) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Writes tool results in an encoding, cut to whole rows. */
export class ResultWriter {
  private readonly written = new BoundedCache<WrittenResult>(CACHE_CHARS);
  private readonly costs = new BoundedCache<Record<Encoding, number>>(CACHE_CHARS);

  /** `count` gives a result's tokens as it will be sent. */
  constructor(readonly count: (text: string) => number) {}

  write(source: ResultSource, encoding: Encoding | undefined, maxTokens = Infinity): WrittenResult {
    const key = `${JSON.stringify([source.schema, source.heading])}${source.text}`;
    const setting = `${encoding} ${maxTokens} ${key}`;
    return this.written.get(setting) ?? this.written.set(setting, this.compose(source, key, encoding, maxTokens));
  }

  private compose(
    { text, schema, heading }: ResultSource,
    key: string,
    encoding: Encoding | undefined,
    maxTokens: number,
  ): WrittenResult {
    const data = dataIn(text);
    let schemaText: string | undefined;
    const schemaOf = (): string => (schemaText ??= compactSchema(schema ?? inferSchema([data!])));
    const encoded = encoderOf(data ?? null, schemaOf);
    const headed = (body: string): string => (heading ? `${heading}\n${body}` : body);
    const costOf = (as: Encoding): [Encoding, number] => [as, this.count(headed(encoded(as)))];
    const report =
      data === undefined
        ? {}
        : {
            encoding,
            costs:
              this.costs.get(key) ??
              this.costs.set(key, Object.fromEntries(ENCODINGS.map(costOf)) as Record<Encoding, number>),
            schema_inferred: schema === undefined,
          };

    const lines = data === undefined ? text.trimEnd().split('\n') : [];
    const dataRows = data === undefined ? undefined : rowsOf(data);
    const rows = dataRows?.count ?? lines.length;
    const whole = headed(data !== undefined && encoding ? encoded(encoding) : text);
    if (maxTokens === Infinity || this.count(whole) <= maxTokens)
      return { ...report, text: whole, rows, omitted: 0, isOver: false };

    const firstRows = (count: number): string => {
      const kept = dataRows?.first(count);
      const body =
        kept === undefined
          ? lines.slice(0, count).join('\n')
          : encoding
            ? encoderOf(kept, schemaOf)(encoding)
            : losslessJson(kept);
      return headed(`${body}\n(${rows} rows, ${rows - count} omitted)`);
    };
    // Every row takes a token. Each count that is taken was tried, so the result is within the limit even if more rows count fewer.
    let [fitting, tooMany] = [0, Math.min(rows, maxTokens + 1)];
    while (tooMany - fitting > 1) {
      const middle = (fitting + tooMany) >>> 1;
      if (this.count(firstRows(middle)) <= maxTokens) fitting = middle;
      else tooMany = middle;
    }
    if (fitting === 0) return { ...report, text: whole, rows, omitted: 0, isOver: true };
    return { ...report, text: firstRows(fitting), rows, omitted: rows - fitting, isOver: false };
  }
}
