import { isRecord } from '../../case/fields';
import type { Retrieved } from '../../case/logged';
import { listOf, nodeOf, numberOf, textOf, unpacked, withoutUndefined } from './values';

export const idOf = (...values: unknown[]): string | undefined =>
  textOf(
    ...values.map((value) =>
      typeof value === 'number' ? String(value) : typeof value === 'string' ? value.trim() : value,
    ),
  );

/** A retriever's results, as a list or under `documents`. */
export function documentsOf(written: unknown): Retrieved[] {
  const value = unpacked(written);
  const list = isRecord(value)
    ? listOf(value.documents ?? value.output ?? value.results ?? value.nodes)
    : listOf(value);
  return list.map((item, index) => {
    if (typeof item === 'string') return { id: String(index + 1), text: item };
    const outer = nodeOf(item);
    const document = { ...outer, ...nodeOf(outer.document ?? outer.kwargs ?? outer.node) };
    const metadata = { ...nodeOf(document.metadata ?? document['document.metadata']), ...document };
    return withoutUndefined({
      id: idOf(metadata.id, document['document.id'], metadata.chunk_id) ?? String(index + 1),
      text: textOf(
        document.content,
        document.page_content,
        document.pageContent,
        document.text,
        document['document.content'],
      ),
      source: textOf(metadata.source, metadata.file_name, metadata.url, metadata.title),
      score: numberOf(metadata.score, document['document.score']),
      user: idOf(metadata.user, metadata.user_id, metadata.userId),
      session: idOf(metadata.session, metadata.session_id, metadata.sessionId),
    });
  });
}
