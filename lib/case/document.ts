import { isNode, isPair, isScalar, LineCounter, Scalar, visit, type Document } from 'yaml';
import { checkExtent, withLineFeeds, withoutBom } from './file-text';
import { InputError, placeAt, placing, type Path, type Place } from './input-error';
import { isLongInteger, jsonPlaceOf, parseJson, toPlain } from './json';
import { checkJsonExtent } from './json-extent';
import { LIMITS } from './limits';
import { parseYaml } from './yaml-parsing';

/** A parsed JSON or YAML file that can still say where each value stood. */
export interface SourceDocument {
  value: unknown;
  /** `lineInValue` counts from 0 inside a multi-line text. */
  placeOf(path: Path, lineInValue?: number): Place;
}

/** Under these keys a number is JSON data. Elsewhere `007` or `2.10` is a name, to be kept as typed. */
const DATA_KEYS = new Set(['definition', 'response_format', 'tools', 'arguments', 'sampling', 'schema', 'returns']);
/** The same, but these hold a tool's data, in which a long id must not be rounded. */
const RESULT_KEYS = new Set(['result', 'data']);

export function looksLikeJson(text: string): boolean {
  return /^\s*[{[]/.test(text);
}

function checked(written: string): string {
  const text = withLineFeeds(withoutBom(written));
  checkExtent(text);
  if (looksLikeJson(text)) checkJsonExtent(text);
  return text;
}

export function readDocument(written: string): SourceDocument {
  const text = checked(written);
  if (!looksLikeJson(text)) return readYaml(text);
  return { value: toPlain(parseJson(text), RESULT_KEYS), placeOf: (path) => jsonPlaceOf(text, path) };
}

/** A file that is not ours, in which a number is always a number. */
export function readData(written: string): unknown {
  const text = checked(written);
  return looksLikeJson(text) ? toPlain(parseJson(text), undefined, true) : readYaml(text, true).value;
}

/** Runs `work`, giving a line and column to any input error that names only a path. */
export function within<Result>(document: Pick<SourceDocument, 'placeOf'>, work: () => Result): Result {
  return placing((place) => (place.path && !place.line ? { ...place, ...document.placeOf(place.path) } : place), work);
}

function readYaml(text: string, isData = false): SourceDocument {
  const lineCounter = new LineCounter();
  const document = parseYaml(text, lineCounter);
  let aliases = 0;
  visit(document, {
    Scalar(_key, node, parents) {
      if (typeof node.value !== 'number') return;
      const isLong = isLongInteger(node.source!);
      if (String(node.value) === node.source && !isLong) return;
      const isUnder = (keys: Set<string>): boolean =>
        parents.some((pair) => isPair(pair) && isScalar(pair.key) && keys.has(String(pair.key.value)));
      if (!isUnder(DATA_KEYS) && (isLong || !(isData || isUnder(RESULT_KEYS)))) node.value = node.source;
    },
    Alias(_key, alias, parents) {
      if (++aliases > LIMITS.yamlAliases) throw tooManyAliases();
      if (parents.some((parent) => isNode(parent) && 'anchor' in parent && parent.anchor === alias.source)) {
        throw new InputError('too_deep', { limit: LIMITS.nesting }, placeAt(text, alias.range?.[0] ?? 0));
      }
    },
  });
  return { value: resolveAliases(document), placeOf: (path, line) => yamlPlaceOf(document, lineCounter, path, line) };
}

const tooManyAliases = (): InputError => new InputError('too_many_aliases', { limit: LIMITS.yamlAliases });

function resolveAliases(document: Document): unknown {
  try {
    return document.toJS({ maxAliasCount: LIMITS.yamlAliases });
  } catch (error) {
    if (/^Excessive alias count/.test((error as Error).message)) throw tooManyAliases();
    throw new InputError('bad_yaml', { cause: 'BAD_ALIAS', detail: (error as Error).message });
  }
}

function yamlPlaceOf(document: Document, lines: LineCounter, path: Path, lineInValue: number | undefined): Place {
  for (let depth = path.length; depth >= 0; depth--) {
    const node = document.getIn(path.slice(0, depth), true);
    if (!isNode(node) || !node.range) continue;
    const { line, col: column } = lines.linePos(node.range[0]);
    const keepsLines = isScalar(node) && node.type === Scalar.BLOCK_LITERAL;
    return keepsLines && lineInValue !== undefined ? { line: line + 1 + lineInValue } : { line, column };
  }
  return {};
}
