// Loading a model, and editing a case's chat template.
import { proxy } from 'comlink';
import { useEffect } from 'react';
import { create } from 'zustand';
import { withModel } from '@/lib/case/edits';
import { utf8Text } from '@/lib/case/file-text';
import { problemOf, type Problem } from '@/lib/case/input-error';
import { isModelFile, type ModelFile } from '@/lib/case/model-files';
import { MODELS, shortName } from '@/lib/case/models';
import type { Progress } from '@/lib/storage/model-download';
import type { ModelList } from '@/lib/worker/browser-models';
import { inspector } from '@/lib/worker/client';
import type { Outcome } from '@/lib/worker/desk';
import type { Added } from '@/lib/worker/model-service';
import { edit, inspectAgain, useCase } from './case-store';

/** What the dialog was opened for. */
export interface Wish {
  id?: string;
  /** Takes the place of changing the open case to the model. */
  onLoaded?(id: string): void;
}

interface ModelState {
  list: ModelList;
  /** Present while the dialog is open. */
  wish?: Wish;
  files: Partial<Record<ModelFile, Blob>>;
  work?: Progress | 'connecting' | 'reading';
  problem?: Problem;
  /** A model that the browser would not store. */
  unkept?: string;
  isTemplateOpen: boolean;
}

export const useModels = create<ModelState>(() => ({ list: { models: [] }, files: {}, isTemplateOpen: false }));

export async function listModels(): Promise<void> {
  useModels.setState({ list: await inspector().models.list() });
}

/** The built-in models, those at hand, and the one that is chosen. */
export function useModelChoices(chosen: string | undefined): { value: string; label: string }[] {
  const listed = useModels((state) => state.list.models);
  useEffect(() => void listModels(), []);
  const ids = new Set([...MODELS, ...listed].map(({ id }) => id).concat(chosen ?? []));
  return [...ids].map((id) => ({ value: id, label: shortName(id) }));
}

export function openModels(wish: Wish = {}): void {
  useModels.setState({ wish, problem: undefined });
  void listModels();
}

export function closeModels(): void {
  void inspector().models.cancel();
  useModels.setState({ wish: undefined, files: {}, work: undefined, problem: undefined });
}

export const showTemplate = (isTemplateOpen: boolean): void => useModels.setState({ isTemplateOpen });

export function chooseModel(id: string): void {
  const counted = useCase.getState().inspection?.plan.model;
  edit((subject) => withModel(subject, id, subject.model ?? counted));
}

async function load(work: ModelState['work'], loading: Promise<Outcome<Added | undefined>>): Promise<void> {
  const { wish } = useModels.getState();
  useModels.setState({ work, problem: undefined });
  const { value, problem } = await loading;
  void listModels();
  if (useModels.getState().wish !== wish) return;
  useModels.setState({ work: undefined, problem, unkept: value && !value.isKept ? value.id : undefined });
  if (!value) return;
  closeModels();
  (wish?.onLoaded ?? chooseModel)(value.id);
  inspectAgain();
}

export function downloadModel(id: string): Promise<void> {
  // Progress comes on a channel of its own, and can arrive after the end.
  const onProgress = (progress?: Progress): void =>
    useModels.setState(({ work }) => ({ work: work && (progress ?? 'reading') }));
  return load('connecting', inspector().models.download(id, proxy(onProgress)));
}

export const loadListed = (id: string): Promise<void> => load('reading', inspector().models.ready(id));

export const loadFiles = (id: string): Promise<void> =>
  load('reading', inspector().models.addFiles(id, useModels.getState().files));

export async function removeModel(id: string): Promise<void> {
  useModels.setState({ problem: (await inspector().models.remove(id)).problem });
  inspectAgain();
  await listModels();
}

const isTemplate = (name: string): boolean => /\.(?:jinja2?|j2)$/i.test(name);

/** Browsers number a second download, as in `tokenizer (1).json`. */
function roleOf(name: string): ModelFile | undefined {
  const plain = isTemplate(name) ? 'chat_template.jinja' : name.replace(/ ?\(\d+\)(?=\.json$)/, '');
  return isModelFile(plain) ? plain : undefined;
}

export function gatherFiles(given: File[]): void {
  const roles = given.flatMap((file) => (roleOf(file.name) ? [[roleOf(file.name), file]] : []));
  useModels.setState(({ files }) => ({ files: { ...files, ...Object.fromEntries(roles) }, problem: undefined }));
}

async function takeTemplate(file: File): Promise<void> {
  try {
    const chat_template = utf8Text(new Uint8Array(await file.arrayBuffer()));
    edit((subject) => ({ ...subject, chat_template }));
    showTemplate(true);
  } catch (error) {
    openModels();
    useModels.setState({ problem: problemOf(error) });
  }
}

/** Takes dropped files if they are a model's, or one chat template. A config.json alone may be anything. */
export function takeModelFiles(given: File[]): boolean {
  const isOpen = useModels.getState().wish !== undefined;
  if (!isOpen && given.length === 1 && isTemplate(given[0]!.name)) {
    void takeTemplate(given[0]!);
    return true;
  }
  if (!given.some(({ name }) => isOpen || roleOf(name)?.startsWith('tokenizer'))) return false;
  if (!isOpen) openModels();
  gatherFiles(given);
  return true;
}
