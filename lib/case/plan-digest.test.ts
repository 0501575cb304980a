import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { hasDigest, withDigest, withoutHashing } from './plan-digest';

const sha = (text) => createHash('sha256').update(text).digest('hex');
const planOf = (request) => withDigest({ request, digest: undefined });

test('every kind of copy has the digest', () => {
  const copies = [{ ...planOf('a') }, structuredClone(planOf('a')), JSON.parse(JSON.stringify(planOf('a')))];
  expect(copies).toEqual(Array(3).fill({ request: 'a', digest: sha('a') }));
  expect(Object.freeze(planOf('a')).digest).toBe(sha('a'));
  expect(planOf(undefined).digest).toBeUndefined();
});

test('a copy without hashing has the digest only once it was read', () => {
  const plan = planOf('a');
  expect(withoutHashing(plan).digest).toBeUndefined();
  expect(plan.digest).toBe(sha('a'));
  expect(withoutHashing(plan).digest).toBe(sha('a'));
});

test('a plan has a digest exactly when that is its request’s, whatever was asked before', () => {
  const requests = ['a', 'b', 'a', undefined, 'b', 'b'];
  for (const ran of requests)
    for (const request of requests)
      expect(hasDigest(planOf(request), ran && sha(ran))).toBe(ran !== undefined && ran === request);
});
