import { Document, type ScalarTag } from 'yaml';
import type { Encoding } from '../case/codes';
import { JsonNumber, type Json } from '../case/json';
import { indentedJson, minifiedJson } from '../case/json-spelling';
import { yamlText } from '../case/yaml-text';

/** Numbers keep their spelling: a 64-bit id must not be rounded. */
const NUMBER_AS_WRITTEN: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof JsonNumber,
  resolve: (source) => source,
  stringify: ({ value }) => (value as JsonNumber).source,
};

/** Version 1.1 quotes `no`, `on` and dates, which would otherwise not read as text. */
function toYaml(data: Json): string {
  const document = new Document(data, {
    customTags: [NUMBER_AS_WRITTEN],
    compat: 'yaml-1.1',
    aliasDuplicateObjects: false,
  });
  // No block scalars, whose last line break would go with the document's.
  return yamlText(document, { lineWidth: 0, indentSeq: false, blockQuote: false }).slice(0, -1);
}

/** Writes some data in any encoding, each at most once: YAML is slow to write, and two encodings hold it. */
export function encoderOf(data: Json, schema: () => string): (encoding: Encoding) => string {
  const texts: Partial<Record<Encoding, string>> = {};
  const writers: Record<Encoding, () => string> = {
    json: () => indentedJson(data),
    minified: () => minifiedJson(data),
    yaml: () => toYaml(data),
    schema_yaml: () => `# Schema\n${schema()}\n# Data\n${encode('yaml')}`,
  };
  const encode = (encoding: Encoding): string => (texts[encoding] ??= writers[encoding]());
  return encode;
}
