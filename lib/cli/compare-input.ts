// The files of `compare`, as a golden set.
import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Engine } from '../assembly/engine';
import { CASE_FORMAT, type Case } from '../case/case';
import { InputError, placing } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { DEFAULT_MODEL } from '../case/models';
import { DEFAULT_TOP, findBase, rowsOf, type GoldenSet, type SetRow } from '../comparison/golden-set';
import { readBlocks } from '../importers/read-blocks';
import { readSetFile } from '../importers/read-set';
import { english as t } from '../wording/catalogue';
import { bytesOf } from './file-bytes';
import { loadModel, overridden, type InputOptions } from './input';
import { printWarning } from './output';

export interface SetOptions extends InputOptions {
  a?: string;
  b?: string;
  documents?: string[];
  top?: number;
  var?: Record<string, string>;
}

export async function readSet(files: string[], options: SetOptions, engine: Engine): Promise<GoldenSet> {
  const { tokenizer } = engine;
  const { model, window } = options;
  const rowsIn = async (file: string): Promise<SetRow[]> => {
    const { items, unused } = await readSetFile(file, await bytesOf(file, LIMITS.setFileBytes), tokenizer);
    if (unused.length > 0) printWarning(t('golden.unused', { names: unused.join(', ') }), { file });
    return rowsOf(items, file).map((row) =>
      'subject' in row ? { ...row, subject: overridden(row.subject, options, engine) } : row,
    );
  };
  const rows = (await Promise.all([...new Set(files)].map(rowsIn))).flat();

  const bases = new Map<string, Case>();
  const casesAmong = (some: SetRow[]): { source: string; subject: Case }[] => some.filter((row) => 'subject' in row);
  for (const row of rows) {
    const base = 'question' in row ? row.question.base : undefined;
    if (base === undefined || bases.has(base)) continue;
    const beside = ['', '.yaml', '.yml', '.json'].map((ending) => path.join(path.dirname(row.source), base + ending));
    const file = beside.find((each) => /\.(?:ya?ml|json)$/i.test(each) && existsSync(each));
    const candidates = casesAmong(file ? await rowsIn(file) : rows);
    const found = placing(
      () => ({ file: row.source, line: row.line }),
      () => findBase(base, candidates),
    );
    if (found) bases.set(base, found);
  }

  // As elsewhere, a case file's own `model` may be downloaded, and the name in a request never is.
  for (const { source, subject } of [
    ...casesAmong(rows),
    ...[...bases].map(([source, subject]) => ({ source, subject })),
  ])
    if (subject.model !== undefined && !engine.models.idOf(subject.model))
      await loadModel(subject.model, engine, { file: source });

  const prompt = options.a ?? options.b;
  if (prompt === undefined && rows.some((row) => 'question' in row && !row.question.base))
    throw new InputError('questions_need_prompt');
  const documents = await Promise.all(
    (options.documents ?? []).map(async (file) =>
      readBlocks(path.basename(file), await bytesOf(file, LIMITS.documentBytes), (text) => tokenizer.count(text)),
    ),
  );
  const now = new Date().toISOString().slice(0, 10);
  return {
    setting: {
      format: CASE_FORMAT,
      model: model ?? DEFAULT_MODEL,
      window,
      prompt: prompt ?? '',
      variables: options.var,
      now,
      question: '',
      blocks: [],
    },
    rows,
    bases: Object.fromEntries(bases),
    documents: documents.flat(),
    top: options.top ?? DEFAULT_TOP,
  };
}
