import { createReadStream } from 'node:fs';
import { planCase, type Engine, type Planned } from '../assembly/engine';
import type { Case } from '../case/case';
import { withStandIn } from '../case/edits';
import { InputError, placing, problemOf, type Place } from '../case/input-error';
import { DEFAULT_MODEL } from '../case/models';
import { casesIn } from '../importers/entries';
import type { Found } from '../importers/read-input';
import { english as t } from '../wording/catalogue';
import { problemText } from '../wording/sentences';
import { loadNamedModel } from './disk-models';
import { downloadReporter } from './download-progress';
import { installedEngine } from './installation';
import { printLine, printProblem, printText, printWarning } from './output';

export interface InputOptions {
  model?: string;
  /** The models folder. */
  models?: string;
  /** The template's text. */
  chatTemplate?: string;
  window?: number;
  prompts?: string;
  json?: boolean;
}

export async function loadModel(name: string, { models }: Engine, place: Place): Promise<void> {
  const reporter = downloadReporter(name);
  await loadNamedModel(name, models, reporter)
    .finally(reporter.end)
    .catch((error: unknown) => {
      if (error instanceof InputError) error.problem.place = place;
      throw error;
    });
}

/** With the model of `--model` loaded. */
export async function engineFor({ prompts, model, models }: InputOptions): Promise<Engine> {
  const engine = await installedEngine(prompts, models);
  if (model !== undefined) await loadModel(model, engine, { file: '--model' });
  return engine;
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

export function overridden(read: Case, { model, window, chatTemplate }: InputOptions, { models }: Engine): Case {
  const subject = {
    ...read,
    ...(model !== undefined && { model }),
    ...(window !== undefined && { window }),
    ...(chatTemplate !== undefined && { chat_template: chatTemplate }),
  };
  // A log may be of any model. A bare request that names an unknown one is more likely a slip.
  return 'logged' in subject ? withStandIn(subject, DEFAULT_MODEL, models.idOf) : subject;
}

/** Applies the command line's overrides to an entry's case, loads its model, and names the file in any error. */
async function applyTo<Result>(
  file: string,
  found: Found,
  options: InputOptions,
  engine: Engine,
  use: (subject: Case) => Result,
): Promise<Result> {
  const inFile = { file: file === '-' ? undefined : file };
  let asked: string | undefined;
  const useCase = (read: Case): Result => {
    const subject = overridden(read, options, engine);
    asked = 'logged' in subject ? undefined : subject.model;
    return use(subject);
  };
  const work = (): Result =>
    placing(
      (place) => ({ ...inFile, ...place }),
      () => found.use(useCase),
    );
  try {
    return await engine.models.whenReady(work);
  } catch (error) {
    // A case file's own `model` is the user's choice. The name in a request or a log is not, and is never downloaded.
    const { code, params, place } = problemOf(error);
    if (code !== 'unknown_model' || asked === undefined || params.model !== asked) throw error;
    await loadModel(asked, engine, place);
    return engine.models.whenReady(work);
  }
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
    read = await applyTo(file, entry, options, engine, (subject) => ({
      subject,
      text: 'logged' in subject ? undefined : entry.text,
      planned: planCase(subject, engine),
    }));
  }
  const count = read!.planned.denied.filter(({ isNearMatch }) => isNearMatch).length;
  if (count > 0) printWarning(t('blocks.nearMatches', { count }), {});
  return read!;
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
      const output = await applyTo(file, found, options, engine, (subject) => describe(subject, line));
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
