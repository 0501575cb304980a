// A retriever's results, or any other records, as documents.
import { isRecord, squash } from '../case/fields';

type Fields = Record<string, unknown>;

const TEXT_KEYS = ['text', 'pagecontent', 'content', 'chunk', 'passage', 'context', 'body', '본문', '내용'];
const LIST_KEYS = ['blocks', 'documents', 'docs', 'chunks', 'results', 'hits', 'matches', 'data', 'items'];
const NESTED_KEYS = ['metadata', 'payload'];
/** Our names for the fields that retrievers have, by their squashed spelling. */
const OUR_NAMES = new Map([
  ...'id title source document pages owner effective expires supersedes trust priority required org user session scope'
    .split(' ')
    .map((name) => [name, name] as const),
  ...Object.entries({
    chunkid: 'id',
    documentid: 'document',
    docid: 'document',
    page: 'pages',
    foundby: 'found_by',
    url: 'source',
    제목: 'title',
  }),
  // A restriction under another name must restrict all the same.
  ...Object.entries({
    orgid: 'org',
    organization: 'org',
    organisation: 'org',
    userid: 'user',
    sessionid: 'session',
    scopes: 'scope',
  }),
]);

const valueUnder = (record: Fields, name: string): unknown =>
  record[name] ?? Object.entries(record).find(([key]) => squash(key) === name)?.[1];

function recordsIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  const list =
    isRecord(value) && !textKeyOf(value) && LIST_KEYS.map((key) => valueUnder(value, key)).find(Array.isArray);
  return list || [value];
}

function textKeyOf(record: Fields): string | undefined {
  const keys = Object.keys(record).filter((key) => typeof record[key] === 'string');
  return TEXT_KEYS.map((wanted) => keys.find((key) => squash(key) === wanted)).find(Boolean);
}

function documentOf(record: unknown, name: string, number: number): Fields {
  const defaults = { id: `${name}#${number}`, kind: 'document', source: name };
  if (!isRecord(record))
    return { ...defaults, document: name, text: typeof record === 'string' ? record : JSON.stringify(record) };
  if (valueUnder(record, 'kind') !== undefined && valueUnder(record, 'id') !== undefined) return record;
  const [metadata, payload] = NESTED_KEYS.map((key) => valueUnder(record, key));
  const top = Object.fromEntries(Object.entries(record).filter(([key]) => !NESTED_KEYS.includes(squash(key))));
  const all: Fields = { ...(isRecord(metadata) && metadata), ...(isRecord(payload) && payload), ...top };
  const textKey = textKeyOf(all);
  const ours: Fields = {};
  const extra: [string, unknown][] = [];
  for (const [key, value] of Object.entries(all)) {
    const ourName = OUR_NAMES.get(squash(key));
    if (key === textKey || value === null || value === '') continue;
    // In a record that is not a passage, only restrictions mean what ours do.
    if (ourName && (textKey || ['org', 'user', 'session', 'scope'].includes(ourName))) ours[ourName] = value;
    else if (textKey) extra.push([key, value]);
  }
  return {
    ...defaults,
    document: ours.source ?? name,
    ...ours,
    text: textKey ? all[textKey] : JSON.stringify(record),
    extra: extra.length > 0 ? Object.fromEntries(extra) : undefined,
  };
}

/** A record with no text of its own is given whole, as JSON. */
export function blocksOfRecords(values: unknown[], name: string): Fields[] {
  const records = values.flatMap(recordsIn).filter((record) => record !== null && record !== '');
  return records.map((record, index) => documentOf(record, name, index + 1));
}
