// What can be done to a whole case, be it the open one or one that is only saved.
import type { Case } from '@/lib/case/case';
import type { RecordedRun } from '@/lib/inference/recorded-run';
import { database, deleteCase, newId, renameCase } from '@/lib/storage/database';
import { inspector } from '@/lib/worker/client';
import { edit, useCase, type Slot } from './case-store';
import { openLatest, openNew } from './opening';
import { useRuns } from './run-store';
import { stored, whenSaved } from './saving';

export interface Shelved extends Slot {
  subject: Case;
}

export const titleOf = ({ subject, name }: Pick<Shelved, 'subject' | 'name'>): string => subject.title ?? name;

const isOpen = (id: string): boolean => useCase.getState().slot?.id === id;

/** The open case is taken from memory, where it is whole even if storage has failed. */
export function openCase(): Shelved {
  const { slot, subject } = useCase.getState();
  return { ...slot!, subject: subject! };
}

export async function rename({ id }: Shelved, title: string): Promise<void> {
  if (isOpen(id)) edit((subject) => ({ ...subject, title }));
  else await stored(id, renameCase(id, title));
}

/** The copy opens. It has no runs of its own. */
export function duplicate({ subject, name, yaml, draft }: Shelved, title: string): void {
  openNew({ id: newId(), revision: 0, name, yaml, draft }, { ...subject, title });
}

/** Returns the way to bring it back. */
export async function remove({ id }: Shelved): Promise<() => Promise<void>> {
  await whenSaved();
  const restore = await deleteCase(id);
  if (isOpen(id)) await openLatest();
  return () => stored(id, restore());
}

/** As YAML, with its runs. */
export async function download(shelved: Shelved): Promise<void> {
  const saved = isOpen(shelved.id)
    ? useRuns.getState().runs
    : await database.runs.where({ caseId: shelved.id }).sortBy('startedAtMs');
  const runs = saved.map(({ id: _id, caseId: _caseId, ...run }): RecordedRun => run);
  const recorded = [...(shelved.subject.recorded_runs ?? []), ...runs] as Record<string, unknown>[];
  const subject = { ...shelved.subject, recorded_runs: recorded.length > 0 ? recorded : undefined };
  const text = await inspector().caseText(subject, shelved.yaml);
  downloadText(`${fileStem(titleOf(shelved).replace(/\.(ya?ml|jsonl?)$/i, '')) || 'case'}.yaml`, text);
}

export const fileStem = (title: string): string => title.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').replace(/^-|-$/g, '');

export function downloadText(name: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
