import { once } from 'node:events';
import stringWidth from 'string-width';
import type { Place, Problem } from '../case/input-error';
import type { HelperFailure } from '../inference/assist';
import { english as t } from '../wording/catalogue';
import { helperFailureText, placed, problemText } from '../wording/sentences';

export const EXIT = { fine: 0, checkFailed: 1, unusable: 2 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Users' and models' text must not drive the terminal: control characters are shown as their pictures. */
function printable(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, (control) =>
    control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '\ufffd',
  );
}

/** Waits for a slow reader, so that a long log takes constant memory. */
export async function printLine(text: string): Promise<void> {
  if (!process.stdout.write(`${text}\n`)) await once(process.stdout, 'drain');
}

export const printText = (...paragraphs: string[]): Promise<void> =>
  printLine(printable(paragraphs.filter(Boolean).join('\n\n')));

export function printProblem(problem: Problem): void {
  process.stderr.write(`${printable(t('cli.error', { problem: problemText(t, problem) }))}\n`);
}

export function printHelperFailure(failure: HelperFailure): void {
  process.stderr.write(`${printable(t('cli.error', { problem: helperFailureText(t, failure) }))}\n`);
}

export function printWarning(text: string, place: Place): void {
  process.stderr.write(`${printable(t('cli.warning', { text: placed(t, place, text) }))}\n`);
}

const GAP = '  ';

/** Columns aligned by display width, which Hangul doubles. Numbers go to the right; the last column may have lines. */
export function table(head: string[], rows: (string | number)[][]): string {
  const all = head.length > 0 ? [head, ...rows] : rows;
  const texts = all.map((row) =>
    row.map((cell) => (typeof cell === 'number' ? t('number', { value: cell }) : printable(cell))),
  );
  const isLastText = (column: number, row: unknown[]): boolean =>
    column === row.length - 1 && typeof row[column] === 'string';
  const widths = texts.map((row, index) =>
    row.map((text, column) => (isLastText(column, all[index]!) ? 0 : stringWidth(text))),
  );
  const widest = widths.reduce((most, row) => row.map((width, column) => Math.max(width, most[column] ?? 0)), []);
  const hanging = `\n${' '.repeat(widest.slice(0, -1).reduce((sum, width) => sum + width + GAP.length, 0))}`;
  const drawn = (text: string, row: number, column: number): string => {
    if (isLastText(column, all[row]!)) return text.replaceAll('\n', hanging);
    const padding = ' '.repeat(widest[column]! - widths[row]![column]!);
    return typeof all[row]![column] === 'number' ? padding + text : text + padding;
  };
  return texts
    .map((cells, row) =>
      cells
        .map((text, column) => drawn(text, row, column))
        .join(GAP)
        .trimEnd(),
    )
    .join('\n');
}
