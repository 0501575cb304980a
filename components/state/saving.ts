import { create } from 'zustand';
import type { Case } from '@/lib/case/case';
import { saveCase } from '@/lib/storage/database';
import { useCase, type Slot } from './case-store';

interface SavingState {
  /** The browser refused a write. */
  hasFailed: boolean;
  /** Another tab changed the case, so this tab's version became a copy. */
  wasForked: boolean;
}

export const useSaving = create<SavingState>(() => ({ hasFailed: false, wasForked: false }));

const unsaved = new Map<Slot, Case>();
let saving: Promise<void> | undefined;
let waiting: ReturnType<typeof setTimeout> | undefined;

/** Writing a long case would compete with the plan of the keystroke that changed it. */
const DRAWING_MS = 50;

/** The ids of the cases and runs whose latest write was refused. */
const refused = new Set<string>();

/** A refused write is shown, never thrown: the work goes on in memory. */
export async function stored(id: string, write: Promise<unknown>): Promise<void> {
  await write.then(
    () => refused.delete(id),
    () => refused.add(id),
  );
  if (refused.size > 0 !== useSaving.getState().hasFailed) useSaving.setState({ hasFailed: refused.size > 0 });
}

function flush(): Promise<void> {
  clearTimeout(waiting);
  waiting = undefined;
  return (saving ??= drain().finally(() => (saving = undefined)));
}

export const whenSaved = async (): Promise<void> => (waiting ? flush() : saving);

/** Writes at once. Edits made during a write go in the next one. */
export function save(slot: Slot, subject: Case): Promise<void> {
  unsaved.set(slot, subject);
  return flush();
}

function saveAfterDrawing(slot: Slot, subject: Case): void {
  unsaved.set(slot, subject);
  waiting ??= setTimeout(flush, DRAWING_MS);
}

async function drain(): Promise<void> {
  for (const [slot, subject] of unsaved) {
    unsaved.delete(slot);
    await stored(
      slot.id,
      saveCase({ ...slot, subject }).then(({ id, revision }) => {
        if (id !== slot.id) useSaving.setState({ wasForked: true });
        Object.assign(slot, { id, revision });
      }),
    );
  }
}

/** Saves each edit, and has the browser ask before a page with unsaved work is left. Returns the way to stop. */
export function saveEdits(): () => void {
  const guard = (event: Event): void => {
    if (waiting || saving || refused.size > 0) event.preventDefault();
    void whenSaved();
  };
  addEventListener('beforeunload', guard);
  const unsubscribe = useCase.subscribe(({ slot, subject, epoch }, previous) => {
    if (!slot || !subject || slot !== previous.slot || subject === previous.subject) return;
    void (epoch === previous.epoch ? saveAfterDrawing : save)(slot, subject);
  });
  return () => {
    unsubscribe();
    removeEventListener('beforeunload', guard);
  };
}
