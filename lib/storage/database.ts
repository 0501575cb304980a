// The browser's database. A change to these shapes, other than a new optional field, needs a new Dexie version with an upgrade, and a test that opens
// what the older version stored.
import Dexie, { type EntityTable, type Table } from 'dexie';
import type { Case } from '../case/case';
import type { GoldenSet } from '../comparison/golden-set';
import type { Mark } from '../comparison/scoreboard';
import type { Answer } from '../inference/evaluation';
import type { RecordedRun } from '../inference/recorded-run';

export interface SavedCase {
  id: string;
  /** Grows with each save, so that a tab can tell when another has saved since. */
  revision: number;
  savedAtMs: number;
  /** The file's name, or what to call a case that has no title. */
  name: string;
  subject: Case;
  /** The YAML that it was last read from, for its comments. */
  yaml?: string;
  /** YAML that the user typed, and that could not be applied. */
  draft?: string;
}

export interface SavedRun extends RecordedRun {
  id: string;
  caseId: string;
}

export interface SavedSet extends GoldenSet {
  id: string;
  name: string;
  repeats: number;
  /** By a result's `markKey`. */
  marks: Record<string, Mark>;
}

export interface SavedAnswer extends Answer {
  setId: string;
}

export const database = new Dexie('context-inspector') as Dexie & {
  cases: EntityTable<SavedCase, 'id'>;
  runs: EntityTable<SavedRun, 'id'>;
  sets: EntityTable<SavedSet, 'id'>;
  answers: Table<SavedAnswer>;
};
database.version(1).stores({ cases: 'id, savedAtMs', runs: 'id, caseId' });
database.version(2).stores({ sets: 'id', answers: '[setId+key], setId' });

/** Not `randomUUID`, which a page on plain HTTP lacks. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** Saves over the revision that was last read. If another tab has saved since, both are kept: this one as a copy. */
export function saveCase(draft: Omit<SavedCase, 'savedAtMs'>): Promise<SavedCase> {
  return database.transaction('rw', database.cases, async () => {
    const stored = await database.cases.get(draft.id);
    const id = stored && stored.revision !== draft.revision ? newId() : draft.id;
    const saved = { ...draft, id, revision: draft.revision + 1, savedAtMs: Date.now() };
    await database.cases.put(saved);
    return saved;
  });
}

/** As a new revision, so that a tab that has the case open does not save over it. */
export function renameCase(id: string, title: string): Promise<number> {
  return database.cases.where({ id }).modify((saved) => {
    saved.subject.title = title;
    saved.revision++;
  });
}

/** Deletes a case with its runs, and returns the way to bring them back. */
export function deleteCase(id: string): Promise<() => Promise<void>> {
  return database.transaction('rw', database.cases, database.runs, async () => {
    const [cases, runs] = [
      await database.cases.where({ id }).toArray(),
      await database.runs.where({ caseId: id }).toArray(),
    ];
    await database.cases.delete(id);
    await database.runs.where({ caseId: id }).delete();
    return async () => void (await Promise.all([database.cases.bulkPut(cases), database.runs.bulkPut(runs)]));
  });
}

/** Deletes a set with its answers, and returns the way to bring them back. */
export function deleteSet(id: string): Promise<() => Promise<void>> {
  return database.transaction('rw', database.sets, database.answers, async () => {
    const [sets, answers] = [database.sets.where({ id }), database.answers.where({ setId: id })];
    const [keptSets, keptAnswers] = [await sets.toArray(), await answers.toArray()];
    await Promise.all([sets.delete(), answers.delete()]);
    return async () =>
      void (await Promise.all([database.sets.bulkPut(keptSets), database.answers.bulkPut(keptAnswers)]));
  });
}
