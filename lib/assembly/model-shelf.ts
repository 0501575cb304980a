import { InputError } from '../case/input-error';
import type { ModelFiles } from '../case/model-files';
import { findModel, isSameModel } from '../case/models';
import { readModel, type LoadedModel } from './read-model';
import type { Tools } from './tools';

/** Where a host keeps models. No method may download one. */
export interface ModelStore {
  list(): Promise<string[]>;
  read(id: string): Promise<ModelFiles>;
  /** kitoken's module, which tokenizes for them. */
  wasm(): Promise<Uint8Array>;
}

export const NO_STORE: ModelStore = {
  list: async () => [],
  read: async () => ({}),
  wasm: async () => new Uint8Array(),
};

/** The models beyond the built-in ones: those that are loaded, and those that the store could supply. */
export class ModelShelf {
  private readonly loaded = new Map<string, LoadedModel>();
  private readonly loading = new Map<string, Promise<LoadedModel>>();
  private stored: string[] = [];

  constructor(
    private readonly builtIn: Tools,
    private readonly store: ModelStore,
  ) {}

  /** The id of the model that a name means. An exact id outranks a built-in model, which outranks a like name. */
  readonly idOf = (name: string): string | undefined => {
    if (this.loaded.has(name) || this.stored.includes(name)) return name;
    return findModel(name)?.id ?? [...this.loaded.keys(), ...this.stored].find((id) => isSameModel(id, name));
  };

  /** Undefined for a built-in or an unknown name. Throws for one that has yet to be loaded, which `whenReady` does. */
  find(name: string): LoadedModel | undefined {
    const id = this.idOf(name) ?? '';
    if (this.stored.includes(id) && !this.loaded.has(id)) throw new InputError('model_not_ready', { model: id });
    return this.loaded.get(id);
  }

  async refresh(): Promise<void> {
    // Files that were unusable may have been mended.
    this.loading.clear();
    // A folder of weights often has a built-in model in it, which needs no loading.
    this.stored = (await this.store.list()).filter((id) => findModel(id)?.id !== id);
  }

  async add(id: string, files: ModelFiles): Promise<LoadedModel> {
    const model = await readModel(id, files, this.builtIn, () => this.store.wasm());
    this.loaded.set(id, model);
    return model;
  }

  forget(id: string): void {
    this.loaded.delete(id);
    this.loading.delete(id);
  }

  /** Runs `work`, and again after loading each stored model that it turns out to need. */
  async whenReady<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    for (let hasLooked = false; ;) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const { code, params } = error.problem;
        if (code === 'model_not_ready') await this.load(String(params.model));
        else if (code !== 'unknown_model' || hasLooked) throw error;
        else {
          hasLooked = true;
          await this.refresh();
          if (!this.idOf(String(params.model))) throw error;
        }
      }
    }
  }

  /** Files that are unusable stay so, and are not read again for each line of a log. A failed read is tried again. */
  private async load(id: string): Promise<void> {
    if (!this.loading.has(id)) {
      const reading = this.store.read(id);
      this.loading.set(
        id,
        reading.then((files) => this.add(id, files)),
      );
      reading.catch(() => this.loading.delete(id));
    }
    await this.loading.get(id);
  }
}
