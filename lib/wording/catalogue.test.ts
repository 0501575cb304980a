import { parse, TYPE } from '@formatjs/icu-messageformat-parser';
import { createTranslator } from 'use-intl/core';
import { expect, test } from 'vitest';
import en from '../../messages/en.json';
import ko from '../../messages/ko.json';

const leaves = (node, prefix = '') =>
  Object.entries(node).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : leaves(value, `${prefix}${key}.`),
  );

const english = Object.fromEntries(leaves(en));
const korean = Object.fromEntries(leaves(ko));
const keysWhere = (holds) => Object.keys(korean).filter(holds);
const isForCommandLine = (key) => /^cli\.|\.options\./.test(key);

const branchesOf = (element) =>
  element.children ? [element.children] : Object.values(element.options ?? {}).map(({ value }) => value);
const flattened = (elements) => elements.flatMap((element) => [element, ...branchesOf(element).flatMap(flattened)]);
const elementsOf = (message) => flattened(parse(message));

/** What a message asks of its caller. Korean has no plural forms, so a plural counts as a number. */
function termsOf(message) {
  const terms = elementsOf(message).flatMap(({ type, value, style, options = {} }) => {
    const cases = Object.keys(options);
    if (type === TYPE.literal || type === TYPE.pound) return [];
    if (type === TYPE.tag) return `<${value}>`;
    if (type === TYPE.select) return cases.map((name) => `${value}: ${name}`);
    // English's "one" becomes "=1" where it changes more than the grammar.
    if (type === TYPE.plural)
      return [`${value}, number`, ...cases.filter((name) => /^=(?!1$)/.test(name)).map((name) => `${value}: ${name}`)];
    return [value, TYPE[type], ...(style ? [JSON.stringify(style.tokens ?? style)] : [])].join(', ');
  });
  return [...new Set(terms)].sort();
}

test.each([
  ['en', en],
  ['ko', ko],
])('every message in %s is valid ICU', (locale, messages) => {
  const errors = [];
  const t = createTranslator({ locale, messages, onError: (error) => errors.push(error.message) });
  for (const [key, message] of leaves(messages)) {
    const values = Object.fromEntries([...message.matchAll(/\{(\w+)[,}]/g)].map(([, name]) => [name, 1]));
    t.markup(key, { ...values, b: (chunks) => chunks });
  }
  expect(errors).toEqual([]);
});

test('both catalogues have the same keys, in the same order', () => {
  expect(Object.keys(korean)).toEqual(Object.keys(english));
});

test('each Korean message has the arguments, cases, number formats and tags of the English one', () => {
  const terms = (messages) => Object.fromEntries(Object.entries(messages).map(([key, text]) => [key, termsOf(text)]));
  const wanted = terms(english);
  // English prints this select's code as a word, which Korean must not.
  const key = 'reasons.outside_sliding_window';
  wanted[key] = wanted[key].filter((term) => term !== 'unit, argument');
  expect(terms(korean)).toEqual(wanted);
});

test('no Korean plural has a case that Korean never chooses', () => {
  const isDead = ({ type, options }) =>
    type === TYPE.plural && Object.keys(options).some((name) => name !== 'other' && !name.startsWith('='));
  expect(keysWhere((key) => !isForCommandLine(key) && elementsOf(korean[key]).some(isDead))).toEqual([]);
});

test('no Korean particle depends on how a variable ends', () => {
  const particle = /(\{\w+(, number[^{}]*)?\}|#)(<\/b>|['”’\]])*(은|는|이|가|을|를|으로|로|과|와)(?![가-힣])/;
  expect(keysWhere((key) => particle.test(korean[key]))).toEqual([]);
});

test('only the command line, names and units are left in English', () => {
  const meantSo = ['product', 'actions.language', 'open.placeholder', 'models.hubExample'];
  const names = /\b(JSON|YAML|ChatML|Python|curl|YaRN|Hub|ID|GPU|[GM]iB|MB|BF16|FP8|A|B)\b/g;
  const isEnglish = (message) => {
    const text = elementsOf(message)
      .flatMap(({ type, value }) => (type === TYPE.literal ? value : []))
      .join(' ');
    return !/[가-힣]/.test(text) && /[a-z]/i.test(text.replace(names, ''));
  };
  expect(keysWhere((key) => !isForCommandLine(key) && isEnglish(korean[key]))).toEqual(meantSo);
  expect(keysWhere((key) => isForCommandLine(key) && korean[key] !== english[key])).toEqual([]);
});
