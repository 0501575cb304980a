import { isRecord, wordOf } from '../../case/fields';
import type { Node } from './values';

const CLASS_NAME = /^(Human|AI|System|Tool|Function|Chat)Message(?:Chunk)?$/;

/** A LangChain message in its flat form, be it serialised as a constructor call or as it is stored. */
export function unwrapLangChain(written: Node): Node {
  const { id, kwargs, data, type } = written;
  const className = Array.isArray(id) ? CLASS_NAME.exec(wordOf(id.at(-1)))?.[1] : undefined;
  if (className && isRecord(kwargs)) return { ...kwargs, type: className.toLowerCase() };
  if (typeof type === 'string' && isRecord(data) && 'content' in data) return { ...data, type };
  const chunkOf = CLASS_NAME.exec(wordOf(type))?.[1];
  return chunkOf ? { ...written, type: chunkOf.toLowerCase() } : written;
}
