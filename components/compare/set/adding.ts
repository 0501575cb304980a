// What joins a set. A file that is added again replaces what it brought before.
import type { Case } from '@/lib/case/case';
import { InputError, placing, problemOf, type Problem } from '@/lib/case/input-error';
import { findBase, MAX_ROWS, rowsOf, type SetRow } from '@/lib/comparison/golden-set';
import { database, type SavedSet } from '@/lib/storage/database';
import type { Translate } from '@/lib/wording/catalogue';
import { openCase, titleOf, type Shelved } from '../../state/library';
import { surroundings } from '../../state/opening';
import { changeSet, createSet, golden, openSet, useSets } from './set-store';

export interface NamedFile {
  blob: Blob;
  name: string;
}

const withRows = ({ rows }: SavedSet, added: SetRow[]): SetRow[] => {
  const sources = new Set(added.map(({ source }) => source));
  return [...rows.filter(({ source }) => !sources.has(source)), ...added];
};

/** A base is looked for among the set's own cases, then the open one, then those that are saved. The set keeps a copy. */
async function basesFor(rows: SetRow[]): Promise<Record<string, Case>> {
  const shelved = (all: Shelved[]): { source: string; subject: Case }[] =>
    all.map(({ name, subject }) => ({ source: name, subject }));
  const places = [
    rows.filter((row) => 'subject' in row),
    shelved([openCase()]),
    shelved(await database.cases.toArray().catch(() => [])),
  ];
  const bases = new Map<string, Case | undefined>();
  for (const row of rows) {
    const base = 'question' in row ? row.question.base : undefined;
    if (base === undefined || bases.has(base)) continue;
    const find = (): Case | undefined =>
      places.reduce<Case | undefined>((found, candidates) => found ?? findBase(base, candidates), undefined);
    bases.set(
      base,
      placing(() => ({ file: row.source, line: row.line }), find),
    );
  }
  return Object.fromEntries([...bases].filter((entry): entry is [string, Case] => entry[1] !== undefined));
}

async function join(name: string, rows: SetRow[], documents: SavedSet['documents']): Promise<void> {
  const set = openSet() ?? (await createSet(name));
  if (!set) return;
  const all = withRows(set, rows);
  if (all.length > MAX_ROWS) throw new InputError('too_many', { maximum: MAX_ROWS });
  const bases = await basesFor(all);
  const files = new Set(documents.map(({ id }) => id.split('#')[0]));
  await changeSet(set, (current) => ({
    rows: withRows(current, rows),
    bases: { ...current.bases, ...bases },
    documents: [...current.documents.filter(({ id }) => !files.has(id.split('#')[0])), ...documents],
  }));
}

/** A file that cannot be read is reported, and the others are added. */
export async function addFiles(t: Translate, files: NamedFile[], asDocuments = false): Promise<void> {
  const [problems, notes]: [Problem[], string[]] = [[], []];
  for (const { blob, name } of files) {
    const { value, problem } = await (await golden()).read(blob, name, surroundings(), asDocuments);
    if (problem) problems.push(problem);
    if (value?.unused.length) notes.push(`${name}: ${t('golden.unused', { names: value.unused.join(', ') })}`);
    if (value)
      await join(name.replace(/\.\w+$/, ''), value.rows, value.documents).catch((error: unknown) =>
        problems.push(problemOf(error)),
      );
  }
  useSets.setState({ problems, notes });
}

export async function addCases(t: Translate, cases: Shelved[]): Promise<void> {
  // Saved cases may share a title, so each is told apart by its id.
  const rows = cases.flatMap((each) =>
    rowsOf([{ subject: { ...each.subject, title: titleOf(each) } }], `${titleOf(each)} (${each.id.slice(0, 4)})`),
  );
  await join(t('golden.newName'), rows, []).catch((error: unknown) =>
    useSets.setState({ problems: [problemOf(error)] }),
  );
}
