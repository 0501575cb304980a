// A message's content: a string, or a list of text and media parts.
import { isRecord } from '../case/fields';
import { InputError, type Path } from '../case/input-error';
import type { Json } from '../case/json';
import { asObject, asString } from './json-types';

export interface Medium {
  kind: 'image' | 'video';
  /** As the request spells it. */
  type: string;
  url: string;
  path: Path;
}

const TEXT_KEYS = new Map([
  ['text', 'text'],
  ['input_text', 'text'],
  ['output_text', 'text'],
  ['refusal', 'refusal'],
  ['thinking', 'thinking'],
]);
const MEDIA = new Map<unknown, Medium['kind']>([
  ['image_url', 'image'],
  ['input_image', 'image'],
  ['video_url', 'video'],
]);

/** Gateways pass this line on from Anthropic clients. It changes with every request, so vLLM drops it. */
const BILLING_HEADER = /^x-anthropic-billing-header[^\n]*\n?/;

function readPart(part: Json, path: Path): string | Medium {
  if (typeof part === 'string') return part;
  const fields = asObject(part, path);
  const type = asString(fields.get('type'), [...path, 'type']);
  const [key, kind] = [TEXT_KEYS.get(type), MEDIA.get(type)];
  if (key) return asString(fields.get(key) ?? '', [...path, key]);
  if (!kind) throw new InputError('not_text_content', { type }, { path });
  const given = fields.get(`${kind}_url`);
  return { kind, type, path, url: asString(given instanceof Map ? given.get('url') : given, [...path, `${kind}_url`]) };
}

export function contentParts(content: Json | undefined, role: string, path: Path): (string | Medium)[] {
  const parts = Array.isArray(content)
    ? content.map((part, index) => readPart(part, [...path, index]))
    : content == null
      ? []
      : [asString(content, path)];
  if (role !== 'system') return parts;
  return parts.flatMap((part) =>
    typeof part === 'string' && BILLING_HEADER.test(part) ? part.replace(BILLING_HEADER, '') || [] : part,
  );
}

export const isMedium = (part: string | Medium): part is Medium => typeof part !== 'string';
export const textOfParts = (parts: (string | Medium)[]): string =>
  parts.filter((part) => part && !isMedium(part)).join('\n');

/** What replaces a message's content when its text is edited: its images stay, on the side where they stood. */
export function withText(content: unknown, text: string): unknown {
  const parts: unknown[] = Array.isArray(content) ? content : [];
  const isKept = (part: unknown): boolean => isRecord(part) && MEDIA.has(part.type);
  const media = parts.filter(isKept);
  if (media.length === 0) return text;
  const firstText = parts.findIndex((part) => !isKept(part));
  return media.toSpliced(firstText < 0 ? media.length : firstText, 0, { type: 'text', text });
}
