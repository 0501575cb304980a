import { Document, isMap, isScalar, isSeq, parseDocument, visit } from 'yaml';
import type { Case } from './case';
import { isRecord } from './fields';
import { withLineFeeds } from './file-text';
import { yamlText } from './yaml-text';

const OPTIONS = { lineWidth: 120, aliasDuplicateObjects: false };

/** A case as YAML. Given the text that it was read from, what has not changed keeps its comments and its layout. */
export function caseText(subject: Case, earlier?: string): string {
  // Without the keys that are only undefined.
  const value = JSON.parse(JSON.stringify(subject));
  if (subject.expect?.facts)
    value.expect.facts = subject.expect.facts.map((spellings) => (spellings.length === 1 ? spellings[0] : spellings));
  const document: Document =
    earlier === undefined || /^\s*\{/.test(earlier)
      ? new Document()
      : parseDocument(withLineFeeds(earlier), { uniqueKeys: false });
  let hasAlias = false;
  visit(document, { Alias: () => ((hasAlias = true), visit.BREAK) });
  // Changing an anchored value would change its aliases too.
  if (hasAlias || document.errors.length > 0) return yamlText(new Document(value, OPTIONS), OPTIONS);
  document.contents = updated(document, document.contents, value) as Document['contents'];
  return yamlText(document, OPTIONS);
}

function updated(document: Document, node: unknown, value: unknown): unknown {
  if (isMap(node) && isRecord(value)) {
    const keyOf = ({ key }: { key: unknown }): string =>
      isScalar(key) ? (key.source ?? String(key.value)) : String(key);
    const written = new Set(node.items.map(keyOf));
    node.items = node.items.filter((pair) => Object.hasOwn(value, keyOf(pair)));
    for (const pair of node.items) pair.value = updated(document, pair.value, value[keyOf(pair)]);
    for (const [key, item] of Object.entries(value))
      if (!written.has(key)) node.items.push(document.createPair(key, item, OPTIONS));
    return node;
  }
  if (isSeq(node) && Array.isArray(value)) {
    // A block's comments go with it when it moves.
    const byId = new Map(
      node.items.flatMap((item) => (isMap(item) && item.has('id') ? [[String(item.get('id')), item]] : [])),
    );
    const hasIds = byId.size > 0;
    node.items = value.map((item, index) => {
      const id = isRecord(item) ? String(item.id) : '';
      const earlier = hasIds ? byId.get(id) : node.items[index];
      byId.delete(id);
      return updated(document, earlier, item);
    });
    return node;
  }
  if (isScalar(node) && node.value === value) return node;
  const fresh = document.createNode(value, OPTIONS);
  if (isScalar(node) || isMap(node) || isSeq(node))
    Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore });
  return fresh;
}
