import { create } from 'zustand';
import { isImported, type AssembledCase, type Case } from '@/lib/case/case';
import type { Problem } from '@/lib/case/input-error';
import type { SavedCase } from '@/lib/storage/database';
import { inspectInWorker } from '@/lib/worker/client';
import type { Inspection, Ran } from '@/lib/worker/inspection';

/** Where the open case is saved. Saving updates it in place, as revisions are not for display. */
export type Slot = Omit<SavedCase, 'subject' | 'savedAtMs'>;

interface CaseState {
  slot?: Slot;
  subject?: Case;
  past: Case[];
  future: Case[];
  /** Changes when the case changes by anything but typing, so that editors take their text anew. */
  epoch: number;
  /** Of the latest version that could be planned. */
  inspection?: Inspection;
  /** The version that `inspection` or `problem` is about. */
  inspected?: Case;
  problem?: Problem;
  /** Findings judge the run that is shown, while its plan is the case's. */
  ran?: Ran;
}

const MAX_UNDO_STEPS = 200;
/** Edits to one field that follow each other this closely are undone together. */
const GESTURE_MS = 1000;

export const useCase = create<CaseState>(() => ({ past: [], future: [], epoch: 0 }));

// For panels that are shown only while there is a plan. Each takes its own, so that a keystroke leaves the frame alone.
export const useInspection = (): Inspection => useCase((state) => state.inspection)!;
export const useSubject = (): Case => useCase((state) => state.subject)!;
/** The version of the case that the plan on the screen is about. */
export const useInspected = (): Case => useCase((state) => state.inspected ?? state.subject)!;
export const useIsImported = (): boolean => useCase(({ subject }) => !!subject && isImported(subject));

let gesture: { field?: string; atMs: number } = { atMs: 0 };
let inspecting: Promise<void> | undefined;

/** Plans the latest version. Versions that were replaced while the worker was busy are skipped. */
export function inspectLatest(): Promise<void> {
  return (inspecting ??= catchUp().finally(() => (inspecting = undefined)));
}

async function catchUp(): Promise<void> {
  for (let state = useCase.getState(); state.subject && state.subject !== state.inspected; state = useCase.getState()) {
    const { value, problem } = await inspectInWorker(state.subject, state.ran);
    if (useCase.getState().slot !== state.slot || useCase.getState().ran !== state.ran) continue;
    useCase.setState({ inspected: state.subject, problem, ...(value && { inspection: value }) });
  }
}

function change(changes: Partial<CaseState>): void {
  useCase.setState(changes);
  void inspectLatest();
}

export function showCase(slot: Slot, subject: Case, inspection?: Inspection): void {
  gesture = { atMs: 0 };
  const epoch = useCase.getState().epoch + 1;
  change({
    slot,
    subject,
    inspection,
    inspected: inspection && subject,
    problem: undefined,
    past: [],
    future: [],
    epoch,
  });
}

/** Edits the open case. `field` names what is being typed in or dragged. */
export function edit(apply: (subject: Case) => Case, field?: string): void {
  const { subject, past, epoch } = useCase.getState();
  if (!subject) return;
  const next = apply(subject);
  if (next === subject) return;
  const continues = field !== undefined && field === gesture.field && Date.now() - gesture.atMs < GESTURE_MS;
  gesture = { field, atMs: Date.now() };
  change({
    subject: next,
    past: continues ? past : [...past, subject].slice(-MAX_UNDO_STEPS),
    future: [],
    epoch: field ? epoch : epoch + 1,
  });
}

export function editAssembled(apply: (subject: AssembledCase) => Case, field?: string): void {
  edit((subject) => (isImported(subject) ? subject : apply(subject)), field);
}

/** For when typing in one editor has changed the text of others. */
export const refreshEditors = (): void => useCase.setState(({ epoch }) => ({ epoch: epoch + 1 }));

function step(from: 'past' | 'future', to: 'past' | 'future'): void {
  const state = useCase.getState();
  const subject = state[from].at(-1);
  if (!subject) return;
  gesture = { atMs: 0 };
  change({ subject, [from]: state[from].slice(0, -1), [to]: [...state[to], state.subject], epoch: state.epoch + 1 });
}

export const undo = (): void => step('past', 'future');
export const redo = (): void => step('future', 'past');

/** For when the prompts, or the run that is shown, have changed under the case. */
export function inspectAgain(): void {
  const { subject } = useCase.getState();
  if (subject) change({ inspected: undefined });
}
