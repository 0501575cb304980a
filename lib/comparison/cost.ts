import Decimal from 'decimal.js';
import { InputError } from '../case/input-error';
import type { Rates, Usage } from './usage';

const Exact = Decimal.clone({ precision: 40 });
const PER_SUCCESS_DIGITS = 6;

export const isRate = (rate: string): boolean => /^\s*(?:\d+\.?\d*|\.\d+)\s*$/.test(rate);

/** As decimal text. Undefined when any usage is unknown. */
export function costOf({ input, cached, output }: Usage, rates: Rates): string | undefined {
  const priceOf = (name: keyof Rates): Decimal => {
    const rate = rates[name];
    if (typeof rate === 'number' ? rate >= 0 && rate < Infinity : isRate(rate)) return new Exact(String(rate).trim());
    throw new InputError('bad_rate', { rate: String(rate) });
  };
  const prices = { input: priceOf('input'), cached: priceOf('cached'), output: priceOf('output') };
  if ([input, cached, output].some((tokens) => !((tokens ?? 0) >= 0)) || (cached ?? 0) > (input ?? Infinity))
    throw new InputError('bad_usage');
  if (input == null || cached == null || output == null) return undefined;
  const sum = prices.input
    .times(input - cached)
    .plus(prices.cached.times(cached))
    .plus(prices.output.times(output));
  return sum.dividedBy(1_000_000).toFixed();
}

export type CostPerSuccess = { cost: string } | { cost?: undefined; because: 'no_successes' | 'unknown_usage' };

/** The failures are paid for too. */
export function costPerSuccess(runs: { cost: string | undefined; succeeded: boolean }[]): CostPerSuccess {
  const successes = runs.filter(({ succeeded }) => succeeded).length;
  if (successes === 0) return { because: 'no_successes' };
  if (runs.some(({ cost }) => cost === undefined)) return { because: 'unknown_usage' };
  const total = runs.reduce((sum, { cost }) => sum.plus(cost!), new Exact(0));
  return { cost: total.dividedBy(successes).toSignificantDigits(PER_SUCCESS_DIGITS).toFixed() };
}

/** From each request's cost. Undefined when any is unknown. */
export function costPerThousand(costs: (string | undefined)[]): string | undefined {
  if (costs.includes(undefined)) return undefined;
  const total = costs.reduce((sum, cost) => sum.plus(cost!), new Exact(0));
  return total.times(1000).dividedBy(costs.length).toSignificantDigits(PER_SUCCESS_DIGITS).toFixed();
}
