// Runs the browser model, apart from the planner so that typing goes on meanwhile.
import type * as Transformers from '@huggingface/transformers';
import { expose } from 'comlink';
import type { Device } from '../case/weights';
import type { Sampling } from '../inference/local-completion';
import type { Weights } from '../storage/weights-cache';

type Cache = Transformers.DynamicCache;

const runtimeFile = (name: string): string => `${self.origin}/runtime/${name}`;

/** The whole library, with its model runtime. The copy in our bundles has tokenizers alone. */
async function loadLibrary({ blobs }: Weights): Promise<typeof Transformers> {
  const [library, packed] = await Promise.all([
    import(/* turbopackIgnore: true */ runtimeFile('transformers.js')) as Promise<typeof Transformers>,
    fetch(runtimeFile('onnx.wasm.gzip')),
  ]);
  const wasmBinary = await new Response(packed.body!.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  const fromBlobs = async (url: string): Promise<Response> => {
    const blob = blobs[String(url).split('/resolve/main/')[1]!];
    return blob
      ? new Response(blob, { headers: { 'content-length': String(blob.size) } })
      : new Response(null, { status: 404 });
  };
  // It is given every file, and so asks no server for any.
  Object.assign(library.env, {
    allowLocalModels: false,
    useBrowserCache: false,
    useWasmCache: false,
    fetch: fromBlobs,
  });
  Object.assign(library.env.backends.onnx.wasm!, { wasmBinary, wasmPaths: { mjs: runtimeFile('onnx.mjs') } });
  return library;
}

export class ModelRunner {
  private library!: typeof Transformers;
  private model!: Transformers.PreTrainedModel;
  private cache?: Cache;

  /** Gives the ids that end a turn, and the model's window. */
  async load(weights: Weights, device: Device): Promise<{ endIds: number[]; window: number }> {
    this.library = await loadLibrary(weights);
    this.model = await this.library.AutoModelForCausalLM.from_pretrained('browser/model', {
      device,
      dtype: weights.precision,
    });
    const config = this.model.config as unknown as { eos_token_id: number | number[]; max_position_embeddings: number };
    return {
      endIds: [this.model.generation_config?.eos_token_id ?? config.eos_token_id].flat(),
      window: config.max_position_embeddings,
    };
  }

  async reset(): Promise<void> {
    await this.cache?.dispose();
    this.cache = undefined;
  }

  /** The token after `ids`, of which only those added since the last call are read. */
  async next(ids: number[], { temperature, top_k }: Sampling): Promise<number> {
    const { Tensor, ones } = this.library;
    const input_ids = new Tensor('int64', BigInt64Array.from(ids, BigInt), [1, ids.length]);
    const options = {
      input_ids,
      attention_mask: ones([1, ids.length]),
      past_key_values: this.cache,
      max_new_tokens: 1,
      return_dict_in_generate: true,
    };
    const sampling = temperature > 0 ? { do_sample: true, temperature, top_k } : { do_sample: false };
    const output = (await this.model.generate({ ...options, ...sampling })) as {
      sequences: Transformers.Tensor;
      past_key_values: Cache;
    };
    this.cache = output.past_key_values;
    return Number(output.sequences.data[ids.length]);
  }
}

expose(new ModelRunner());
