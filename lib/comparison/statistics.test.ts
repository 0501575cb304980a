import { expect, test } from 'vitest';
import { mcNemarP, pairedResult, wilsonInterval } from './statistics';

// Newcombe's (1998) worked examples, as other libraries' tests quote them.
test.each([
  [81, 263, '0.2553', '0.3662'],
  [15, 148, '0.0624', '0.1605'],
  [0, 20, '0.0000', '0.1611'],
  [1, 29, '0.0061', '0.1718'],
])('Wilson’s interval for %i of %i', (passed, total, low, high) =>
  expect(wilsonInterval(passed, total).map((end) => end.toFixed(4))).toEqual([low, high]),
);

test('McNemar’s exact test gives the value of R’s contingencytables for its Cavo 2012 data', () =>
  expect(mcNemarP(16, 6).toFixed(6)).toBe('0.052479'));

test('no change is no evidence, and thousands of cases do not overflow', () => {
  expect(pairedResult([{ a: true, b: true }])).toMatchObject({ worse: 0, better: 0, p_value: 1 });
  expect(mcNemarP(1500, 1500)).toBe(1);
  expect(mcNemarP(1400, 1600)).toBeCloseTo(0.00028, 5);
});
