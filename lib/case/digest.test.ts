import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { digestOf } from './digest';

test('a long text has its own SHA-256, whatever was hashed before it', () => {
  const long = '가😀'.repeat(20_000);
  for (const text of [
    long,
    long,
    `${long}!`,
    long.slice(0, 40_959),
    `a${long}`,
    `ab${long}`,
    `${long.slice(0, 9000)}x${long.slice(9001)}`,
    'short',
  ])
    expect(digestOf(text)).toBe(createHash('sha256').update(text).digest('hex'));
});
