import { createTranslator } from 'use-intl/core';
import { expect, test } from 'vitest';
import messages from '../../messages/en.json';

const leaves = (node, prefix = '') =>
  Object.entries(node).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : leaves(value, `${prefix}${key}.`),
  );

test('every message is valid ICU', () => {
  const errors = [];
  const t = createTranslator({ locale: 'en', messages, onError: (error) => errors.push(error.message) });
  for (const [key, message] of leaves(messages)) {
    const values = Object.fromEntries([...message.matchAll(/\{(\w+)[,}]/g)].map(([, name]) => [name, 1]));
    t.markup(key, { ...values, b: (chunks) => chunks });
  }
  expect(errors).toEqual([]);
});
