import { CASE_FORMAT, parseCase, type Case } from '../case/case';
import { looksLikeJson, readDocument, type SourceDocument } from '../case/document';
import { isRecord, squash } from '../case/fields';
import { InputError, placing, type Place } from '../case/input-error';
import { jsonPlaceOf, jsonSourceAt, parseJson } from '../case/json';
import { LIMITS } from '../case/limits';

/** One request or case of a file, and the line on which it starts. */
export interface Entry {
  text: string;
  line: number;
  /** Whether it is one of several: a line of JSON Lines, or an item of an array. */
  isLine?: boolean;
}

/** Reads an entry and hands its case to `use`. An input error from either gets its line and column in the file. */
export function withCase<Result>({ text, line, isLine }: Entry, use: (subject: Case) => Result): Result {
  let locate: SourceDocument['placeOf'] = () => ({});
  const inFile = (place: Place): Place => {
    if (place.file) return place;
    const found = place.path && !place.line ? { ...place, ...locate(place.path) } : place;
    return { ...found, line: found.line === undefined ? (isLine ? line : undefined) : found.line + line - 1 };
  };
  return placing(inFile, () => {
    if (text.length > LIMITS.documentBytes) throw tooLarge();
    if (text.trim() === '') throw new InputError('empty_input');
    if (isRequestJson(text)) {
      locate = (path) => jsonPlaceOf(text, path);
      return use({ format: CASE_FORMAT, request: text.trim() });
    }
    const { value, placeOf } = readDocument(text);
    const hasRequest = isRecord(value) && 'request' in value;
    locate = (path) => placeOf(hasRequest && !(path[0]! in value) ? ['request', ...path] : path);
    return use(caseFrom(value, text));
  });
}

export function tooLarge(place?: Place): InputError {
  return new InputError('too_large', { megabytes: LIMITS.documentBytes / 2 ** 20 }, place);
}

function isRequestJson(text: string): boolean {
  if (!looksLikeJson(text)) return false;
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) && 'messages' in value;
  } catch {
    // The native parser is the quickest look at the keys, but only ours says where a mistake is.
    parseJson(text);
    return false;
  }
}

function caseFrom(value: unknown, text: string): Case {
  if (!isRecord(value)) throw new InputError('wrong_kind', { found: Array.isArray(value) ? 'list' : 'text' });
  const keys = new Set(Object.keys(value).map(squash));
  if ('messages' in value) return { format: CASE_FORMAT, request: JSON.stringify(value) };
  const { request: written } = value;
  // A line and column inside that text are not the file's.
  if (typeof written === 'string')
    placing(
      () => ({ path: ['request'] }),
      () => parseJson(written),
    );
  if (isRecord(value.request)) {
    const request = looksLikeJson(text) ? jsonSourceAt(text, ['request']) : JSON.stringify(value.request);
    return parseCase({ ...value, request });
  }
  if (['request', 'question', 'blocks'].some((key) => keys.has(key)) || Number(value.format) > 0)
    return parseCase(value);
  throw new InputError('wrong_kind', { found: keys.has('layers') ? 'prompt' : 'object' });
}
