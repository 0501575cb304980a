// Parses YAML in bounded time and memory, which the library's `parseDocument` does not.
import {
  Composer,
  CST,
  isCollection,
  isMap,
  isScalar,
  Lexer,
  Parser,
  visit,
  type Document,
  type LineCounter,
  type YAMLMap,
} from 'yaml';
import { InputError, placeAt } from './input-error';
import { LIMITS } from './limits';

const OPENS_VALUE = new Set<string | null>([
  ...['scalar', 'single-quoted-scalar', 'double-quoted-scalar', 'alias'],
  ...['seq-item-ind', 'explicit-key-ind', 'flow-map-start', 'flow-seq-start'],
]);
/** The parser also keeps every comment, line break and stray sign. */
const PIECES_PER_VALUE = 5;

const tooDeep = (): InputError => new InputError('too_deep', { limit: LIMITS.nesting });

function checkValues(text: string): void {
  // A short text is harmless, and is not worth reading twice.
  if (text.length < LIMITS.values / 10) return;
  let [values, pieces, depth] = [0, 0, 0];
  for (const piece of new Lexer().lex(text)) {
    const type = CST.tokenType(piece);
    if (type === 'flow-map-end' || type === 'flow-seq-end') depth--;
    if ((type === 'flow-map-start' || type === 'flow-seq-start') && ++depth > LIMITS.nesting) throw tooDeep();
    if (OPENS_VALUE.has(type)) values++;
    if (values > LIMITS.values || ++pieces > PIECES_PER_VALUE * LIMITS.values)
      throw new InputError('too_many_values', { limit: LIMITS.values });
  }
}

/** The library's own check compares every key with every other. */
function checkUniqueKeys({ items }: YAMLMap, text: string): void {
  const seen = new Set<unknown>();
  for (const { key } of items) {
    if (!isScalar(key)) continue;
    if (seen.has(key.value))
      throw new InputError('bad_yaml', { cause: 'DUPLICATE_KEY', detail: '' }, placeAt(text, key.range?.[0] ?? 0));
    seen.add(key.value);
  }
}

function* upToFirstError(tokens: Iterable<CST.Token>): Generator<CST.Token> {
  for (const token of tokens) {
    yield token;
    if (token.type === 'error') return;
  }
}

/** The first document, and the second if there is one. */
function composed(text: string, lines: LineCounter): [Document, Document | undefined] {
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: 'error' });
  // It would keep an Error, with its stack, for each of a million mistakes. It has no option to stop at the first.
  const report = composer['onError'];
  composer['onError'] = (source: unknown, code: string, message: string, isWarning?: boolean): void => {
    if (!isWarning && composer['errors'].length === 0) report(source, code, message);
  };
  try {
    const [first, second] = composer.compose(
      upToFirstError(new Parser(lines.addNewLine).parse(text)),
      true,
      text.length,
    );
    return [first!, second];
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}

/** `lines` learns where each line starts. */
export function parseYaml(text: string, lines: LineCounter): Document {
  checkValues(text);
  const [document, second] = composed(text, lines);
  const [error] = document.errors;
  if (error?.code === 'RESOURCE_EXHAUSTION') throw tooDeep();
  if (error)
    throw new InputError('bad_yaml', { cause: error.code, detail: error.message }, placeAt(text, error.pos[0]));
  if (second) throw new InputError('bad_yaml', { cause: 'MULTIPLE_DOCS', detail: '' }, placeAt(text, second.range![0]));
  visit(document, {
    Collection(_key, node, parents) {
      if (parents.length > LIMITS.nesting && parents.filter(isCollection).length >= LIMITS.nesting) throw tooDeep();
      if (isMap(node)) checkUniqueKeys(node, text);
    },
  });
  return document;
}
