import { expect, test } from 'vitest';
import { compressionQuality } from '../../bench/quality-compression';
import { selectionQuality } from '../../bench/quality-selection';
import { sharedFile } from '../../lib/testing/conformance';
import { engine } from '../../lib/testing/engine';

test.each([
  ['compression keeps the answer', compressionQuality, 2],
  ['selection finds the tool', selectionQuality, 1],
])('%s as often as its targets ask', (_what, measure, targets) => {
  const scores = measure(sharedFile(), engine).filter(({ target }) => target);
  expect(scores).toHaveLength(targets);
  for (const { what, hits, total, target } of scores) expect((100 * hits) / total, what).toBeGreaterThanOrEqual(target);
});
