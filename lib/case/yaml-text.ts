import { Scalar, visit, type Document, type ToStringOptions } from 'yaml';

/** Space at the start, on a line of its own, or other than a plain one. The library's block scalars can lose it. */
const FRAGILE = /^\s|\n[ \t]+(?:\n|$)|[^\S \n]|\u0085/;

/** YAML from which every text reads back exactly. */
export function yamlText(document: Document, options: ToStringOptions): string {
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string' && FRAGILE.test(node.value)) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  return document.toString({ ...options, doubleQuotedAsJSON: true });
}
