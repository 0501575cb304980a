// Which version of a prompt a request gets.
import type { z } from 'zod';
import { digestOf } from '../case/digest';
import { readDocument, within } from '../case/document';
import { fields, name, number, parseWith } from '../case/fields';
import { InputError } from '../case/input-error';

export const RELEASE_FILE = 'release.yaml';

const releaseSchema = fields({ stable: name, canary: name.optional(), canary_percent: number.optional() });
export type Release = z.output<typeof releaseSchema>;

export function readRelease(text: string): Release {
  const document = readDocument(text.replace(/(?<=\d) ?%/g, ''));
  return within(document, () => {
    const release = parseWith(releaseSchema, document.value);
    const { canary, canary_percent: percent } = release;
    // A fraction is refused, as 0.1 could mean a tenth of requests or a thousandth.
    const isValid =
      canary === undefined
        ? !percent
        : percent !== undefined && Number.isInteger(percent) && percent >= 0 && percent <= 100;
    if (!isValid) throw new InputError('bad_canary', {}, { path: ['canary_percent'] });
    return release;
  });
}

/** The same id always falls in the same bucket, so raising the percentage moves no request back. */
export function releasedVersion({ stable, canary, canary_percent = 0 }: Release, requestId: string): string {
  const bucket = Number(BigInt(`0x${digestOf(requestId)}`) % 100n);
  return canary !== undefined && bucket < canary_percent ? canary : stable;
}
