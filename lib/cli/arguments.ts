// Reads the values of options, as people type them.
import { readFileSync, statSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import { checkSize, decodeText } from '../capacity/file-text';
import { readNumber, readTokenCount } from '../case/fields';
import { InputError } from '../case/input-error';
import { isRate } from '../comparison/cost';
import type { Rates } from '../comparison/usage';
import { english as t } from '../wording/catalogue';
import { causeText } from '../wording/sentences';

function parser(
  read: (text: string) => unknown,
  accepts: (value: number) => boolean,
  message: string,
): (text: string) => number {
  return (text) => {
    const value = read(text);
    if (typeof value === 'number' && accepts(value)) return value;
    throw new InvalidArgumentError(message);
  };
}

export const whole = parser(readTokenCount, (value) => Number.isInteger(value) && value > 0, t('cli.needsWhole'));
export const port = parser(
  readNumber,
  (value) => Number.isInteger(value) && value > 0 && value < 65536,
  t('cli.needsPort'),
);
export const positive = parser(readNumber, (value) => value > 0, t('cli.needsPositive'));
export const share = parser(readNumber, (value) => value > 0 && value <= 1, t('cli.needsShare'));

export function fileText(file: string): string {
  try {
    checkSize(statSync(file).size);
    return decodeText(readFileSync(file));
  } catch (error) {
    if (error instanceof InputError) throw new InvalidArgumentError(causeText(t, error.problem));
    throw new InvalidArgumentError(t('errors.unreadable', { cause: (error as NodeJS.ErrnoException).code ?? '' }));
  }
}

export function rates(text: string): Rates {
  const prices = text.split(/[,;/]/);
  if (prices.length !== 3 || !prices.every(isRate)) throw new InvalidArgumentError(t('cli.needsRates'));
  return { input: prices[0]!, cached: prices[1]!, output: prices[2]! };
}
