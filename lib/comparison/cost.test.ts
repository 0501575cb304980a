import { expect, test } from 'vitest';
import { problemFrom } from '../testing/engine';
import { costOf, costPerSuccess } from './cost';

const rates = { input: 2, cached: '0.5', output: 8 };

test('cached tokens are a part of the input, and the arithmetic is decimal', () => {
  expect(costOf({ input: 1000, cached: 400, output: 200 }, rates)).toBe('0.003');
  expect(costOf({ input: 3, cached: 0, output: 0 }, { ...rates, input: 0.1 })).toBe('0.0000003');
});

test('unknown usage is an unknown cost, and impossible usage an error', () => {
  expect(costOf({ input: 1000, cached: null, output: 200 }, rates)).toBeUndefined();
  for (const usage of [{ input: 1, cached: 2, output: 0 }, { output: -1 }])
    expect(problemFrom(() => costOf(usage, rates)).code).toBe('bad_usage');
  for (const output of ['-1', '1,5', '', NaN])
    expect(problemFrom(() => costOf({}, { ...rates, output })).code).toBe('bad_rate');
});

test('a success pays for the failures too', () => {
  const run = (cost, succeeded) => ({ cost, succeeded });
  expect(costPerSuccess([run('0.1', true), run('0.2', false)])).toEqual({ cost: '0.3' });
  expect(costPerSuccess([run('0.1', false)])).toEqual({ because: 'no_successes' });
  expect(costPerSuccess([run('0.1', true), run(undefined, false)])).toEqual({ because: 'unknown_usage' });
});
