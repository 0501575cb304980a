// The names that every template has: Jinja's, and the two that transformers adds.
import { printed } from './printing';
import { plain } from './strings';
import { itemsIn, keyOf, Namespace, numberOf, stringOf, type Dict, type Value } from './values';

/** What Jinja's sandbox allows. */
const MAX_RANGE = 100_000;

/** The template itself refused its input. */
export class Refusal extends Error {}

function dict([from]: Value[], named: Dict): Dict {
  const pairs = from instanceof Map ? from : itemsIn(from).map((pair) => itemsIn(pair));
  return new Map([...[...pairs].map(([key, value]) => [keyOf(key), value] as const), ...named]);
}

function range(args: Value[]): number[] {
  const [start, stop, step = 1] = (args.length > 1 ? args : [0, ...args]).map(numberOf) as [number, number, number?];
  const length = Math.ceil((stop - start) / step);
  if (length > MAX_RANGE) throw new RangeError();
  return Array.from({ length }, (_, index) => start + index * step);
}

/** `moment` is ISO 8601, and is printed as it is written, whatever its time zone. */
function strftime(pattern: string, moment: string): string {
  const [Y, m, d, H = '00', M = '00', S = '00'] = moment.match(/\d+/g)!;
  const named = (style: Intl.DateTimeFormatOptions): string =>
    new Date(`${Y}-${m}-${d}`).toLocaleDateString('en-US', { ...style, timeZone: 'UTC' });
  const fields: Record<string, string | undefined> = { Y, m, d, H, M, S, y: Y.slice(2), '%': '%' };
  return pattern.replace(/%(-?)(.)/g, (whole, unpadded: string, letter: string) => {
    const style = letter === letter.toUpperCase() ? 'long' : 'short';
    if (/[ab]/i.test(letter)) return named(/a/i.test(letter) ? { weekday: style } : { month: style });
    return (unpadded ? fields[letter]?.replace(/^0/, '') : fields[letter]) ?? whole;
  });
}

export function globalsWith(now: () => string): [string, Value][] {
  return Object.entries<Value>({
    true: true,
    True: true,
    false: false,
    False: false,
    none: null,
    None: null,
    range,
    dict,
    namespace: (args, named) => new Namespace(dict(args, named)),
    strftime_now: ([pattern]) => strftime(stringOf(pattern), now()),
    raise_exception([message]) {
      throw new Refusal(plain(printed(message)));
    },
  });
}
