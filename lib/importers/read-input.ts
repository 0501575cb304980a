import { CASE_FORMAT, parseCase, type Case } from '../case/case';
import { looksLikeJson, readDocument, type SourceDocument } from '../case/document';
import { isRecord, squash, wordOf } from '../case/fields';
import { tooLarge, withoutBom } from '../case/file-text';
import { InputError, placing, type Place } from '../case/input-error';
import { jsonPlaceOf, jsonSourceAt, parseJson } from '../case/json';
import { checkJsonExtent } from '../case/json-extent';
import { LIMITS } from '../case/limits';
import type { Call } from './logs/call';
import { LogReader } from './logs/registry';
import { dialectOf, requestCall } from './logs/request';
import { caseOfCall, credentialsIn } from './logs/to-case';
import { readJson } from './logs/values';

/** One request, case or trace of a file, and the line on which it starts. */
export interface Entry {
  text: string;
  line: number;
  /** Whether it is one of several: a line of JSON Lines, an item of an array, or a request of a server's log. */
  isLine?: boolean;
}

/** One case of an entry. A trace holds several. */
export interface Found extends Entry {
  /** Hands the case to `use`. An input error from reading or from using it gets its line and column in the file. */
  use<Result>(use: (subject: Case) => Result): Result;
}

interface Reading {
  cases: (() => Case)[];
  locate?: SourceDocument['placeOf'];
}

/** The fields of a case that may stand beside a request and its response. */
const CASE_FIELDS = ['title', 'model', 'window', 'expect'];

/** Never throws: an entry that cannot be read is found as a case that cannot be used. */
export function foundIn(entry: Entry, logs = new LogReader()): Found[] {
  const { text, line, isLine } = entry;
  let reading: Reading;
  try {
    reading = read(withoutBom(text), logs);
    if (reading.cases.length === 0 && !isLine) throw new InputError('no_calls');
  } catch (error) {
    reading = {
      cases: [
        () => {
          throw error;
        },
      ],
    };
  }
  const inFile = (place: Place): Place => {
    if (place.file) return place;
    const found = place.path && !place.line ? { ...place, ...reading.locate?.(place.path) } : place;
    return { ...found, line: found.line === undefined ? (isLine ? line : undefined) : found.line + line - 1 };
  };
  return reading.cases.map((make) => ({
    ...entry,
    isLine: isLine || reading.cases.length > 1,
    use: (use) => placing(inFile, () => use(make())),
  }));
}

/** For text that holds one case. */
export function withCase<Result>(entry: Entry, use: (subject: Case) => Result): Result {
  return foundIn({ ...entry, isLine: false })[0]!.use(use);
}

const ofCalls = (calls: Call[]): Reading => ({ cases: calls.map((call) => () => caseOfCall(call)) });

function read(text: string, logs: LogReader): Reading {
  if (text.length > LIMITS.documentBytes) throw tooLarge();
  if (text.trim() === '') throw new InputError('empty_input');
  if (looksLikeJson(text)) checkJsonExtent(text);
  const request = readPlainRequest(text);
  if (request) return request;
  // A comment before it is a mistake that only the JSON parser can name.
  const isJson = looksLikeJson(text) || /^\s*\/[/*]/.test(text) || /^\s*".*"\s*$/.test(text);
  const inText = isJson ? undefined : logs.callsInText(text);
  if (inText) return ofCalls(inText);

  const { value, placeOf } = isJson
    ? { value: readJson(text), placeOf: (path: Parameters<SourceDocument['placeOf']>[0]) => jsonPlaceOf(text, path) }
    : readDocument(text);
  const hasRequest = isRecord(value) && 'request' in value;
  const locate: Reading['locate'] = (path) => placeOf(hasRequest && !(path[0]! in value) ? ['request', ...path] : path);
  const calls = isCaseFile(value) ? undefined : logs.callsIn(value);
  if (!calls)
    return { locate, cases: [() => caseFrom(isJson && isRecord(value) ? readDocument(text).value : value, text)] };
  if (!hasRequest || calls.length !== 1) return ofCalls(calls);

  const [call] = calls as [Call];
  const isAsWritten =
    isJson && typeof call.request === 'string' && isRecord(value.request) && 'messages' in value.request;
  const own = Object.fromEntries(CASE_FIELDS.flatMap((name) => (value[name] == null ? [] : [[name, value[name]]])));
  const make = (): Case =>
    parseCase({ ...caseOfCall(isAsWritten ? { ...call, request: jsonSourceAt(text, ['request'])! } : call), ...own });
  return { locate, cases: [make] };
}

/** The quick way for most lines of a long log: the native parser, and no conversion. */
function readPlainRequest(text: string): Reading | undefined {
  let body: unknown;
  try {
    body = /^\s*\{/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    // Only our own parser says where a mistake is.
    return undefined;
  }
  if (
    !isRecord(body) ||
    ['call_type', 'spend', 'custom_llm_provider'].some((key) => key in body) ||
    dialectOf(body) !== 'OpenAI'
  )
    return undefined;
  const needsCare = credentialsIn(body).length > 0;
  return {
    cases: [() => (needsCare ? caseOfCall(requestCall(body, text)!) : { format: CASE_FORMAT, request: text.trim() })],
    locate: (path) => jsonPlaceOf(text, path),
  };
}

/** Ours, and not a log's: a case that is assembled, or one that the workbench has exported. */
function isCaseFile(value: unknown): boolean {
  if (!isRecord(value) || 'messages' in value) return false;
  const keys = new Set(Object.keys(value).map(squash));
  return (
    Number(wordOf(value.format)) > 0 ||
    ['logged', 'splits', 'recordedruns', 'blocks'].some((key) => keys.has(key)) ||
    (keys.has('question') && !keys.has('request'))
  );
}

function caseFrom(value: unknown, text: string): Case {
  if (!isRecord(value)) throw new InputError('wrong_kind', { found: Array.isArray(value) ? 'list' : 'text' });
  const { request: written } = value;
  // A line and column inside that text are not the file's.
  if (typeof written === 'string')
    placing(
      () => ({ path: ['request'] }),
      () => parseJson(written),
    );
  if (isRecord(written))
    return parseCase({
      ...value,
      request: looksLikeJson(text) ? jsonSourceAt(text, ['request']) : JSON.stringify(written),
    });
  if (isCaseFile(value) || 'request' in value) return parseCase(value);
  throw new InputError('wrong_kind', {
    found: Object.keys(value).map(squash).includes('layers') ? 'prompt' : 'object',
  });
}
