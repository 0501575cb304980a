// A file that is added to a case: evidence, or a catalogue of tools.
import { blockSchema, type Block } from '../case/block';
import { looksLikeJson, readData } from '../case/document';
import { parseWith } from '../case/fields';
import { checkExtent, tooLarge, utf8Text, withLineFeeds, withoutBom } from '../case/file-text';
import { InputError, placing } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { isJsonLines } from './entries';
import { blocksOfRecords } from './evidence-records';
import { blocksOfOpenApi, isOpenApi } from './openapi';
import { passagesOf } from './passages';
import { blocksOfToolList } from './tool-list';

const PROSE_FILE = /\.(?:txt|text|md|markdown|mdx|rst)$/i;
const DATA_FILE = /\.(?:json|jsonl|ndjson|ya?ml)$/i;

const tooManyBlocks = (): InputError => new InputError('too_many', { maximum: LIMITS.blocks });

function valuesIn(text: string): unknown[] {
  const lines = text.split('\n').map(withoutBom);
  if (!isJsonLines(lines)) return [readData(text)];
  if (lines.filter((line) => line.trim()).length > LIMITS.blocks) throw tooManyBlocks();
  return lines.flatMap((line, index) =>
    line.trim()
      ? [
          placing(
            (place) => ({ ...place, line: index + 1 }),
            () => readData(line),
          ),
        ]
      : [],
  );
}

function writtenBlocks(name: string, text: string, count: (text: string) => number): unknown[] {
  if (PROSE_FILE.test(name) || (!DATA_FILE.test(name) && !looksLikeJson(text))) {
    return passagesOf(text, count).map(({ heading, text: passage }, index) => ({
      id: `${name}#${index + 1}`,
      kind: 'document',
      title: heading,
      document: name,
      source: name,
      text: passage,
    }));
  }
  const values = valuesIn(text);
  return isOpenApi(values[0])
    ? blocksOfOpenApi(values[0])
    : (blocksOfToolList(values) ?? blocksOfRecords(values, name));
}

export function readBlocks(fileName: string, bytes: Uint8Array, count: (text: string) => number): Block[] {
  const name = fileName.normalize('NFC');
  return placing(
    (place) => ({ ...place, file: name }),
    () => {
      if (bytes.length > LIMITS.documentBytes) throw tooLarge();
      const text = withLineFeeds(utf8Text(bytes));
      checkExtent(text);
      const written = text.trim() ? writtenBlocks(name, text, count) : [];
      if (written.length === 0) throw new InputError('empty_input');
      if (written.length > LIMITS.blocks) throw tooManyBlocks();
      return written.map((block, index) =>
        placing(
          ({ path = [] }) => ({ path: [index, ...path] }),
          () => parseWith(blockSchema, block),
        ),
      );
    },
  );
}
