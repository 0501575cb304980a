import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { concurrencyCurve, fleetsFor, onEachGpu } from './alternatives';
import { capacityOf } from './capacity';
import { findGpu, GPUS } from './gpus';
import { findSizedModel } from './known-models';
import { serveCommand } from './serve-command';

const model = findSizedModel('Qwen3-14B');
const setup = { tp: 1, gpu: findGpu('L40S'), window: 8192 };

test('a measured pool stays with its own GPU', () => {
  const rows = onEachGpu(model.architecture, { ...setup, kvGib: 11 }, 4096, GPUS);
  expect(rows.filter(({ capacity }) => capacity.kv_method === 'logged').map(({ gpu }) => gpu.name)).toEqual(['L40S']);
});

test('the curve falls, and passes through the request', () => {
  const points = concurrencyCurve(model.architecture, setup, 2324, 40_960);
  expect(points.map(({ estimate }) => estimate)).toEqual(points.map(({ estimate }) => estimate).sort((a, b) => b - a));
  expect(points).toContainEqual({ tokens: 2324, ...capacityOf(model.architecture, setup, 2324).whole_requests });
  expect(points.at(-1).tokens).toBe(40_960);
});

test.each(['Qwen3-14B', 'Qwen3.5-122B-A10B', 'gemma-3-27b', 'DeepSeek-V3'])(
  'each setup for %s holds its users, and a server fewer would not',
  (name) => {
    const { architecture } = findSizedModel(name);
    const fleets = fleetsFor(architecture, setup, 4096, 500, GPUS);
    expect(fleets.length).toBeGreaterThan(8);
    expect(fleets.map(({ gpus }) => gpus)).toEqual(fleets.map(({ gpus }) => gpus).sort((a, b) => a - b));
    for (const { setup: each, copies, users } of fleets) {
      const { whole_requests, max_sequences, longest_context } = capacityOf(architecture, each, 4096);
      expect(copies * Math.min(whole_requests.low, max_sequences)).toBeGreaterThanOrEqual(500);
      expect(users - users / copies).toBeLessThan(500);
      expect(longest_context.low).toBeGreaterThanOrEqual(8192);
    }
  },
);

test('no setup cuts a block of quantised weights', () => {
  const sizes = (name) =>
    fleetsFor(findSizedModel(name).architecture, setup, 4096, 50, GPUS).map((fleet) => fleet.setup.tp);
  expect(sizes('Qwen3-235B-A22B')).toContain(8);
  expect(Math.max(...sizes('Qwen3-235B-A22B-FP8'))).toBe(4);
});

/** The arguments that a shell would hand to vLLM. */
const argumentsOf = (command) =>
  execFileSync('sh', ['-c', `vllm() { printf '%s\\0' "$@"; }\n${command}`], {
    env: { INT4_CHECKPOINT: '/my weights' },
    encoding: 'utf8',
  })
    .split('\0')
    .slice(0, -1);

test('the command states the setup', () => {
  const command = serveCommand(model, { ...setup, tp: 2, pp: 2, kvBytes: 1, weightType: 'fp8', prefixCaching: false });
  expect(argumentsOf(command).join(' ')).toBe(
    'serve Qwen/Qwen3-14B --max-model-len 8192 --tensor-parallel-size 2 --pipeline-parallel-size 2 --gpu-memory-utilization 0.92 --quantization fp8 --kv-cache-dtype fp8 --no-enable-prefix-caching',
  );
});

test('a model’s name stays one word of text', () => {
  const id = 'it\'s $(echo no) `echo no`; 한글\n"x"';
  expect(argumentsOf(serveCommand({ ...model, id }, setup))[1]).toBe(id);
  expect(argumentsOf(serveCommand({ ...model, id }, { ...setup, weightType: 'int4' })).slice(1, 4)).toEqual([
    '/my weights',
    '--served-model-name',
    id,
  ]);
});
