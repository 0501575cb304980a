import { createReadStream } from 'node:fs';
import { planCase, type Engine, type Planned } from '../assembly/engine';
import type { Case } from '../case/case';
import { InputError, placing } from '../case/input-error';
import { requireModel } from '../case/models';
import { entriesOf } from '../importers/entries';
import { withCase, type Entry } from '../importers/read-input';
import { english as t } from '../wording/catalogue';
import { installedEngine } from './installation';
import { printWarning } from './output';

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
export async function* entriesIn(file: string): AsyncGenerator<Entry> {
  try {
    yield* entriesOf(file === '-' ? process.stdin : createReadStream(file));
  } catch (error) {
    const { code, params } = error instanceof InputError ? error.problem : unreadable(error).problem;
    throw new InputError(code, params, { file });
  }
}

function unreadable(error: unknown): InputError {
  return new InputError('unreadable', { cause: (error as NodeJS.ErrnoException).code ?? String(error) });
}

/** Applies the command line's overrides to an entry's case, and names the file in any error. */
export function applyTo<Result>(
  file: string,
  entry: Entry,
  { model, window }: InputOptions,
  use: (subject: Case) => Result,
): Result {
  return placing(
    (place) => ({ file: file === '-' ? undefined : file, ...place }),
    () =>
      withCase(entry, (subject) =>
        use({ ...subject, ...(model !== undefined && { model }), ...(window !== undefined && { window }) }),
      ),
  );
}

export interface CaseFile {
  subject: Case;
  text: string;
  planned: Planned;
}

/** Reads and plans a file that must hold exactly one request or case. */
export async function readCaseFile(file: string, options: InputOptions, engine: Engine): Promise<CaseFile> {
  let read: CaseFile | undefined;
  for await (const entry of entriesIn(file)) {
    if (read) throw new InputError('several_entries', {}, { file, line: entry.line });
    read = applyTo(file, entry, options, (subject) => ({
      subject,
      text: entry.text,
      planned: planCase(subject, engine),
    }));
  }
  const count = read!.planned.denied.filter(({ isNearMatch }) => isNearMatch).length;
  if (count > 0) printWarning(t('blocks.nearMatches', { count }), {});
  return read!;
}
