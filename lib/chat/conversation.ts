import type { JsonObject } from '../case/json';
import type { Medium } from './content';
import type { Piece, Rope, Source, SourcedText } from './text';

/** A list that grows without copying, so that a renderer can remember what it made of the rest. */
export interface Chain<Item> {
  item: Item;
  rest?: Chain<Item>;
}

export function itemsOf<Item>(chain: Chain<Item> | undefined): Item[] {
  const items: Item[] = [];
  for (let link = chain; link; link = link.rest) items.push(link.item);
  return items;
}

export interface ToolCall {
  id?: string;
  name: string;
  /** As the template prints them. */
  argumentsJson: string;
}

export interface Message {
  role: string;
  content: SourcedText;
  source: Source;
  reasoning?: string;
  toolCalls?: ToolCall[];
  toolCallId?: string;
  name?: string;
  /** Made of several, whereupon its content is one string for any template. */
  isMerged?: boolean;
  /** A request's content, unless that was one string. */
  parts?: (string | Medium)[];
}

/** Whole exchanges, none of which prints its reasoning, in a chain so that adding one renders only that one. */
export interface Exchanges {
  chain: Chain<Message[]>;
  /** Where the latest link stands in the prompt: history grows into the past, and tool results at the end. */
  growsAt: 'start' | 'end';
}

export const isMessage = (entry: Message | Exchanges): entry is Message => 'role' in entry;

export function messagesOf(entries: Conversation['messages']): Message[] {
  return entries.flatMap((entry) => {
    if (isMessage(entry)) return entry;
    return (entry.growsAt === 'start' ? itemsOf(entry.chain) : itemsOf(entry.chain).reverse()).flat();
  });
}

/** A request after vLLM's normalisation: what the chat template is given. */
export interface Conversation {
  /** A tool message may not follow `Exchanges` directly: it would share a turn with their last one. */
  messages: (Message | Exchanges)[];
  /** Each definition's JSON, the last one first. */
  tools?: Chain<Piece>;
  /** `enable_thinking`, when the request sets it. */
  thinking?: boolean;
  /** `reply` opens the assistant's turn, `continue` leaves the last message open, `none` does neither. */
  ending: 'reply' | 'continue' | 'none';
  /** A request's other variables for the template, such as its `chat_template_kwargs`. */
  settings?: JsonObject;
}

/** The very ropes that a format's `render` prints for its lists. */
export interface Lists {
  tools(tools: Chain<Piece>): Rope;
  exchanges(exchanges: Exchanges): Rope;
}

/** A chat template. */
export interface ChatFormat {
  render(conversation: Conversation): SourcedText;
  /** Only a format that prints every text unchanged has them. */
  readonly lists?: Lists;
  /** Only a model's own template has these. */
  readonly takesMedia?: boolean;
  mentions?(pattern: RegExp): boolean;
}
