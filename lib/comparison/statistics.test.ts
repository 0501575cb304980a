import { expect, test } from 'vitest';
import { mcNemarP, pairedResult, wilsonInterval } from './statistics';

// Newcombe 1998, Statistics in Medicine 17:857, the score method without continuity correction.
test.each([
  [81, 263, '0.2553', '0.3662'],
  [15, 148, '0.0624', '0.1605'],
  [0, 20, '0.0000', '0.1611'],
  [1, 29, '0.0061', '0.1718'],
])('Wilson’s interval for %i of %i', (passed, total, low, high) =>
  expect(wilsonInterval(passed, total).map((end) => end.toFixed(4))).toEqual([low, high]),
);

// Fagerland, Lydersen and Laake 2013, BMC Medical Research Methodology 13:91, the exact conditional test.
test.each([
  [1, 7, '0.0703'],
  [16, 6, '0.0525'],
])('McNemar’s exact test for %i and %i', (worse, better, p) => expect(mcNemarP(worse, better).toFixed(4)).toBe(p));

test('no change is no evidence, and thousands of cases do not overflow', () => {
  expect(pairedResult([{ a: true, b: true }])).toMatchObject({ worse: 0, better: 0, p_value: 1 });
  expect(mcNemarP(1500, 1500)).toBe(1);
  expect(mcNemarP(1400, 1600)).toBeCloseTo(0.00028, 5);
});
