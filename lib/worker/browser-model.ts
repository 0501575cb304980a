// The model that runs in this browser: downloaded once the user has agreed, then kept.
import { wrap, type Remote } from 'comlink';
import { InputError } from '../case/input-error';
import { findModel } from '../case/models';
import { bytesOf, type Device, type Offer } from '../case/weights';
import { sendToGenerator, type Generator, type Sampling } from '../inference/local-completion';
import type { Send } from '../inference/run';
import { errorOf } from '../inference/server-error';
import { dropWeights, keepWeights, keptWeights, type Weights } from '../storage/weights-cache';
import type { Desk, Outcome } from './desk';
import type { ModelRunner } from './generator-worker';

export interface BrowserModelState {
  offer: Offer;
  device: Device;
  isHere: boolean;
}

/** WASM addresses 4 GB, which the cache of a longer text would not leave the weights. */
const MAX_WINDOW = 8192;
/** The model gives a score for every word at every place that it reads at once. */
const READ_AT_ONCE = 64;

/** An ONNX build counts as its original does. */
export const countedAs = (id: string): string => findModel(id.replace(/-onnx$/i, ''))?.id ?? id;

async function bestDevice(): Promise<Device> {
  type Gpu = { requestAdapter(): Promise<{ features: Set<string> } | null> };
  const adapter = await (navigator as { gpu?: Gpu }).gpu?.requestAdapter().catch(() => null);
  return adapter?.features.has('shader-f16') ? 'webgpu' : 'wasm';
}

const deviceFor = async ({ precision }: Offer): Promise<Device> => (precision === 'q8' ? 'wasm' : bestDevice());

export class BrowserModel {
  private weights?: Weights;
  private generator?: Promise<Generator>;
  private worker?: Worker;
  private stopper?: AbortController;
  /** One reply at a time. */
  private turn: Promise<void> = Promise.resolve();

  constructor(private readonly desk: Desk) {}

  private async ask(query: Record<string, string>, signal?: AbortSignal): Promise<Response> {
    const response = await fetch(`${this.desk.origin}/api/weights?${new URLSearchParams(query)}`, { signal }).catch(
      () => {
        throw new InputError('app_unreachable');
      },
    );
    if (!response.ok) throw await errorOf(response);
    return response;
  }

  private async kept(): Promise<Weights | undefined> {
    return (this.weights ??= await keptWeights((await (await this.ask({})).json()).id));
  }

  state(): Promise<Outcome<BrowserModelState & { model: string }>> {
    return this.desk.attempt(async () => {
      const { blobs, ...kept } = (await this.kept()) ?? {};
      const offer: Offer = blobs ? kept : await (await this.ask({ device: await bestDevice() })).json();
      return { offer, device: await deviceFor(offer), isHere: !!blobs, model: countedAs(offer.id) };
    });
  }

  /** If the browser will not store it, it lasts until the page is closed. */
  download(offer: Offer, onProgress: (share: number) => void): Promise<Outcome<void>> {
    const { signal } = (this.stopper = new AbortController());
    let [done, told] = [0, 0];
    const count = (chunk: Uint8Array, controller: TransformStreamDefaultController<Uint8Array>): void => {
      done += chunk.length;
      if (done - told > bytesOf(offer) / 200) onProgress((told = done) / bytesOf(offer));
      controller.enqueue(chunk);
    };
    return this.desk.attempt(async () => {
      const blobs: Weights['blobs'] = {};
      try {
        for (const { name, bytes } of offer.files) {
          const { body } = await this.ask({ file: name }, signal);
          const blob = await new Response(body?.pipeThrough(new TransformStream({ transform: count })))
            .blob()
            .catch(() => undefined);
          if (blob?.size !== bytes) throw new InputError('download_broke', { file: name });
          blobs[name] = blob;
        }
      } catch (error) {
        if (signal.aborted) return;
        throw error;
      }
      this.weights = { ...offer, blobs };
      await keepWeights(this.weights).catch(() => undefined);
    });
  }

  cancel(): void {
    this.stopper?.abort();
  }

  async remove(): Promise<void> {
    await this.turn;
    this.unload();
    this.weights = undefined;
    await dropWeights();
  }

  private unload(): void {
    this.worker?.terminate();
    this.generator = undefined;
  }

  /** A runtime that has failed, as when it ran out of memory, cannot be used again. */
  private readonly failed = (error: Error): never => {
    this.unload();
    throw new InputError('browser_model_failed', { detail: String(error?.message ?? error) });
  };

  readonly send: Send = async (path, body, signal) => {
    const weights = await this.kept();
    if (!weights) throw new InputError('weights_not_here');
    const generator = await (this.generator ??= this.start(weights).catch(this.failed));
    return sendToGenerator(countedAs(weights.id), generator, await this.desk.engine)(path, body, signal);
  };

  private async start(weights: Weights): Promise<Generator> {
    this.worker = new Worker(new URL('./generator-worker.ts', import.meta.url), { type: 'module' });
    const runner = wrap<ModelRunner>(this.worker);
    const device = await deviceFor(weights);
    const { endIds, window } = await runner.load(weights, device);
    return {
      label: `${weights.id}, ${weights.precision}, ${device}`,
      window: Math.min(window, MAX_WINDOW),
      tokens: (ids, sampling, signal) => this.generate(runner, [...ids], sampling, endIds, signal),
    };
  }

  private async *generate(
    runner: Remote<ModelRunner>,
    ids: number[],
    sampling: Sampling,
    endIds: number[],
    signal: AbortSignal,
  ): AsyncGenerator<{ id: number; isLast: boolean }> {
    const { worker, turn } = this;
    let release!: () => void;
    this.turn = new Promise((resolve) => (release = resolve));
    try {
      await turn;
      if (worker !== this.worker || !this.generator) throw new InputError('weights_not_here');
      await runner.reset();
      for (let read = READ_AT_ONCE; read < ids.length && !signal.aborted; read += READ_AT_ONCE)
        await runner.next(ids.slice(0, read), sampling).catch(this.failed);
      for (let isLast = false; !isLast;) {
        signal.throwIfAborted();
        const id = await runner.next(ids, sampling).catch(this.failed);
        ids.push(id);
        isLast = endIds.includes(id);
        yield { id, isLast };
      }
    } finally {
      release();
    }
  }
}
