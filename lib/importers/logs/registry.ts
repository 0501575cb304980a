import type { Retrieved } from '../../case/logged';
import type { Tokenizer } from '../../tokenizer/tokenizer';
import { isCall, type Call, type Importer, type Retrieval } from './call';
import { isChatMl, readChatMl } from './chatml';
import { isCurl, readCurl } from './curl';
import { importLangfuse } from './langfuse';
import { importLangSmith } from './langsmith';
import { importLiteLlm } from './litellm';
import { importMessages, importPair, importRequest } from './request';
import { importSpans } from './spans';
import { isVllmLine, readVllmLines } from './vllm-log';

/** Envelopes first, because they hold fields that a bare request has too. */
const IMPORTERS: Importer[] = [
  importLangfuse,
  importLangSmith,
  importLiteLlm,
  importSpans,
  importPair,
  importRequest,
  importMessages,
];
const REMEMBERED_TRACES = 200;

/** Finds the model calls in the entries of one file. */
export class LogReader {
  /** By trace. In JSON Lines, a retrieval is on an earlier line than the call that uses it. */
  private readonly retrieved = new Map<string | undefined, Retrieved[]>();

  constructor(private readonly tokenizer?: Tokenizer) {}

  /** Undefined when the text is in no format of plain text. */
  callsInText(text: string): Call[] | undefined {
    if (isChatMl(text)) return [{ source: 'ChatML', ...readChatMl(text) }];
    if (isCurl(text)) return readCurl(text);
    return isVllmLine(text) ? readVllmLines(text, this.tokenizer) : undefined;
  }

  /** Undefined when the value is in no format of log. */
  callsIn(value: unknown): Call[] | undefined {
    const found = this.find(value);
    for (const retrieval of found ?? []) if (!isCall(retrieval)) this.remember(retrieval);
    return found?.filter(isCall).map((call) => ({
      ...call,
      retrieved: call.retrieved ?? (call.isTrace ? this.retrieved.get(call.trace) : undefined),
    }));
  }

  private find(value: unknown): (Call | Retrieval)[] | undefined {
    if (typeof value === 'string') return this.callsInText(value);
    for (const importer of IMPORTERS) {
      const found = importer(value);
      if (found) return found;
    }
    const items = Array.isArray(value) ? value.map((item) => this.find(item)) : [];
    return items.some(Boolean) ? items.flatMap((item) => item ?? []) : undefined;
  }

  private remember({ trace, documents }: Retrieval): void {
    const known = this.retrieved.get(trace) ?? [];
    const keyOf = ({ id, text }: Retrieved): string => text ?? id;
    const keys = new Set(known.map(keyOf));
    if (documents.length > 0)
      this.retrieved.set(trace, [...known, ...documents.filter((document) => !keys.has(keyOf(document)))]);
    if (this.retrieved.size > REMEMBERED_TRACES) this.retrieved.delete(this.retrieved.keys().next().value);
  }
}
