// One row of a spreadsheet, or one line of JSON Lines, as a question with its expectations.
import { blockSchema, type Block } from '../case/block';
import { readMoment } from '../case/dates';
import { expectationsSchema, type Expectations } from '../case/expectations';
import { flag, isRecord, mapOf, parseWith, squash, text, wordOf } from '../case/fields';
import { InputError, placing } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { quotedRanges } from '../case/quotes';
import { blocksOfRecords } from './evidence-records';
import { columnOf, variableOf, type Column } from './question-columns';

export interface Question {
  name?: string;
  question: string;
  task?: string;
  /** The name of a case whose blocks and settings it is asked with. */
  base?: string;
  evidence: Block[];
  variables: Record<string, string>;
  expect: Expectations;
}

export type Cells = [heading: string, value: unknown][];

/** The `document` of the evidence that a row carries. */
export const ROW_DOCUMENT = ':row';

const MARKS = new Map([
  ...['o', '○', '✓', '✔', '예', '네', '참', 'any'].map((mark) => [mark, true] as const),
  ...['아니오', '아니요', '거짓', 'none'].map((mark) => [mark, false] as const),
]);
/** A prompt or an input column beside a question column holds something else. */
const isLoose = (heading: string): boolean => ['input', 'prompt', '입력'].includes(squash(heading));

const isBlank = (value: unknown): boolean => value == null || /^(?:-|–|n\/a)?$/i.test(wordOf(value).trim());

function flagIn(value: unknown): boolean | undefined {
  const word = wordOf(value).normalize('NFC').trim().toLowerCase();
  if (word === 'x') throw new InputError('unclear_mark');
  return MARKS.get(word) ?? flag.safeParse(word).data;
}

function itemsIn(value: unknown, separator: RegExp): unknown[] {
  if (typeof value !== 'string') return [value].flat();
  // A list that a program wrote into a cell.
  if (/^\[\s*"[^]*"\s*\]$/.test(value))
    return [...quotedRanges(value)].map(([start, end]) => value.slice(start + 1, end - 1));
  return value.split(separator).flatMap((item) => item.trim() || []);
}

/** A spreadsheet turns a typed date into its own spelling, which may have two readings. */
function spelled(fact: unknown): unknown {
  if (typeof fact !== 'string' || !/^\d\d?([-./])\d\d?\1\d{4}$/.test(fact)) return fact;
  const date = readMoment(fact);
  if (!date) throw new InputError('bad_date', { value: fact });
  return date;
}

function expectationOf(column: keyof Expectations, values: unknown[]): unknown {
  const items = (separator: RegExp): unknown[] => values.flatMap((value) => itemsIn(value, separator));
  if (column === 'facts') return items(/[;\n]/).map((fact) => itemsIn(fact, /\|/).map(spelled));
  if (column === 'not_contains') return items(/[;|\n]/).map(spelled);
  if (column === 'pattern') return values.flat();
  const [value] = values;
  // Under `cites`, 1 is the first piece of evidence.
  const asFlag = column === 'cites' && wordOf(value) === '1' ? undefined : flagIn(value);
  return asFlag ?? (column === 'cites' || column === 'calls_tool' ? items(/[;,\n]/) : value);
}

function evidenceOf(values: unknown[]): Block[] {
  const passages = values.flatMap((value) => itemsIn(value, /^-{3,}$/m));
  if (passages.length > LIMITS.blocks) throw new InputError('too_many', { maximum: LIMITS.blocks });
  return blocksOfRecords([passages], 'evidence').map((record) =>
    parseWith(blockSchema, {
      ...record,
      document: ROW_DOCUMENT,
      source: record.source === 'evidence' ? undefined : record.source,
    }),
  );
}

/** Our column for each heading of a file, or undefined for one that is not used. */
export function columnsOf(headings: string[]): Map<string, Column | undefined> {
  const has = (wanted: Column): boolean =>
    headings.some((heading) => columnOf(heading) === wanted && !isLoose(heading));
  const [hasFacts, hasQuestion] = [has('facts'), has('question')];
  return new Map(
    headings.map((heading): [string, Column | undefined] => {
      const column = columnOf(heading);
      if (column === 'answer') return [heading, hasFacts ? undefined : 'facts'];
      return [heading, isLoose(heading) && hasQuestion ? undefined : column];
    }),
  );
}

/** A line of JSON may keep its expectations and variables in objects of their own. */
export function cellsOf(record: Record<string, unknown>): Cells {
  return Object.entries(record).flatMap(([key, value]): Cells => {
    if (!isRecord(value)) return [[key, value]];
    if (/^var(?:iable)?s$/i.test(key)) return Object.entries(value).map(([name, item]) => [`{${name}}`, item]);
    return /^expect/i.test(key) ? Object.entries(value) : [[key, value]];
  });
}

export function questionOf(cells: Cells, columns: Map<string, Column | undefined>): Question {
  const read = <Value>(column: Column, use: (values: unknown[]) => Value): Value | undefined => {
    const own = cells.filter(([heading, value]) => columns.get(heading) === column && !isBlank(value));
    const values = own.map(([, value]) => value);
    return (
      own[0] &&
      placing(
        () => ({ path: [own[0]![0]] }),
        () => use(values),
      )
    );
  };
  const joined = (values: unknown[]): string => values.map((value) => parseWith(text, value).trim()).join(' ');
  const question = read('question', (values) => {
    if (values.length > 1) throw new InputError('repeated_field', { field: 'question' });
    return joined(values);
  });
  if (!question) throw new InputError('no_question');
  const expected = (['facts', 'not_contains', 'pattern', 'cites', 'valid_json', 'calls_tool', 'refuses'] as const).map(
    (column) => read(column, (values) => parseWith(expectationsSchema, { [column]: expectationOf(column, values) })),
  );
  const variables = cells.flatMap(([heading, value]) =>
    variableOf(heading) && value !== '' ? [[variableOf(heading), value]] : [],
  );
  return {
    name: read('id', joined),
    question,
    task: read('task', joined),
    base: read('base', joined),
    evidence: read('evidence', evidenceOf) ?? [],
    variables: parseWith(mapOf(text), Object.fromEntries(variables)),
    expect: Object.assign({}, ...expected),
  };
}
