import * as z from 'zod';
import { fields, flag, listOf, name, oneOf, text } from './fields';

const names = listOf(name);
/** True for any one at all, or the names of those that are wanted. */
const anyOrNamed = oneOf<boolean | string[]>([flag, names], (value) => (typeof value === 'boolean' ? flag : names));

/** What a good answer does. */
export const expectationsSchema = fields(
  {
    /** Each fact is a list of spellings, any of which will do. */
    facts: listOf(listOf(text)).optional(),
    not_contains: listOf(text).optional(),
    pattern: listOf(text).optional(),
    cites: anyOrNamed.optional(),
    valid_json: flag.optional(),
    calls_tool: anyOrNamed.optional(),
    refuses: flag.optional(),
  },
  { contains: 'facts' },
);

export type Expectations = z.output<typeof expectationsSchema>;

export function expectsAnything({ extra: _extra, valid_json, cites, ...rest }: Expectations = {}): boolean {
  return [valid_json || undefined, cites || undefined, ...Object.values(rest)].some((wanted) =>
    Array.isArray(wanted) ? wanted.length > 0 : wanted !== undefined,
  );
}
