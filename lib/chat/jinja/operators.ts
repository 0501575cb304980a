import { LIMITS } from '../../case/limits';
import { formatted, printed } from './printing';
import { asMarkup, escaped, isMarkup, isStr, joined, plain } from './strings';
import { areEqual, compare, contains, float, isFloat, numberOf, Tuple, typeName, type Value } from './values';

type Operator = (a: Value, b: Value) => Value;

function arithmetic(work: (a: number, b: number) => number, isAlwaysFloat = false): Operator {
  return (a, b) => {
    const result = work(numberOf(a), numberOf(b));
    if (!Number.isFinite(result)) throw new Error('division by zero, or a number out of range');
    return isAlwaysFloat || isFloat(a) || isFloat(b) || !Number.isInteger(result) ? float(result) : result;
  };
}

const sum = arithmetic((a, b) => a + b);
const product = arithmetic((a, b) => a * b);
const remainder = arithmetic((a, b) => a - b * Math.floor(a / b));

function add(a: Value, b: Value): Value {
  if (isStr(a) && isStr(b))
    return isMarkup(a) || isMarkup(b) ? asMarkup(joined([escaped(a), escaped(b)])) : joined([a, b]);
  if (Array.isArray(a) && Array.isArray(b)) return [...a, ...b];
  if (isStr(a) || isStr(b)) throw new Error(`cannot add ${typeName(a)} and ${typeName(b)}`);
  return sum(a, b);
}

function multiply(a: Value, b: Value): Value {
  const [repeated, count] = isStr(b) || Array.isArray(b) ? [b, a] : [a, b];
  if (!isStr(repeated) && !Array.isArray(repeated)) return product(a, b);
  const times = Math.max(0, numberOf(count));
  const length = isStr(repeated) ? plain(repeated).length : repeated.length;
  if (times * Math.max(1, length) > LIMITS.templateRepeat) throw new RangeError();
  return isStr(repeated) ? joined(Array(times).fill(repeated)) : Array<Value[]>(times).fill(repeated).flat();
}

export const OPERATORS: Record<string, Operator> = {
  '+': add,
  '~': (a, b) => joined([printed(a), printed(b)]),
  '-': arithmetic((a, b) => a - b),
  '*': multiply,
  '/': arithmetic((a, b) => a / b, true),
  '//': arithmetic((a, b) => Math.floor(a / b)),
  '%': (a, b) => (isStr(a) ? formatted(plain(a), b instanceof Tuple ? b : [b]) : remainder(a, b)),
  '**': arithmetic((a, b) => a ** b),
  '==': areEqual,
  '!=': (a, b) => !areEqual(a, b),
  '<': (a, b) => compare(a, b) < 0,
  '<=': (a, b) => compare(a, b) <= 0,
  '>': (a, b) => compare(a, b) > 0,
  '>=': (a, b) => compare(a, b) >= 0,
  in: (a, b) => contains(b, a),
  'not in': (a, b) => !contains(b, a),
};
