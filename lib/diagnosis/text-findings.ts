// Text that reached the model in a form that nobody meant.
import type { Layer } from '../case/plan';
import type { Span } from '../chat/prompt-tokens';
import { BoundedCache } from '../tokenizer/bounded-cache';
import { fix } from './change';
import { finding, offered, quoted, type Check, type Examination, type Pointer } from './examination';
import { escapesIn, garbleIn, placeholdersIn, withoutEscapes, withoutMojibake, type Hit } from './text-faults';

type Scan = 'placeholders' | 'garble' | 'escapes';

/** Every block is looked at again on every keystroke. */
const scanned = new BoundedCache<Record<Scan, Hit[]>>(8_000_000);
/** A few escaped characters are not worth a finding. */
const MIN_ESCAPE_WASTE = 8;

interface Found {
  hits: Hit[];
  blocks: Set<string | undefined>;
  first: Pointer;
}

function search(exam: Examination, scan: Scan, spans: Span[]): Found | undefined {
  const all = spans.flatMap((span) => {
    const text = exam.textOf(span);
    const known =
      scanned.get(text) ??
      scanned.set(text, { placeholders: placeholdersIn(text), garble: garbleIn(text), escapes: escapesIn(text) });
    return known[scan].map((hit) => ({ span, hit }));
  });
  if (!all[0]) return undefined;
  const { span, hit } = all[0];
  return {
    hits: all.map((each) => each.hit),
    blocks: new Set(all.map((each) => each.span.block)),
    first: exam.within(span, hit.index, hit.index + hit.text.length),
  };
}

const WRITTEN_BY_TEMPLATE: Layer[] = ['persona', 'rules', 'system', 'question'];

export const checkPlaceholders: Check = (exam) => {
  // A document may hold any braces. But where evidence should be and one line stands, that line is the template's.
  const spans = exam.spans.filter((span) =>
    span.layer === 'evidence'
      ? exam.isImported && span.end - span.start < 80
      : WRITTEN_BY_TEMPLATE.includes(span.layer),
  );
  const found = search(exam, 'placeholders', spans);
  if (!found) return [];
  const names = [...new Set(found.hits.map(({ text }) => text))];
  return [
    finding('unfilled_placeholder', 'warning', { text: quoted(names.join(', ')), count: names.length }, found.first),
  ];
};

export const checkGarble: Check = (exam) => {
  const found = search(exam, 'garble', exam.spans);
  if (!found) return [];
  const { text } = found.hits[0]!;
  const cause = withoutMojibake(text) !== text ? 'mojibake' : /^[\ufffd占锟]/.test(text) ? 'lost' : 'object';
  const edits = exam.rewriting((block) => (found.blocks.has(block.id) ? withoutMojibake(block.text) : block.text));
  return [
    finding(
      'garbled_content',
      'warning',
      { cause, text: quoted(text), count: found.hits.length },
      {
        ...found.first,
        cost: exam.count(found.hits.map((hit) => hit.text).join(' ')),
        fixes: offered(fix('reread', 'retriever', edits)),
      },
    ),
  ];
};

export const checkEscapes: Check = (exam) => {
  const found = search(exam, 'escapes', exam.spans);
  const escaped = found?.hits.map(({ text }) => text).join(' ') ?? '';
  const [tokens, plain] = [exam.count(escaped), exam.count(withoutEscapes(escaped))];
  if (!found || tokens - plain < MIN_ESCAPE_WASTE) return [];
  const edits = exam.rewriting((block) => (found.blocks.has(block.id) ? withoutEscapes(block.text) : block.text));
  return [
    finding(
      'escaped_unicode',
      'warning',
      { text: quoted(withoutEscapes(escaped)), tokens, plain },
      {
        ...found.first,
        cost: tokens - plain,
        fixes: offered(fix('unescape', 'request', edits)),
      },
    ),
  ];
};

/** In an assembled plan they have been neutralised already. */
export const checkControlTokens: Check = (exam) => {
  const { tokenizer, neutraliser, model, format } = exam.planned.counter;
  if (!exam.isImported || exam.kinship === 'foreign') return [];
  const markerOf = new Map([...tokenizer.markers].map(([marker, id]) => [id, marker]));
  const fromOutside = new Set(
    exam.blocks.filter(({ layer }) => layer === 'evidence' || layer === 'tool_results').map(({ id }) => id),
  );
  const isControl = (marker: string): boolean => marker.startsWith('<|') || model.markers.turn.includes(marker);
  // What stands for an image is a marker too, but is not in the message's text.
  const isWritten = (marker: string): boolean =>
    !format.takesMedia || exam.blocks.some(({ text }) => text.includes(marker));
  // Instructions may speak of think and tool tags on purpose. Nothing has a use for the end of a turn.
  const lowestMarker = [...markerOf.keys()].reduce((least, id) => Math.min(least, id), Infinity);
  const hits: { marker: string; block?: string; token: number }[] = [];
  const { ids } = exam.prompt;
  for (const { block, tokenStart, tokenEnd } of exam.spans)
    for (let token = tokenStart; token < tokenEnd; token++) {
      const marker = ids[token]! >= lowestMarker && markerOf.get(ids[token]!);
      if (marker && (isControl(marker) || fromOutside.has(block!)) && isWritten(marker))
        hits.push({ marker, block, token });
    }
  const first = hits.find(({ marker }) => isControl(marker)) ?? hits[0];
  if (!first) return [];
  const affected = new Set(hits.map(({ block }) => block));
  const edits = exam.rewriting(({ id, text }) => (affected.has(id) ? neutraliser.clean(text, () => undefined) : text));
  const endsTurn = model.markers.turn.includes(first.marker);
  return [
    finding(
      'control_token_in_text',
      endsTurn && exam.kinship === 'ours' ? 'error' : 'warning',
      { marker: first.marker, count: hits.length, id: first.block ?? '' },
      {
        block: first.block,
        tokens: [first.token, first.token + 1],
        fixes: offered(fix('neutralise', fromOutside.has(first.block!) ? 'retriever' : 'request', edits)),
      },
    ),
  ];
};
