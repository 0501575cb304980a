import { create } from 'zustand';
import { isImported, parseCase, type Case } from '@/lib/case/case';
import { problemOf, type Problem } from '@/lib/case/input-error';
import { DEFAULT_MODEL } from '@/lib/case/models';
import type { PromptFile } from '@/lib/case/prompt';
import { LINK_PREFIX } from '@/lib/sharing/link';
import { database, newId } from '@/lib/storage/database';
import type { Surroundings } from '@/lib/worker/calls';
import { inspectInWorker, inspector } from '@/lib/worker/client';
import type { Inspection } from '@/lib/worker/inspection';
import { addFiles } from './adding';
import { inspectAgain, showCase, useCase, type Slot } from './case-store';
import { closeLog, listCalls, useLog } from './log-store';
import { openModels } from './model-store';
import { loadRuns, takeRuns } from './run-store';
import { save, useSaving } from './saving';
import { servedModels } from './server-queries';
import { select, showTab } from './view-store';

export const EXAMPLES = {
  trainingBudget: 'training-budget.yaml',
  longConversation: 'long-conversation.yaml',
  runbook: 'runbook.yaml',
  cloudTools: 'cloud-tools.yaml',
  groundedAnswer: 'grounded-answer.yaml',
  toolCall: 'tool-call.json',
} as const;

/** Something to open: a file, or pasted text. */
export interface Source {
  blob: Blob;
  name: string;
  /** Pasted text is kept, so that a mistake in it can be mended. */
  text?: string;
  /** An example is saved only once it is changed or run. */
  isExample?: boolean;
  /** If it is neither a request nor a case, it is added to the open case. */
  isDropped?: boolean;
}

interface OpeningState {
  isDialogOpen: boolean;
  isBusy: boolean;
  failure?: { problem: Problem; source?: Source };
}

export const useOpening = create<OpeningState>(() => ({ isDialogOpen: false, isBusy: false }));

const BLANK_RESERVE = 1024;
const OPEN_CASE_KEY = 'open-case';
const UNREACHABLE: Problem = { code: 'app_unreachable', params: {}, place: {} };
let latestAttempt = 0;
/** Settles once the worker has the prompts, without which no case can be planned. */
let promptsAreIn: () => void;
const prompted = new Promise<void>((resolve) => (promptsAreIn = resolve));
let hasStarted = false;

function show(slot: Slot, subject: Case, inspection?: Inspection): void {
  showCase(slot, subject, inspection);
  select(undefined);
  useSaving.setState({ wasForked: false });
  void loadRuns(slot);
}

function fail(problem: Problem, source?: Source): void {
  useOpening.setState({ isDialogOpen: true, isBusy: false, failure: { problem, source } });
}

/** Closes the dialog, and gives up on any file that is still being read. */
export function cancelOpening(): void {
  latestAttempt++;
  useOpening.setState({ isDialogOpen: false, isBusy: false, failure: undefined });
}

/** For a case that would not open because its model is not at hand: it is opened again once that is loaded. */
export function loadModelFor(source: Source, id: string): void {
  cancelOpening();
  openModels({ id, onLoaded: () => void openSource(source) });
}

export const pasted = (text: string, name: string): Source => ({ blob: new Blob([text]), name, text });

const slotFor = ({ name }: Source, yaml?: string): Slot => ({ id: newId(), revision: 0, name, yaml });

/** Whether a file that would not open is material for the open case, and not a request or a case with a mistake in it. */
async function isMaterial({ blob, name, isDropped }: Source, { code, params }: Problem): Promise<boolean> {
  const { subject } = useCase.getState();
  if (!isDropped || !subject || isImported(subject)) return false;
  if (code === 'wrong_kind') return params.found !== 'prompt';
  return /\.(?:txt|text|md|markdown|mdx|rst)$/i.test(name) && !/^\s*\{/.test(await blob.slice(0, 100).text());
}

const currentModel = (): string => useCase.getState().inspection?.plan.model ?? DEFAULT_MODEL;
export const surroundings = (): Surroundings => ({ standIn: currentModel(), served: servedModels() });

/**
 * The open case is replaced only once the new one has been read and planned. `wanted` picks a call of the open log,
 * which, like an example, is saved only once it is changed or run.
 */
export async function openSource(source: Source, wanted?: number): Promise<void> {
  const fragment = /^\s*<?https?:\/\/[^\s#]*(#case=[^]*)/.exec(source.text ?? '')?.[1];
  if (fragment) return openLink(fragment);
  const attempt = ++latestAttempt;
  useOpening.setState({ isBusy: true });
  await prompted;
  const around = surroundings();
  const { value, problem } = await inspector().open(source.blob, around, { wanted, isExample: source.isExample });
  if (attempt !== latestAttempt) return;
  if (problem && (await isMaterial(source, problem))) {
    cancelOpening();
    return addFiles([source]);
  }
  if (problem) return fail(problem, source);
  const slot = slotFor(source, value.yaml);
  cancelOpening();
  if (wanted === undefined) closeLog();
  if (wanted === undefined && value.hasMore) {
    void listCalls(source, around);
    showTab('calls');
  }
  useLog.setState({ openIndex: value.index });
  show(slot, value.subject, value.inspection);
  const isKept = !source.isExample && wanted === undefined;
  await Promise.all([takeRuns(slot, value.runs), isKept && save(slot, value.subject)]);
}

/** Like an example, it is saved only once it is changed or run. */
export async function openUnsaved(slot: Slot, subject: Case): Promise<void> {
  const { value } = await inspectInWorker(subject);
  closeLog();
  show(slot, subject, value);
}

/** A shared case opens as a new one, and its link leaves the address so that a reload makes no second copy. */
async function openLink(fragment: string): Promise<void> {
  await prompted;
  const { value: text, problem } = await inspector().sharedText(fragment);
  if (problem) return fail(problem);
  await openSource({ blob: new Blob([text]), name: 'link.json' });
  if (location.hash === fragment && !useOpening.getState().failure)
    history.replaceState(null, '', location.pathname + location.search);
}

export function openNew(slot: Slot, subject: Case): void {
  useLog.setState({ openIndex: undefined });
  show(slot, subject);
  void save(slot, subject);
}

export function openBlank(title: string, persona: string): void {
  closeLog();
  const model = currentModel();
  const prompt = { layers: { persona }, budget: { response_reserve: BLANK_RESERVE } };
  openNew({ id: newId(), revision: 0, name: title }, parseCase({ title, model, prompt, question: '' }));
  select({ block: ':question' });
}

export async function example(file: string, folder = 'examples'): Promise<Source | undefined> {
  const response = await fetch(`/${folder}/${file}`).catch(() => undefined);
  return response?.ok ? { blob: await response.blob(), name: file, isExample: true } : undefined;
}

export async function openExample(file: string): Promise<void> {
  const source = await example(file);
  return source ? openSource(source) : fail(UNREACHABLE);
}

/** Opens even when it cannot be planned now, as when its prompt file has gone: the workbench then says why. */
function showSaved({ id, revision, name, yaml, draft, subject }: Slot & { subject: Case }): void {
  try {
    show({ id, revision, name, yaml, draft }, parseCase({ ...subject }));
  } catch (error) {
    fail(problemOf(error));
  }
}

export function openSaved(saved: Slot & { subject: Case }): void {
  cancelOpening();
  closeLog();
  showSaved(saved);
}

/** For when the open case has been deleted. */
export async function openLatest(): Promise<void> {
  const saved = await database.cases.orderBy('savedAtMs').last();
  return saved ? openSaved(saved) : openExample(EXAMPLES.trainingBudget);
}

/**
 * The case of a link; after a reload, the case that this tab had open; in a new tab, the one saved last; or else the worked example. It
 * gives way to anything that the user has opened meanwhile.
 */
async function openFirst(): Promise<void> {
  const isWanted = (): boolean => !useCase.getState().subject;
  addEventListener('pagehide', () => sessionStorage.setItem(OPEN_CASE_KEY, useCase.getState().slot?.id ?? ''));
  const openLinked = async (): Promise<void> =>
    location.hash.startsWith(LINK_PREFIX) ? openLink(location.hash) : undefined;
  addEventListener('hashchange', openLinked);
  await openLinked();
  const id = sessionStorage.getItem(OPEN_CASE_KEY);
  const saved = await (id ? database.cases.get(id) : database.cases.orderBy('savedAtMs').last()).catch(() => undefined);
  if (saved && isWanted()) showSaved(saved);
  if (!isWanted()) return;
  const source = await example(EXAMPLES.trainingBudget);
  if (!source) return fail(UNREACHABLE);
  const { value, problem } = await inspector().open(source.blob, surroundings(), { isExample: true });
  if (isWanted())
    return problem ? fail(problem, source) : show(slotFor(source, value.yaml), value.subject, value.inspection);
}

/** Gives the worker the server's prompts, at first and whenever they change. */
export function takePrompts(files: PromptFile[]): void {
  void inspector().setPrompts(files);
  promptsAreIn();
  inspectAgain();
  if (!hasStarted) void openFirst();
  hasStarted = true;
}
