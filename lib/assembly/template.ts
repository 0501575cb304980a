// Splits a template into its text and its placeholders. Values are filled in afterwards, so none is expanded again.
import Mustache, { type TemplateSpans } from 'mustache';
import { InputError } from '../case/input-error';

export type TemplatePart = { literal: string; name?: undefined } | { name: string; line: number };

/** A name in single braces. JSON's braces, and `{{name}}`, are left alone. */
const PLACEHOLDER = /(?<!\{)\{([\p{L}_][\p{L}\p{N}_]*)\}|\{([\p{L}_][\p{L}\p{N}_]*)\}(?!\})/gu;

const lineAt = (template: string, offset: number): number => template.slice(0, offset).split('\n').length;

export function bracesParts(template: string): TemplatePart[] {
  if (!template.includes('{')) return [{ literal: template }];
  const parts: TemplatePart[] = [];
  let [start, line] = [0, 1];
  for (const { 0: whole, index } of template.matchAll(PLACEHOLDER)) {
    const literal = template.slice(start, index);
    line += lineAt(literal, literal.length) - 1;
    parts.push({ literal }, { name: whole.slice(1, -1).normalize('NFC'), line });
    start = index + whole.length;
  }
  return [...parts, { literal: template.slice(start) }];
}

function parseMustache(template: string): TemplateSpans {
  try {
    // A writer of its own, because the shared one would cache every version that is typed.
    return new Mustache.Writer().parse(template);
  } catch (error) {
    const [, detail, offset] = /^(.*?)(?: at (\d+))?$/s.exec((error as Error).message)!;
    // An unclosed tag or section is noticed only at the end, but its author needs to know where it opens.
    const name = /^Unclosed section "(.*)"/.exec(detail!)?.[1];
    const opening = name ? Math.max(template.lastIndexOf(`#${name}`), template.lastIndexOf(`^${name}`)) : -1;
    const at = opening >= 0 ? opening : detail === 'Unclosed tag' ? template.lastIndexOf('{{') : Number(offset ?? 0);
    throw new InputError('bad_template', { detail: detail! }, { line: lineAt(template, at) });
  }
}

/** Nothing is escaped, as a prompt is not HTML. A section is kept when its variable `isSet`. */
export function mustacheParts(template: string, isSet: (name: string, line: number) => boolean): TemplatePart[] {
  const partsOf = (spans: TemplateSpans): TemplatePart[] =>
    spans.flatMap(([type, value, start, , inner]): TemplatePart[] => {
      if (type === 'text') return [{ literal: value }];
      const [name, line] = [value.normalize('NFC'), lineAt(template, start)];
      if (type === 'name' || type === '&' || type === '>') return [{ name, line }];
      const isKept = (type === '#' || type === '^') && isSet(name, line) === (type === '#');
      return isKept ? partsOf(inner as TemplateSpans) : [];
    });
  return partsOf(parseMustache(template));
}

/** With neighbouring texts joined, and no space at either end. */
export function trimmed(parts: TemplatePart[]): TemplatePart[] {
  const joined: TemplatePart[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (part.name === undefined && last && last.name === undefined) last.literal += part.literal;
    else joined.push({ ...part });
  }
  const [first, last] = [joined[0], joined.at(-1)];
  if (first && first.name === undefined) first.literal = first.literal.trimStart();
  if (last && last.name === undefined) last.literal = last.literal.trimEnd();
  return joined;
}
