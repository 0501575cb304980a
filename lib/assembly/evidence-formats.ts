// How one document is written into the prompt.
import type { DocumentBlock } from '../case/block';
import { isRecord } from '../case/fields';
import { InputError } from '../case/input-error';
import type { Policies } from '../case/policies';
import type { Neutraliser, TextPart } from './neutraliser';
import { bracesParts, type TemplatePart } from './template';

/** A document's text in pieces. The text is one of its own, so that its count stays cached when its number changes. */
export type Format = (block: DocumentBlock, number: number, onMarker: (marker: string) => void) => string[];

export interface Expression {
  id: string;
  text: string;
}

/** A value of the metadata, whatever its shape, as text. */
export function metadataText(value: unknown): string | undefined {
  if (value === undefined || value === null || value === '') return undefined;
  if (Array.isArray(value)) return value.map(metadataText).join(',') || undefined;
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** The search expressions that found a chunk: texts, or `{id, text}`, alone or in a list. */
export function expressionsOf({ id, found_by }: DocumentBlock): Expression[] {
  return [found_by].flat().flatMap((written, index) => {
    const own = isRecord(written) ? written : { text: written };
    const text = metadataText(own.text ?? own.expression ?? own.query);
    return text ? { id: metadataText(own.id) ?? `${id}~${index + 1}`, text } : [];
  });
}

const METADATA = ['title', 'source', 'document', 'pages', 'owner', 'effective', 'expires', 'trust'] as const;
const OWN_NAMES = new Set(['n', 'id', 'label', 'text', ...METADATA]);

/** The names in a template that are read from documents' own fields, under `extra`. */
export function extraNamesIn(template: string): string[] {
  return bracesParts(template).flatMap(({ name }) => (name === undefined || OWN_NAMES.has(name) ? [] : name));
}

function fieldOf(block: DocumentBlock, name: string, number: number): string | undefined {
  if (name === 'n') return String(number);
  if (name === 'label') return block.title ?? block.source ?? block.id;
  const holder: Record<string, unknown> = OWN_NAMES.has(name) ? block : (block.extra ?? {});
  return Object.hasOwn(holder, name) ? metadataText(holder[name]) : undefined;
}

/** A line whose placeholders are all empty is left out, so that no label stands without its value. */
function templateFormat(template: string, neutraliser: Neutraliser): Format {
  const lines = template
    .replace(/\n+$/, '')
    .split(/(?=\n)/)
    .map(bracesParts);
  if (!lines.flat().some(({ name }) => name === 'text'))
    throw new InputError('template_lacks_text', {}, { path: ['policies', 'evidence_template'] });
  return (block, number, onMarker) => {
    const fill = (line: TemplatePart[]): TextPart[] => {
      const parts = line.map((part) =>
        part.name === undefined
          ? { text: part.literal, trusted: true }
          : { text: fieldOf(block, part.name, number) ?? '', trusted: false },
      );
      // Nor does a space stand before a last value that is empty.
      const lastText = parts.findLast(({ text }) => text);
      if (lastText?.trusted && lastText !== parts.at(-1)) lastText.text = lastText.text.trimEnd();
      return parts.length === 1 || parts.some(({ text, trusted }) => text && !trusted) ? parts : [];
    };
    const [first, ...rest] = [...lines.flatMap(fill), { text: '', trusted: false, isUnknown: true }];
    return neutraliser.cleanParts([{ ...first, text: first.text.replace(/^\n/, '') }, ...rest], onMarker);
  };
}

export function formatFor({ evidence_format, evidence_template }: Policies, neutraliser: Neutraliser): Format {
  if (evidence_format === 'template') return templateFormat(evidence_template, neutraliser);
  return (block, number, onMarker) => {
    const clean = (text: string): string => neutraliser.clean(text, onMarker);
    if (evidence_format === 'numbered')
      return [`[${number}] ${block.title ? `${clean(block.title)}\n` : ''}`, clean(block.text)];
    if (evidence_format === 'json') {
      const metadata = METADATA.map((name) => [name, metadataText(block[name])]);
      const head = JSON.stringify({ n: number, id: block.id, ...Object.fromEntries(metadata) });
      return [`${clean(head.slice(0, -1))},"text":`, `${clean(JSON.stringify(block.text))}}`];
    }
    const pages = metadataText(block.pages);
    const head = `근거 ${number} [${block.id}] document_id=${block.document ?? block.id}${pages ? ` pages=${pages}` : ''}`;
    const found = expressionsOf(block).map(({ id, text }) => clean(`\n[검색표현 ${id} · 인용 불가]\n${text}`));
    return [`${clean(head.replace(/\s*\n\s*/g, ' '))}\n`, clean(block.text), ...found];
  };
}
