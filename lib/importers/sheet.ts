// A table as spreadsheets save it: with any separator, a title above the header, and empty rows.
import Papa from 'papaparse';
import { checkExtent, withLineFeeds } from '../case/file-text';
import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';

export interface SheetRow {
  line: number;
  /** A heading may be repeated. */
  cells: [heading: string, text: string][];
}

interface Header {
  delimiter: string;
  index: number;
  score: number;
  headings: string[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const ROWS_ABOVE_HEADER = 50;
const HEADER_CHARS = 200_000;

/** The row, under any separator, that `scoreOf` likes best. */
function headerOf(text: string, scoreOf: (headings: string[]) => number): Header | undefined {
  const candidates = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: ROWS_ABOVE_HEADER }).data.map((cells, index) => {
      const headings = cells.map((cell) => cell.trim());
      return { delimiter, index, headings, score: scoreOf(headings) };
    }),
  );
  return candidates.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || a.index - b.index)[0];
}

/** Undefined when no row near the top scores above 0 as a header. */
export function sheetRows(written: string, scoreOf: (headings: string[]) => number): SheetRow[] | undefined {
  const text = withLineFeeds(written).replace(/^\s*```\w*\n([^]*)\n```\s*$/, '\n$1');
  const header = headerOf(text.slice(0, HEADER_CHARS), scoreOf);
  if (!header) return undefined;
  checkExtent(text);
  const { delimiter, headings } = header;
  // A spreadsheet may save thousands of columns that were only ever formatted.
  const headed = headings.flatMap((heading, column) => (heading ? { heading, column } : []));
  if (headed.length > LIMITS.sheetColumns) throw new InputError('too_many_columns', { limit: LIMITS.sheetColumns });
  const rows: SheetRow[] = [];
  let [index, nextLine] = [-1, 1];
  const step = ({ data: found, errors }: Papa.ParseStepResult<string[]>): void => {
    const line = nextLine;
    nextLine += found.join('').split('\n').length;
    if (++index <= header.index) return;
    if (errors.length > 0) throw new InputError('unclosed_quote', {}, { line });
    const cells = (headings.length === 1 ? [found.join(delimiter)] : found).map((cell) => cell.trim());
    if (!cells.some(Boolean)) return;
    if (cells.slice(headings.length).some(Boolean)) throw new InputError('too_many_cells', { delimiter }, { line });
    // The header again, where sheets were joined. It may have brought its file's BOM, which `trim` drops.
    if (headed.every(({ heading, column }) => heading === cells[column])) return;
    rows.push({ line, cells: headed.map(({ heading, column }) => [heading, cells[column] ?? '']) });
    if (rows.length > LIMITS.setRows) throw new InputError('too_many', { maximum: LIMITS.setRows });
    if (rows.length * headed.length > LIMITS.sheetCells)
      throw new InputError('too_many_values', { limit: LIMITS.sheetCells });
  };
  Papa.parse<string[]>(text, { delimiter, newline: '\n', fastMode: false, step });
  return rows;
}
