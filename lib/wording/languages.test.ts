import { expect, test } from 'vitest';
import { languageFor } from './languages';

test.each([
  [undefined, 'ko-KR,ko;q=0.9,en-US;q=0.8', 'ko'],
  [undefined, 'en;q=0.5, KO;q=0.8', 'ko'],
  [undefined, 'ja,en;q=0.9,ko;q=0.8', 'en'],
  [undefined, 'kok, ko;q=0', 'en'],
  ['en', 'ko', 'en'],
  ['xx', null, 'en'],
])('the choice %s and the header %s give %s', (chosen, header, language) =>
  expect(languageFor(chosen, header)).toBe(language),
);
