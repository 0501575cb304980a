// Reads vLLM's start-up log, whole or in part, in the wording of 0.6 to 0.36.
import type { WeightType } from '../case/architecture';
import { InputError } from '../case/input-error';
import { readMetrics, CACHE_METRIC } from './metrics';
import { hasPool, kvBytesOf, readingSchema, type Reading } from './reading';
import { GIB } from './setup';

/** With its escape character, or with what a terminal, journal or JSON log leaves in its place. */
const COLOUR = /(?:\p{Cc}|␛|\^\[|\\u001b|\\x1b|\\033|#033)?\[\d{1,2}(?:;\d{1,3}){0,5}m/gu;
const NUMBER = String.raw`(-?\d[\d,]*(?:\.\d+)?)`;

const API_START = /vLLM (?:API )?server version|non-default args:/g;
const LOADING = /Initializing an? (?:V\d )?LLM engine|Model loading took/g;
const POOL_SIZE = /Available KV cache memory/g;
const START_END =
  /Maximum concurrency for|KV cache is needed|No available memory for the cache|Engine core initialization failed/g;

const offsetsOf = (text: string, pattern: RegExp): number[] => [...text.matchAll(pattern)].map(({ index }) => index);

/** A log may hold several starts, and each start a line from every rank. The last start is the one that counts. */
function lastStart(text: string): string {
  const apiStarts = offsetsOf(text, API_START);
  const loads = offsetsOf(text, LOADING);
  // An excerpt may have nothing but each start's results.
  const opening = [...apiStarts, ...loads].sort((a, b) => a - b);
  const beginnings = opening.length > 0 ? opening : offsetsOf(text, POOL_SIZE);
  const lastEnd = offsetsOf(text, START_END).findLast((offset) => offset < (beginnings.at(-1) ?? 0));
  // A start that was interrupted has no end but the next one's first line.
  const lastAbandoned = loads.findLast((offset) => offset < (apiStarts.at(-1) ?? 0));
  const boundary = Math.max(lastEnd ?? -1, lastAbandoned ?? -1);
  return boundary < 0 ? text : text.slice(beginnings.find((offset) => offset > boundary));
}

/** In a pattern, `#` stands for a number. */
function numbersIn(text: string, ...patterns: string[]): number[] {
  for (const pattern of patterns) {
    const matches = [
      ...text.matchAll(
        new RegExp(
          pattern.replace('#', () => NUMBER),
          'g',
        ),
      ),
    ];
    if (matches.length > 0) return matches.map((match) => Number(match[1]!.replaceAll(',', '')));
  }
  return [];
}

const lastMatch = (text: string, pattern: RegExp): string | undefined => [...text.matchAll(pattern)].at(-1)?.[1];

/** A setting as the engine's configuration, the list of arguments or the command line spells it. */
function settingIn(text: string, name: string): string | undefined {
  const flag = name.replaceAll('_', '-');
  const pattern = new RegExp(String.raw`(?:(?<![\w-])${name}(?:=|['"]: ?)|--${flag}[ =])['"]?(?!None\b)([\w.-]+)`, 'g');
  return lastMatch(text, pattern);
}

function weightTypeOf(method: string | undefined): WeightType | undefined {
  if (method === undefined) return undefined;
  return /fp4|awq|gptq|wna16|bitsandbytes/.test(method) ? 'int4' : /fp8/.test(method) ? 'fp8' : undefined;
}

/** JSON is left alone, since a request may quote a log. */
export const isStartupLog = (text: string): boolean =>
  !/^\s*(\{|\[\s*\{)/.test(text) &&
  /Available KV cache memory|KV cache size:|# GPU blocks:|cache_config_info\{/.test(text);

export function readStartupLog(pasted: string): Reading {
  if (pasted.trim() === '') throw new InputError('empty_input');
  // Terminals and documents wrap long lines, so every run of white space is read as one space.
  const whole = pasted.replace(COLOUR, '').replace(/\s+/g, ' ');
  const text = lastStart(whole);
  const last = (...patterns: string[]): number | undefined => numbersIn(text, ...patterns).at(-1);
  // All ranks get as many blocks as the one with the least room.
  const least = (...patterns: string[]): number | undefined => numbersIn(text, ...patterns).sort((a, b) => a - b)[0];
  const setting = (name: string): number => Number(settingIn(text, name));

  const kvBytesInUse = least('kv cache memory in use is # bytes');
  const kvGib =
    least(
      'Available KV cache memory: # ?GiB',
      String.raw`available KV cache memory \(# ?GiB`,
      'reserved for KV Cache is # ?GiB',
      'reserved # ?GiB memory for KV Cache',
      'kv cache memory in use is # ?GiB',
      'kv_cache_size=# ?GiB',
    ) ??
    (kvBytesInUse && kvBytesInUse / GIB);
  if ((kvGib !== undefined && kvGib <= 0) || text.includes('No available memory for the cache blocks'))
    throw new InputError('log_has_no_room');
  const prefixCaching = settingIn(text, 'enable_prefix_caching');
  const reading = readingSchema.parse({
    source: 'log',
    model:
      lastMatch(text, /with config: model='([^']{1,300})'/g) ??
      lastMatch(text, /'model(?:_tag)?': '([^']{1,300})'/g) ??
      lastMatch(text, /(?:Starting to load model|vllm serve) ([^\s'"-]\S{0,300}?)(?:\.\.\.)?(?= |$)/g),
    vllmVersion: lastMatch(text, /(?:LLM engine \(v|server version |█ version )(\d+\.\d+[\w.+]{0,60})/g),
    gpuName: lastMatch(text, /device_name=([\w-]{1,60})/g)?.replaceAll('_', ' '),
    gpuGib: last(
      String.raw`Free memory on device (?:\S+ )?\([\d.]+/# GiB`,
      String.raw`total_gpu_memory \(#GiB`,
      'total_gpu_memory=#GiB',
    ),
    tp: setting('tensor_parallel_size'),
    pp: setting('pipeline_parallel_size'),
    window:
      last('concurrency for # tokens', String.raw`max seq len \(#\)`, 'Using max model len #') ??
      (setting('max_seq_len') || setting('max_model_len')),
    maxBatchedTokens: setting('max_num_batched_tokens'),
    maxSequences: setting('max_num_seqs'),
    // A bare `block_size=` may be the file reader's.
    blockSize: last(
      'Setting attention block size to # tokens',
      'kv cache block size to #',
      "'block_size': #",
      '--block-size[ =]#',
    ),
    kvBytes: kvBytesOf(settingIn(text, 'kv_cache_dtype')),
    weightType: weightTypeOf(settingIn(text, 'quantization')),
    // vLLM's advice names other values of the flag, so the flag itself is the last resort.
    utilization: last(
      String.raw`Desired GPU memory utilization is \(#`,
      String.raw`gpu_memory_utilization \(#\)`,
      `gpu_memory_utilization(?:=|['"]: ?)#`,
      'The current --gpu-memory-utilization=#',
      '--gpu-memory-utilization #',
    ),
    prefixCaching: prefixCaching === undefined ? undefined : prefixCaching.toLowerCase() === 'true',
    weightsGib: numbersIn(text, 'Model loading took # ?Gi?B', 'model weights (?:took|take) # ?Gi?B')[0],
    kvGib,
    kvBlocks: least(String.raw`\x23 (?:GPU|cuda|rocm) blocks: #`),
    kvTokens: least('KV cache size: # tokens'),
    concurrency: least('tokens per request: #x'),
    didNotStart: /KV cache is needed|larger than the maximum number of tokens/.test(text) || undefined,
  });
  if (hasPool(reading)) return reading;
  if (pasted.includes(CACHE_METRIC)) return readMetrics(pasted);
  if (/out of memory|OutOfMemoryError/i.test(text)) throw new InputError('log_out_of_memory');
  if (/less than desired GPU memory utilization/.test(text)) throw new InputError('log_gpu_busy');
  throw new InputError(text === whole ? 'log_has_no_pool' : 'log_last_start_unfinished');
}
