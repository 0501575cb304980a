import { proxy } from 'comlink';
import { create } from 'zustand';
import type { Problem } from '@/lib/case/input-error';
import { citablesOf } from '@/lib/case/plan';
import { outcomeOf, recordOf, type RecordedRun } from '@/lib/inference/recorded-run';
import type { RunResult } from '@/lib/inference/run';
import { database, newId, type SavedRun } from '@/lib/storage/database';
import { inspector } from '@/lib/worker/client';
import type { Inspection } from '@/lib/worker/inspection';
import { inspectAgain, inspectLatest, useCase, type Slot } from './case-store';
import { save, stored } from './saving';

interface RunState {
  /** Of the open case, oldest first. */
  runs: SavedRun[];
  shownId?: string;
  /** The run that this tab is streaming. It goes on, and is saved, when another case is opened. */
  liveId?: string;
  endpoint: string;
}

/** A tab that closes in mid-stream keeps what had arrived up to this long before. */
const CHECKPOINT_MS = 500;

export const useRuns = create<RunState>(() => ({ runs: [], endpoint: 'main' }));

export const shownRun = ({ runs, shownId }: RunState): SavedRun | undefined => runs.find(({ id }) => id === shownId);

useRuns.subscribe((state, before) => {
  const run = shownRun(state);
  const outcome = run && outcomeOf(run.result);
  if (run === shownRun(before) || !(outcome ?? useCase.getState().ran)) return;
  useCase.setState({ ran: outcome && { digest: run.plan.digest, outcome } });
  inspectAgain();
});

export async function loadRuns(slot: Slot): Promise<void> {
  useRuns.setState({ runs: [], shownId: undefined });
  const runs = await database.runs
    .where({ caseId: slot.id })
    .sortBy('startedAtMs')
    .catch(() => []);
  if (useCase.getState().slot === slot && runs.length > 0) useRuns.setState({ runs, shownId: runs.at(-1)!.id });
}

/** The runs that a case file brought. */
export async function takeRuns(slot: Slot, recorded: RecordedRun[]): Promise<void> {
  if (recorded.length === 0) return;
  const runs = recorded.map((run) => ({ ...run, id: newId(), caseId: slot.id }));
  useRuns.setState({ runs, shownId: runs.at(-1)!.id });
  await stored(runs[0]!.id, database.runs.bulkPut(runs));
}

/** Keeps a run that was made elsewhere than in the Run panel, and leaves the shown one as it is. */
export async function keepRun(recorded: RecordedRun): Promise<void> {
  const { slot, subject } = useCase.getState();
  if (slot!.revision === 0) await save(slot!, subject!);
  const run = { ...recorded, id: newId(), caseId: slot!.id };
  useRuns.setState(({ runs }) => ({ runs: [...runs, run] }));
  await stored(run.id, database.runs.put(run));
}

export async function startRun(): Promise<void> {
  await inspectLatest();
  const { inspection, problem } = useCase.getState();
  if (!inspection?.plan.request || problem || useRuns.getState().liveId) return;
  const id = newId();
  useRuns.setState({ liveId: id, shownId: id });
  await stream(id, inspection);
}

/** Runs a plan of the open case, and saves it under `id` as it arrives. */
export async function stream(
  id: string,
  planned: Pick<Inspection, 'plan' | 'prompt'>,
  endpoint = useRuns.getState().endpoint,
): Promise<void> {
  const { slot, subject } = useCase.getState();
  if (!slot || !subject) return;
  const startedAtMs = Date.now();
  const [plan, citables] = [recordOf(planned.plan), citablesOf(planned.plan)];
  if (slot.revision === 0) void save(slot, subject);

  let checkpoint: ReturnType<typeof setTimeout> | undefined;
  let run: SavedRun;
  const write = (): void => {
    clearTimeout(checkpoint);
    checkpoint = undefined;
    void stored(id, database.runs.put(run));
  };
  let hasEnded = false;
  const record = (result: RunResult): void => {
    // Progress comes on a channel of its own, and can arrive after the end.
    if (hasEnded) return;
    hasEnded = result.status !== 'streaming';
    run = { id, caseId: slot.id, startedAtMs, endpoint, plan, citables, result };
    const isOpen = useCase.getState().slot?.id === slot.id;
    useRuns.setState(({ runs, liveId }) => ({
      runs: isOpen ? [...runs.filter((other) => other.id !== id), run] : runs,
      liveId: hasEnded && liveId === id ? undefined : liveId,
    }));
    if (hasEnded) write();
    else checkpoint ??= setTimeout(write, CHECKPOINT_MS);
  };
  const { ids, text } = planned.prompt;
  const ended: RunResult | { problem: Problem } = await inspector().runs.run(
    planned.plan,
    { ids, text },
    endpoint,
    proxy(record),
  );
  if (!('problem' in ended)) record(ended);
  // The worker crashed. What had arrived is kept.
  else if (run!) record({ ...run.result, status: 'failed', error: ended.problem as Problem });
  else useRuns.setState({ liveId: undefined });
}

export const stopRun = (): Promise<void> => inspector().runs.stop();
