// The building blocks of the case and prompt schemas. They read values as people type them, and refuse only what is
// unclear.
import { distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { readMoment } from './dates';
import type { Params } from './codes';
import { InputError, type ErrorCode } from './input-error';
import { LIMITS } from './limits';
import { writtenAs } from './written-forms';

export function refuse(
  context: z.RefinementCtx,
  code: ErrorCode,
  params: Params = {},
  path: PropertyKey[] = [],
): never {
  context.addIssue({ code: 'custom', params: { code, params }, path });
  return z.NEVER;
}

/** As `String`, which throws on an object that has a key called `toString`. */
export function wordOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordOf).join();
  return isRecord(value) ? '{…}' : String(value);
}

const scalarAsText = (value: unknown): unknown =>
  typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;

export const text = writtenAs(z.union([z.string(), z.number(), z.boolean()]), z.preprocess(scalarAsText, z.string()));

/** Compared with others, so composed and decomposed Hangul must be the same name. */
export const name = text.transform((value, context) => value.normalize('NFC').trim() || refuse(context, 'empty_field'));

export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  // A lone value is a list of one, and a stray "-" line is no item.
  const list = z.preprocess((value) => [value].flat().filter((entry) => entry !== null), z.array(item));
  return writtenAs(z.union([z.array(item), item]), list);
}

const NUMBER = /^[+-]?(\d{1,3}([,_ ]\d{3})+|\d+)(\.\d+)?$/;

/** "4,096" is a number. */
export function readNumber(value: unknown): unknown {
  return typeof value === 'string' && NUMBER.test(value.trim()) ? Number(value.replace(/[,_ ]/g, '')) : value;
}

/** "32K" is 32,768. "4.000" is refused, because it is 4 in one country and 4,000 in another. */
export function readTokenCount(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const thousands = /^(\d+)\s*k$/i.exec(value.trim());
  if (thousands) return Number(thousands[1]) * 1024;
  return /\.\d{3}/.test(value) ? value : readNumber(value);
}

export const number = writtenAs(z.union([z.number(), z.string().regex(NUMBER)]), z.preprocess(readNumber, z.number()));
const wholeTokens = z.int().min(0).max(LIMITS.windowTokens);
export const tokenCount = writtenAs(
  z.union([wholeTokens, z.string().regex(/^\d[\d,_ ]*[kK]?$/)]),
  z.preprocess(readTokenCount, wholeTokens),
);

const FLAGS = new Map([
  ...['true', 'yes', 'y', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', 'off', '0'].map((word) => [word, false] as const),
]);
export const flag = writtenAs(
  z.union([z.boolean(), z.enum(['yes', 'no', 'on', 'off'])]),
  z.preprocess((value) => FLAGS.get(wordOf(value).toLowerCase()) ?? value, z.boolean()),
);

/** One of some words, in any letter case and with any separator. */
export function choice<const Word extends string>(
  words: readonly Word[],
  aliases: Record<string, NoInfer<Word>> = {},
): z.ZodType<Word> {
  const known = new Map([...words.map((word) => [squash(word), word] as const), ...Object.entries(aliases)]);
  return z.preprocess((value) => known.get(squash(wordOf(value))) ?? value, z.enum(words as [Word, ...Word[]]));
}

export const moment = text.transform((value, context) => readMoment(value) ?? refuse(context, 'bad_date', { value }));

export const jsonObject = writtenAs(
  z.looseObject({}),
  z.custom<Record<string, unknown>>().superRefine((value, context) => {
    if (!isRecord(value)) refuse(context, value === undefined ? 'missing_field' : 'wrong_type', { expected: 'object' });
  }),
);

/** A mapping whose keys are names of the user's own. An empty value is empty text. */
export function mapOf<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  const tidy = (written: Record<string, unknown>): Record<string, unknown> =>
    Object.fromEntries(Object.entries(written).map(([key, item]) => [key.normalize('NFC'), item ?? '']));
  return writtenAs(
    z.record(z.string(), value.nullable()),
    jsonObject.transform(tidy).pipe(z.record(z.string(), value)),
  );
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A key without its letter case and separators: `ragMax` and `RAG-max` are `rag_max`. */
export function squash(key: string): string {
  return key
    .normalize('NFC')
    .toLowerCase()
    .replace(/[-_\s]/g, '');
}

/** Ignoring a misspelled one of these would let a block through that its author meant to restrict. */
const ACCESS_KEYS = new Set(['org', 'user', 'session', 'scope']);

/** A retriever's usual metadata, which happens to be a letter away from fields of ours. */
const ORDINARY_KEYS = new Set(['score', 'page']);

function isNearMiss(key: string, known: string): boolean {
  if (ORDINARY_KEYS.has(key)) return false;
  if (ACCESS_KEYS.has(known) && key.startsWith(known)) return true;
  const sameLetters = key.length === known.length && [...key].sort().join() === [...known].sort().join();
  return known.length > 2 && distance(key, known) <= (sameLetters || known.length > 7 ? 2 : 1);
}

type WithExtra<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & { extra?: Record<string, unknown> };

/**
 * An object whose keys may be in any letter case, and whose empty values count as absent. A key that looks like a
 * misspelling is refused; any other unknown key is kept under `extra`. `aliases` gives keys' other names.
 */
export function fields<Shape extends z.ZodRawShape>(
  shape: Shape,
  aliases: Record<string, keyof Shape & string> = {},
): z.ZodType<WithExtra<Shape>> {
  const full: z.ZodRawShape = { ...shape, extra: jsonObject.optional() };
  const known = new Map(Object.keys(full).map((key) => [squash(key), key]));
  return z.preprocess((value, context) => {
    if (!isRecord(value)) return value;
    const tidy: Record<string, unknown> = {};
    const unknown: [string, unknown][] = [];
    for (const [written, item] of Object.entries(value)) {
      if (item === undefined) continue;
      const key =
        known.get(squash(written)) ?? (Object.hasOwn(aliases, squash(written)) ? aliases[squash(written)] : undefined);
      if (key === undefined) {
        const meant = [...known].find(([squashed]) => isNearMiss(squash(written), squashed))?.[1];
        if (meant && !(meant in value)) refuse(context, 'misspelled_field', { field: written, meant }, [written]);
        unknown.push([written, item]);
      } else if (key in tidy) {
        refuse(context, 'repeated_field', { field: key }, [written]);
      } else if (item !== null || z.safeParse(full[key]!, null).data === null) {
        tidy[key] = item;
      }
    }
    if (unknown.length > 0) tidy.extra = { ...(tidy.extra as object), ...Object.fromEntries(unknown) };
    return tidy;
  }, z.object(full)) as z.ZodType as z.ZodType<WithExtra<Shape>>;
}

/** Parses with whichever schema suits the value, so that an error speaks of that one alone. */
export function oneOf<Output>(choices: z.ZodType[], choose: (value: unknown) => z.ZodType<Output>): z.ZodType<Output> {
  const chosen = z.unknown().transform((value, context) => {
    const result = choose(value).safeParse(value, { reportInput: true });
    for (const issue of result.error?.issues ?? []) context.issues.push(issue as z.core.$ZodRawIssue);
    return result.data as Output;
  });
  return writtenAs(z.union(choices), chosen);
}

/** Parses a value, or throws its first problem with the path to it. */
export function parseWith<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  const [code, params] = describe(issue);
  throw new InputError(code, params, { path: issue.path.map((key) => (typeof key === 'number' ? key : String(key))) });
}

function describe(issue: z.core.$ZodIssue): [ErrorCode, Params] {
  switch (issue.code) {
    case 'custom':
      return [issue.params?.code, issue.params?.params];
    case 'invalid_type':
      return issue.input === undefined ? ['missing_field', {}] : ['wrong_type', { expected: issue.expected }];
    case 'invalid_value':
      return ['not_one_of', { choices: issue.values.join(', ') }];
    case 'too_small':
      return issue.origin === 'array' ? ['empty_field', {}] : ['too_small', { minimum: Number(issue.minimum) }];
    case 'too_big':
      return [issue.origin === 'array' ? 'too_many' : 'too_big', { maximum: Number(issue.maximum) }];
    default:
      return ['wrong_type', { expected: 'other' }];
  }
}
