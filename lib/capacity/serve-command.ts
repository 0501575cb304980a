import type { SizedModel } from './known-models';
import { withDefaults, type Setup } from './setup';

/** vLLM quantises to FP8 as it loads, but cannot make any other precision from the files that it is given. */
export function needsOtherCheckpoint({ architecture }: SizedModel, { weightType }: Setup): boolean {
  const own = architecture.weightType;
  return weightType !== undefined && weightType !== own && !(own === 'bf16' && weightType === 'fp8');
}

function shellWord(text: string): string {
  // A folder whose name starts with a dash would be read as an option.
  const word = text.startsWith('-') ? `./${text}` : text;
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The command that starts one server of a setup. `extraFlags` are ours, and already quoted. */
export function serveCommand(model: SizedModel, setup: Setup, extraFlags: string[] = []): string {
  const { architecture } = model;
  const { tp, pp, utilization, kvBytes, weightType, prefixCaching } = withDefaults(architecture, setup);
  const isOther = needsOtherCheckpoint(model, setup);
  const flags = [
    isOther && `--served-model-name ${shellWord(model.id)}`,
    setup.window && `--max-model-len ${setup.window}`,
    tp > 1 && `--tensor-parallel-size ${tp}`,
    pp > 1 && `--pipeline-parallel-size ${pp}`,
    `--gpu-memory-utilization ${utilization}`,
    !isOther && weightType !== architecture.weightType && '--quantization fp8',
    kvBytes === 1 && '--kv-cache-dtype fp8',
    setup.blockSize && `--block-size ${setup.blockSize}`,
    setup.maxBatchedTokens && `--max-num-batched-tokens ${setup.maxBatchedTokens}`,
    setup.maxSequences && `--max-num-seqs ${setup.maxSequences}`,
    prefixCaching ? architecture.state && '--enable-prefix-caching' : '--no-enable-prefix-caching',
  ];
  const source = isOther ? `"$${weightType.toUpperCase()}_CHECKPOINT"` : shellWord(model.id);
  return [`vllm serve ${source}`, ...flags.filter(Boolean), ...extraFlags].join(' \\\n  ');
}
