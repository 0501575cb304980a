// A table as spreadsheets save it: with any separator, a title above the header, and empty rows.
import Papa from 'papaparse';
import { InputError } from '../case/input-error';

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
  const text = written.replace(/\r\n?/g, '\n').replace(/^\s*```\w*\n([^]*)\n```\s*$/, '\n$1');
  const header = headerOf(text, scoreOf);
  if (!header) return undefined;
  const { delimiter, headings } = header;
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n' });
  const broken = errors.find(({ row = 0 }) => row > header.index);
  let nextLine = 1;
  return data.flatMap((found, index): SheetRow[] => {
    const line = nextLine;
    nextLine += found.join('').split('\n').length;
    if (index === broken?.row) throw new InputError('unclosed_quote', {}, { line });
    const cells = (headings.length === 1 ? [found.join(delimiter)] : found).map((cell) => cell.trim());
    const isHeaderAgain = headings.every((heading, column) => heading === (cells[column] ?? ''));
    if (index <= header.index || isHeaderAgain || !cells.some(Boolean)) return [];
    if (cells.slice(headings.length).some(Boolean)) throw new InputError('too_many_cells', { delimiter }, { line });
    return [{ line, cells: headings.map((heading, column) => [heading, cells[column] ?? '']) }];
  });
}
