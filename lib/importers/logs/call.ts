import type { Gap, Logged } from '../../case/logged';
import type { Node } from './values';

/** A message in OpenAI's shape. */
export interface Message {
  role: string;
  content: string;
  reasoning?: string;
  tool_calls?: { id?: string; type: 'function'; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

/** A request in any dialect, once it has been read. */
export interface Payload {
  messages: Message[];
  tools: Node[];
  /** The model, the limits and the sampling, under the names that a chat-completions request has for them. */
  settings: Node;
  gaps: Gap[];
}

/** One model call of a log. */
export interface Call extends Omit<Logged, 'gaps' | 'dropped' | 'request_digest'> {
  source: string;
  title?: string;
  /** A chat-completions body exactly as it was sent, or else what is known of the request. */
  request: string | Payload;
  /** The model to count with, when the prompt itself shows which template made it. */
  countWith?: string;
  /** The log is of one client's calls through a library, which may have left parts out. */
  isTrace?: boolean;
  /** Where credentials stood outside the request's body. */
  dropped?: string[];
  /** Joins it to the retrievals of the same trace. */
  trace?: string;
}

/** What a retriever returned within a trace. */
export interface Retrieval {
  trace?: string;
  documents: NonNullable<Logged['retrieved']>;
}

/** Undefined when the value is not in this format. A record that is, but holds no model call, gives an empty list. */
export type Importer = (value: unknown) => (Call | Retrieval)[] | undefined;

export const isCall = (found: Call | Retrieval): found is Call => 'source' in found;
