// The open case as YAML text. Text that cannot be applied is saved beside the case, as its draft.
import { create } from 'zustand';
import type { Case } from '@/lib/case/case';
import type { Problem } from '@/lib/case/input-error';
import { inspector } from '@/lib/worker/client';
import { edit, refreshEditors, useCase, type Slot } from './case-store';
import { save } from './saving';

interface CaseTextState {
  /** What the editor was last given. */
  source?: { text: string };
  /** The case, and the version of it, that the editor's text stands for. */
  slot?: Slot;
  subject?: Case;
  problem?: Problem;
}

export const useCaseText = create<CaseTextState>(() => ({}));

let isReading = false;

/** Applies the draft if it can be planned. Drafts that were replaced while the worker was busy are skipped. */
async function applyDraft(slot: Slot): Promise<void> {
  if (isReading) return;
  isReading = true;
  for (let read: string | undefined; slot.draft !== undefined && slot.draft !== read;) {
    read = slot.draft;
    const { value: subject, problem } = await inspector().readCase(read);
    if (useCase.getState().slot !== slot || slot.draft === undefined) break;
    useCaseText.setState({ problem, ...(subject && { subject }) });
    if (!subject) continue;
    Object.assign(slot, { yaml: read, draft: slot.draft === read ? undefined : slot.draft });
    edit(() => subject, 'yaml');
    refreshEditors();
  }
  isReading = false;
}

export function typeCaseText(text: string): void {
  const { slot, subject } = useCase.getState();
  if (!slot || !subject) return;
  slot.draft = text;
  void save(slot, subject);
  void applyDraft(slot);
}

/** Brings the text up to date with the case. `isNew` is for an editor that has just appeared, and has no text yet. */
export async function showCaseText(isNew: boolean): Promise<void> {
  const { slot, subject } = useCase.getState();
  const shown = useCaseText.getState();
  if (!slot || !subject) return;
  if (!isNew && shown.slot === slot && (shown.subject === subject || slot.draft !== undefined)) return;
  if (isNew) useCaseText.setState({ source: undefined, problem: undefined });
  const text = slot.draft ?? (await inspector().caseText(subject, slot.yaml));
  // The case may have changed, or the user may have typed, while the worker was writing.
  if (useCase.getState().subject !== subject || (slot.draft ?? text) !== text) return showCaseText(isNew);
  useCaseText.setState({ source: { text }, slot, subject, problem: undefined });
  void applyDraft(slot);
}

export function discardDraft(): void {
  const { slot, subject } = useCase.getState();
  if (!slot || !subject) return;
  slot.draft = undefined;
  void save(slot, subject);
  void showCaseText(true);
}
