// Jinja's tests: what follows `is`.
import { OPERATORS } from './operators';
import { isStr } from './strings';
import { isFloat, isNumber, numberOf, stringOf, typeName, type Value } from './values';

/** Jinja's undefined has a length, and can be looped over. */
const isCollection = (value: Value): boolean =>
  value === undefined || isStr(value) || Array.isArray(value) || value instanceof Map;

const OPERATOR_NAMES = Object.entries({
  eq: '==',
  equalto: '==',
  ne: '!=',
  lt: '<',
  lessthan: '<',
  le: '<=',
  gt: '>',
  greaterthan: '>',
  ge: '>=',
  in: 'in',
});

const PREDICATES = new Map(
  Object.entries<(value: Value, other: Value) => Value>({
    defined: (value) => value !== undefined,
    undefined: (value) => value === undefined,
    none: (value) => value === null,
    true: (value) => value === true,
    false: (value) => value === false,
    boolean: (value) => typeof value === 'boolean',
    string: isStr,
    number: isNumber,
    integer: (value) => typeName(value) === 'int',
    float: isFloat,
    mapping: (value) => value instanceof Map,
    iterable: isCollection,
    sequence: isCollection,
    callable: (value) => typeof value === 'function',
    sameas: (value, other) => value === other,
    odd: (value) => Math.abs(numberOf(value) % 2) === 1,
    even: (value) => numberOf(value) % 2 === 0,
    divisibleby: (value, other) => numberOf(value) % numberOf(other) === 0,
    lower: (value) => /^[^\p{Lu}]*$/u.test(stringOf(value)) && /\p{Ll}/u.test(stringOf(value)),
    upper: (value) => /^[^\p{Ll}]*$/u.test(stringOf(value)) && /\p{Lu}/u.test(stringOf(value)),
    ...Object.fromEntries(
      OPERATOR_NAMES.flatMap(([name, sign]) => [name, sign].map((each) => [each, OPERATORS[sign]!])),
    ),
  }),
);

export function passes(name: string, value: Value, other: Value): boolean {
  const predicate = PREDICATES.get(name);
  if (!predicate) throw new Error(`no test named “${name}”`);
  return predicate(value, other) === true;
}
