// The golden sets, and what the worker reports of the open one.
import { proxy, type Remote } from 'comlink';
import { create } from 'zustand';
import type { Problem } from '@/lib/case/input-error';
import { DEFAULT_TOP } from '@/lib/comparison/golden-set';
import type { Evaluation } from '@/lib/inference/evaluation';
import type { EndpointStatus } from '@/lib/inference/served-models';
import { database, deleteSet, newId, type SavedSet } from '@/lib/storage/database';
import { inspector, onRestart } from '@/lib/worker/client';
import type { GoldenService, SetNews } from '@/lib/worker/golden-service';
import { useCase } from '../../state/case-store';
import { stored } from '../../state/saving';
import { useChoices } from '../drafts';

interface SetState extends SetNews {
  /** How often the worker has been replaced. */
  restarts: number;
  /** Undefined while they are being read. */
  sets?: SavedSet[];
  problems: Problem[];
  /** What the last files brought, when it needs saying. */
  notes: string[];
  deleted?: { set: SavedSet; restore(): Promise<void> };
}

export const useSets = create<SetState>(() => ({ problems: [], notes: [], restarts: 0 }));

let service: Promise<Remote<GoldenService>> | undefined;

export const golden = (): Promise<Remote<GoldenService>> =>
  (service ??= inspector()
    .versions.goldenSets()
    .then(async (made) => {
      await made.listen(proxy((news: SetNews) => useSets.setState(news)));
      return made;
    }));

const chosenOf = (sets: SavedSet[] = [], id: string | undefined): SavedSet | undefined =>
  sets.find((set) => set.id === id) ?? sets[0];
export const openSet = (): SavedSet | undefined => chosenOf(useSets.getState().sets, useChoices.getState().setId);
export const useOpenSet = (): SavedSet | undefined =>
  chosenOf(
    useSets((state) => state.sets),
    useChoices((state) => state.setId),
  );

export async function readSets(): Promise<void> {
  if (!useSets.getState().sets) useSets.setState({ sets: await database.sets.toArray().catch(() => []) });
}

function show(set: SavedSet): void {
  useSets.setState(({ sets = [] }) => ({ sets: [...sets, set], problems: [], notes: [] }));
  useChoices.setState({ setId: set.id });
}

/** Its questions are asked with the open case's model, window, prompt and variables. */
export async function createSet(name: string): Promise<SavedSet | undefined> {
  const { value: setting, problem } = await (await golden()).settingOf(useCase.getState().subject!);
  if (problem) return void useSets.setState({ problems: [problem] });
  const set = {
    id: newId(),
    name,
    setting,
    rows: [],
    bases: {},
    documents: [],
    top: DEFAULT_TOP,
    repeats: 1,
    marks: {},
  };
  show(set);
  await stored(set.id, database.sets.put(set));
  return set;
}

/** The change is made to what is stored too, which another tab may have changed meanwhile. */
export function changeSet({ id }: SavedSet, change: (set: SavedSet) => Partial<SavedSet>): Promise<void> {
  const changed = (set: SavedSet): SavedSet => ({ ...set, ...change(set) });
  const before = useSets.getState().sets!.find((set) => set.id === id)!;
  useSets.setState(({ sets }) => ({ sets: sets!.map((set) => (set === before ? changed(set) : set)) }));
  const write = async (): Promise<unknown> => database.sets.put(changed((await database.sets.get(id)) ?? before));
  return stored(id, database.transaction('rw', database.sets, write));
}

export async function removeSet(set: SavedSet): Promise<void> {
  const putBack = await deleteSet(set.id);
  const restore = async (): Promise<void> => {
    await stored(set.id, putBack());
    useSets.setState({ deleted: undefined });
    show(set);
  };
  useSets.setState(({ sets }) => ({
    sets: sets!.filter(({ id }) => id !== set.id),
    deleted: { set, restore },
    problems: [],
    notes: [],
  }));
}

const PLANNED_FIELDS = ['id', 'setting', 'rows', 'bases', 'documents', 'top'] as const;
let loaded: SavedSet | undefined;

if (typeof window !== 'undefined')
  onRestart(() => {
    const wasInUse = service !== undefined && useSets.getState().view !== undefined;
    service = loaded = undefined;
    if (wasInUse)
      useSets.setState(({ restarts }) => ({ restarts: restarts + 1, progress: undefined, view: undefined }));
  });

/** The set is copied to the worker only when it has changed, and not for each keystroke in a prompt. */
export async function planSet(variants: Evaluation['variants']): Promise<void> {
  const worker = await golden();
  const set = openSet();
  if (!set) return;
  if (PLANNED_FIELDS.some((field) => set[field] !== loaded?.[field])) void worker.load(set.id, set);
  loaded = set;
  await worker.plan(variants, set.repeats);
}

export async function runSet(statuses: EndpointStatus[], again: boolean): Promise<void> {
  const { problem } = await (await golden()).run(statuses, useChoices.getState().concurrency, again);
  useSets.setState({ problems: problem ? [problem] : [] });
}
