// Evidence that takes room and says nothing new.
import type { ImportedBlock } from '../assembly/imported-blocks';
import { inEitherForm } from '../chat/hangul-forms';
import { fix } from './change';
import { finding, offered, quoted, type Check, type Examination } from './examination';

const MIN_CHUNK_CHARS = 30;
/** In text with no markers, a shorter paragraph may well be said twice on purpose. */
const MIN_PARAGRAPH_CHARS = 120;
const METADATA_LINE = inEitherForm(
  /^\s*(?:(?:score|relevance|similarity|distance|rank|source|url|path|file(?:_?name)?|(?:chunk|doc(?:ument)?)[ _]?(?:id|index)|id|pages?|author|created(?:_at)?|updated(?:_at)?|last[ _]modified|date|type|tags|mime[ _]?type|language|version|metadata|출처|점수|작성자|작성일)\s*[:=].*|<\/?\w[^<>]*>|[-=*_]{3,}|https?:\/\/\S+)\s*$/i,
);
const BOILERPLATE = { share: 0.4, tokens: 100, pieces: 3 };

const plainForm = (text: string): string => text.normalize('NFC').replace(/\s+/g, ' ').trim();
const bodyOf = ({ text, marker = '' }: Pick<ImportedBlock, 'text' | 'marker'>): string =>
  text.slice(text.indexOf(marker) + marker.length);

/** What a piece says, whatever its number, its score and its closing tag. */
const gistOf = (block: ImportedBlock): string =>
  plainForm(
    bodyOf(block)
      .split('\n')
      .filter((line) => !METADATA_LINE.test(line))
      .join('\n')
      .replace(/(?:<\/\w+>\s*)+$/, ''),
  );

/** The assembler leaves duplicates out itself. */
export const checkDuplicates: Check = (exam) => {
  const seen = new Set<string>();
  const repeats: { block: ImportedBlock; text: string }[] = [];
  const isRepeat = (key: string, minChars: number): boolean =>
    key.length >= minChars && seen.size === seen.add(key).size;
  const edits = exam.rewriting((block) => {
    if (block.marker !== undefined && block.layer !== 'system' && block.layer !== 'rules') {
      if (!isRepeat(gistOf(block), MIN_CHUNK_CHARS)) return block.text;
      repeats.push({ block, text: block.text });
      // The tag that closes the whole list stays.
      return /<\/\w+>\s*(<\/\w+>\s*)$/.exec(block.text)?.[1] ?? '';
    }
    if (
      block.label === 'assistant' ||
      block.text.length < 2 * MIN_PARAGRAPH_CHARS ||
      !block.text.includes('\n\n') ||
      block.text.includes('```')
    )
      return block.text;
    // Instructions are often repeated in every turn, so a paragraph counts only within its own message.
    const own = new Set<string>();
    const paragraphs = block.text.split(/(?<=\n\n)/).filter((paragraph) => {
      const key = plainForm(paragraph);
      const isNew = key.length < MIN_PARAGRAPH_CHARS || own.size < own.add(key).size;
      if (!isNew) repeats.push({ block, text: paragraph });
      return isNew;
    });
    return paragraphs.join('');
  });
  const [first] = repeats;
  if (!first) return [];
  const cost = repeats.reduce((sum, { text }) => sum + exam.count(text), 0);
  const text = quoted(bodyOf({ text: first.text, marker: first.block.marker }));
  return [
    finding(
      'duplicate_evidence',
      'warning',
      { count: repeats.length, tokens: cost, text },
      {
        ...exam.atBlock(first.block.id),
        cost,
        fixes: offered(fix('remove_duplicates', 'retriever', edits, { count: repeats.length })),
      },
    ),
  ];
};

/** Each piece of evidence once, as it is written in the prompt. */
function piecesOf(exam: Examination): { block: string | undefined; lines: string[] }[] {
  const distinct = new Map(
    exam.blocks.filter(({ layer }) => layer === 'evidence').map((block) => [gistOf(block), block]),
  );
  if (exam.isImported)
    return [...distinct.values()].map((block) => ({ block: block.id, lines: block.text.split('\n') }));
  return exam.spans
    .filter(({ layer }) => layer === 'evidence')
    .map((span) => ({ block: span.block, lines: exam.textOf(span).split('\n') }));
}

export const checkBoilerplate: Check = (exam) => {
  const pieces = piecesOf(exam);
  if (pieces.length < BOILERPLATE.pieces) return [];
  const holders = new Map<string, number>();
  for (const { lines } of pieces) for (const line of new Set(lines)) holders.set(line, (holders.get(line) ?? 0) + 1);
  const isRepeated = (line: string): boolean =>
    line.trim() !== '' && (holders.get(line) ?? 0) >= Math.max(BOILERPLATE.pieces, pieces.length / 2);
  const isFiller = (line: string): boolean => isRepeated(line) || METADATA_LINE.test(line);
  const filler = pieces.flatMap(({ lines }) => lines.filter(isFiller));
  const cost = filler.length > 0 ? exam.count(filler.join('\n')) : 0;
  if (cost < BOILERPLATE.tokens) return [];
  const total = pieces.reduce((sum, { lines }) => sum + exam.count(lines.join('\n')), 0);
  if (cost < BOILERPLATE.share * total) return [];
  // Markers, tags and the source are how an answer cites, so they stay.
  const isNeeded = (line: string, index: number): boolean =>
    index === 0 || /^\s*(?:<|(?:source|출처)\s*:)/i.test(line.normalize('NFC')) || !isFiller(line);
  const edits = exam.rewriting(({ layer, text }) =>
    layer === 'evidence' ? text.split('\n').filter(isNeeded).join('\n') : text,
  );
  const longest = filler.reduce((most, line) => (line.length > most.length ? line : most));
  return [
    finding(
      'boilerplate_heavy',
      'warning',
      { share: Math.min(1, cost / total), tokens: cost, text: quoted(longest) },
      {
        ...exam.atBlock(pieces[0]!.block),
        cost,
        fixes: offered(fix('remove_boilerplate', 'retriever', edits)),
      },
    ),
  ];
};
