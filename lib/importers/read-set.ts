// A file for a golden set: a sheet or a list of questions, or cases and logged calls.
import type { Case } from '../case/case';
import { looksLikeJson, readDocument } from '../case/document';
import { isRecord, squash } from '../case/fields';
import { tooLarge, utf8Text } from '../case/file-text';
import { InputError, placing } from '../case/input-error';
import { LIMITS } from '../case/limits';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { entriesOf } from './entries';
import { LogReader } from './logs/registry';
import { headerScore, variableOf } from './question-columns';
import { cellsOf, columnsOf, questionOf, type Cells, type Question } from './questions';
import { foundIn, type Entry } from './read-input';
import { sheetRows } from './sheet';

export type Item = { line?: number } & ({ question: Question } | { subject: Case });

export interface SetFile {
  items: Item[];
  /** Headings that mean nothing to us. One may be a misspelled expectation. */
  unused: string[];
}

const SHEET_FILE = /\.(?:csv|tsv)$/i;
const WORKBOOK_FILE = /\.(?:xlsx?|xlsm|ods|numbers|cell)$/i;
const OF_A_CALL = ['messages', 'request', 'format', 'blocks', 'traceid', 'runtype', 'attributes'];

function isQuestion(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value)) return false;
  const keys = Object.keys(value).map(squash);
  const isCase = keys.includes('model') && (keys.includes('prompt') || keys.includes('input'));
  return !isCase && !OF_A_CALL.some((key) => keys.includes(key)) && headerScore(Object.keys(value)) > 0;
}

/** Undefined for an entry that is something else, or is broken: reading it as a case then says where. */
function questionRows({ text, line, isLine }: Entry): { line?: number; cells: Cells }[] | undefined {
  if (text.includes('"messages"')) return undefined;
  try {
    const { value, placeOf } = readDocument(text);
    if (isQuestion(value)) return [{ line: isLine ? line : undefined, cells: cellsOf(value) }];
    if (!Array.isArray(value) || !value.some(isQuestion)) return undefined;
    // One row past the limit is enough to refuse the file.
    return value.slice(0, LIMITS.setRows + 1).map((item, index) => ({
      // Placing an item of JSON reads the whole text again.
      line: looksLikeJson(text) ? undefined : placeOf([index]).line,
      cells: isRecord(item) ? cellsOf(item) : [['question', item]],
    }));
  } catch {
    return undefined;
  }
}

async function readItems(name: string, bytes: Uint8Array, tokenizer: Tokenizer): Promise<SetFile> {
  if (WORKBOOK_FILE.test(name)) throw new InputError('sheet_not_utf8');
  const limit = SHEET_FILE.test(name) ? LIMITS.documentBytes : LIMITS.setFileBytes;
  if (bytes.length > limit) throw tooLarge({}, limit);
  const text = utf8Text(bytes, 'sheet_not_utf8');
  const items: Item[] = [];
  const unused = new Set<string>();
  const add = (item: Item): void => {
    if (items.push(item) > LIMITS.setRows) throw new InputError('too_many', { maximum: LIMITS.setRows });
  };
  let known: { headings: string[]; columns: ReturnType<typeof columnsOf> } | undefined;
  const addQuestions = (rows: { line?: number; cells: Cells }[]): void => {
    for (const { line, cells } of rows) {
      const headings = cells.map(([heading]) => heading);
      if (known?.headings.length !== headings.length || known.headings.some((each, at) => each !== headings[at]))
        known = { headings, columns: columnsOf(headings) };
      const { columns } = known;
      for (const [heading, column] of columns) if (heading && !column && !variableOf(heading)) unused.add(heading);
      add({
        line,
        question: placing(
          (place) => ({ ...place, line }),
          () => questionOf(cells, columns),
        ),
      });
    }
  };

  const isSheet = SHEET_FILE.test(name);
  const mayBeSheet =
    isSheet ||
    !(looksLikeJson(text) || /\.ya?ml$/i.test(name) || /^[\w-]+:(?: |$)/m.test(/^[^#\s].*/m.exec(text)?.[0] ?? ''));
  const rows = mayBeSheet ? sheetRows(text, headerScore) : undefined;
  if (rows) addQuestions(rows);
  else if (isSheet) throw new InputError(text.trim() ? 'no_question_column' : 'empty_input');
  else {
    const logs = new LogReader(tokenizer);
    for await (const entry of entriesOf(once(bytes))) {
      const questions = questionRows(entry);
      if (questions) addQuestions(questions);
      else
        for (const found of foundIn(entry, logs))
          add(found.use((subject) => ({ subject, line: found.isLine ? found.line : undefined })));
    }
  }
  if (items.length === 0) throw new InputError('no_rows');
  return { items, unused: [...unused] };
}

async function* once(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  yield bytes;
}

/** One bad row refuses the file, so that no question is left out unnoticed. */
export function readSetFile(name: string, bytes: Uint8Array, tokenizer: Tokenizer): Promise<SetFile> {
  return readItems(name, bytes, tokenizer).catch((error: unknown) => {
    if (error instanceof InputError) error.problem.place = { file: name, ...error.problem.place };
    throw error;
  });
}
