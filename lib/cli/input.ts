import { createReadStream } from 'node:fs';
import { planCase, type Engine, type Planned } from '../assembly/engine';
import type { Case } from '../case/case';
import { withStandIn } from '../case/edits';
import { InputError, placing } from '../case/input-error';
import { DEFAULT_MODEL, requireModel } from '../case/models';
import { casesIn } from '../importers/entries';
import type { Found } from '../importers/read-input';
import { english as t } from '../wording/catalogue';
import { problemText } from '../wording/sentences';
import { installedEngine } from './installation';
import { printLine, printProblem, printText, printWarning } from './output';

export interface InputOptions {
  model?: string;
  window?: number;
  prompts?: string;
  json?: boolean;
}

export async function engineFor({ prompts, model }: InputOptions): Promise<Engine> {
  if (model !== undefined) requireModel(model, { file: '--model' });
  return installedEngine(prompts);
}

/** The requests or cases of a file, or of standard input for `-`. */
async function* casesOfFile(file: string, { tokenizer }: Engine): AsyncGenerator<Found> {
  try {
    yield* casesIn(file === '-' ? process.stdin : createReadStream(file), tokenizer);
  } catch (error) {
    const { code, params } = error instanceof InputError ? error.problem : unreadable(error).problem;
    throw new InputError(code, params, { file });
  }
}

function unreadable(error: unknown): InputError {
  return new InputError('unreadable', { cause: (error as NodeJS.ErrnoException).code ?? String(error) });
}

/** Applies the command line's overrides to an entry's case, and names the file in any error. */
function applyTo<Result>(
  file: string,
  found: Found,
  { model, window }: InputOptions,
  use: (subject: Case) => Result,
): Result {
  return placing(
    (place) => ({ file: file === '-' ? undefined : file, ...place }),
    () =>
      found.use((read) => {
        const subject = { ...read, ...(model !== undefined && { model }), ...(window !== undefined && { window }) };
        // A log may be of any model. A bare request that names an unknown one is more likely a slip.
        return use('logged' in subject ? withStandIn(subject, DEFAULT_MODEL) : subject);
      }),
  );
}

export interface CaseFile {
  subject: Case;
  /** Unless the file is a log. */
  text?: string;
  planned: Planned;
}

/** Reads and plans a file that must hold exactly one request or case. */
export async function readCaseFile(file: string, options: InputOptions, engine: Engine): Promise<CaseFile> {
  let read: CaseFile | undefined;
  for await (const entry of casesOfFile(file, engine)) {
    if (read) throw new InputError('several_entries', {}, { file, line: entry.line });
    read = applyTo(file, entry, options, (subject) => ({
      subject,
      text: 'logged' in subject ? undefined : entry.text,
      planned: planCase(subject, engine),
    }));
  }
  const count = read!.planned.denied.filter(({ isNearMatch }) => isNearMatch).length;
  if (count > 0) printWarning(t('blocks.nearMatches', { count }), {});
  return read!;
}

/** Every case of a file. The first that cannot be used ends it. */
export async function mapCases<Result>(
  file: string,
  options: InputOptions,
  engine: Engine,
  use: (subject: Case, line: number | undefined) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for await (const found of casesOfFile(file, engine))
    results.push(applyTo(file, found, options, (subject) => use(subject, found.isLine ? found.line : undefined)));
  return results;
}

/** Prints a line for each case of a file. A bad one is reported in its place, and the rest go on. False if any was bad. */
export async function forEachCase(
  file: string,
  options: InputOptions,
  engine: Engine,
  describe: (subject: Case, line: number | undefined) => string,
): Promise<boolean> {
  let isAllRead = true;
  for await (const found of casesOfFile(file, engine)) {
    const line = found.isLine ? found.line : undefined;
    try {
      const output = applyTo(file, found, options, (subject) => describe(subject, line));
      await (options.json ? printLine(output) : printText(output));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printProblem(error.problem);
      // In its place, so that line N of the output is still request N.
      if (options.json && line) await printLine(JSON.stringify({ error: problemText(t, error.problem), line }));
      isAllRead = false;
    }
  }
  return isAllRead;
}
