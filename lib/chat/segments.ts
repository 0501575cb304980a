// Finds the evidence inside one long message by its markers. Segments only label the text: no token changes.
import type { Cut } from '../case/case';
import type { Layer } from '../case/plan';
import { inEitherForm } from './hangul-forms';

export interface Segment {
  start: number;
  layer: Layer;
  /** What a piece of evidence opens with: `[자료 1]`, `<doc id="a">`, a heading. */
  marker?: string;
}

const LABEL = String.raw`(?:자료|근거|문서|출처|참고|资料|資料|文档|source|doc(?:ument)?|evidence|passage|context|chunk|excerpt|result)`;
const TAGS = 'document|doc|source|passage|chunk|excerpt|search_result|result|evidence|article|context|documents';
/** In the order tried. The first that is there decides, so that a list inside a document does not cut it up. */
const MARKERS = [
  new RegExp(
    String.raw`^(?:#+ )?(?:\[${LABEL} ?#?\d{1,3}(?:[:,] [^\]\n]{1,100})?\]|${LABEL} ?#?\d{1,3}(?=[:.)]|[ \t]*$| [[(])[:.)]?(?: \[[^\]\n]{1,100}\])?)`,
    'gim',
  ),
  /^\[\d{1,3}\](?![(:])/gm,
  /^(?:#+ )?\[(?:(?:source|출처): ?)?[^\]\n]{1,100}\.[a-z][a-z\d]{1,4}(?:[#:,][^\]\n]{1,30})?\](?!\()/gim,
].map(inEitherForm);
const QUESTION = inEitherForm(
  /^(?:#+ |\*\*|\[|<)?(?:user(?:'s)? |사용자 )?(?:question|query|q|질문|질의|問題|问题|質問)(?:\*\*)?(?:[ \t]*[:：\]>]|[ \t]*$)/gim,
);
const EVIDENCE_HEADING = inEitherForm(
  /^(?:#+ |\*\*|\[)?(?:context|evidence|documents?|sources?|references?|(?:retrieved|relevant|search) \w+|(?:참고|검색|관련) ?(?:자료|문서|결과|정보)|자료|근거|문맥|문서)(?: \([^)\n]*\))?(?:\*\*|\])?[:：]?(?:\*\*)?[ \t]*$/gim,
);
const HEADING = /^#{1,6} .+$/gm;
const INSTRUCTION = inEitherForm(
  /^(?:answer|cite|use |based on|using |if the|please|respond|do not|only )|^위의? |(?:하세요|마세요|하라|하시오|하십시오)[.]?\s*$/i,
);
const RULES_HEADING = inEitherForm(/rules?|constraints?|guidelines?|규칙|제약|지침/i);

const matchesOf = (text: string, pattern: RegExp): RegExpExecArray[] => [...text.matchAll(pattern)];

/** Positions inside fenced code, where a marker is only an example. */
function outsideCode(text: string): (match: RegExpExecArray) => boolean {
  const fences = text.includes('```') ? matchesOf(text, /^ *```/gm).map(({ index }) => index) : [];
  return ({ index }) => fences.length < 2 || fences.findLastIndex((fence) => fence < index) % 2 !== 0;
}

interface Evidence {
  starts: { start: number; marker: string }[];
  /** Where the last piece ends, when its markup says so. */
  end?: number;
}

function taggedEvidence(text: string): Evidence | undefined {
  if (!text.includes('</')) return undefined;
  for (const tag of TAGS.split('|')) {
    const openings = matchesOf(text, new RegExp(String.raw`^[ \t]*<${tag}(?:\s[^<>\n]{0,400})?>`, 'gim'));
    const closing = text.toLowerCase().lastIndexOf(`</${tag}>`);
    if (openings.length === 0 || closing < openings.at(-1)!.index) continue;
    // A wrapper may hold numbered pieces.
    const inner = openings.length === 1 ? markedEvidence(text) : undefined;
    const starts = inner?.starts ?? openings.map(({ 0: marker, index }) => ({ start: index, marker: marker.trim() }));
    const end = closing + /^<\/\w+>(?:\s*<\/\w+>)?\s*/.exec(text.slice(closing))![0].length;
    return { starts, end: end > starts.at(-1)!.start ? end : undefined };
  }
  return undefined;
}

function markedEvidence(text: string): Evidence | undefined {
  const isProse = outsideCode(text);
  for (const [rank, pattern] of MARKERS.entries()) {
    const found = matchesOf(text, pattern).filter(isProse);
    const isLoneNumber =
      rank === 1 && found.length === 1 && text.search(QUESTION) < 0 && text.search(EVIDENCE_HEADING) < 0;
    if (found.length > 0 && !isLoneNumber)
      return { starts: found.map(({ 0: marker, index }) => ({ start: index, marker })) };
  }
  return undefined;
}

/** Under a heading such as “Context”: its subheadings, or else its paragraphs. */
function headedEvidence(text: string): Evidence | undefined {
  const [first, ...repeats] = matchesOf(text, EVIDENCE_HEADING).filter(outsideCode(text));
  if (!first) return undefined;
  if (repeats.length > 0 && repeats.every(([marker]) => marker === first[0]))
    return { starts: [first, ...repeats].map(({ 0: marker, index }) => ({ start: index, marker })) };
  const from = first.index + first[0].length;
  const depthOf = (heading: string): number => /^#*/.exec(heading)![0].length;
  const headings = matchesOf(text, HEADING).filter(({ index }) => index > from);
  const stops = [
    ...headings.filter(([heading]) => depthOf(heading) <= depthOf(first[0])),
    ...matchesOf(text, QUESTION),
  ];
  const end = stops.reduce((least, { index }) => (index > from ? Math.min(least, index) : least), Infinity);
  const subheadings = headings
    .filter(({ index }) => index < end)
    .map(({ 0: marker, index }) => ({ start: index, marker }));
  const paragraphs = matchesOf(text.slice(from, end), /(?:^|\n\n)\s*(?=\S)/g).map(({ 0: gap, index }) => ({
    start: from + index + gap.length,
    marker: '',
  }));
  const starts = subheadings.length > 0 ? subheadings : paragraphs;
  // With nothing to end it, the last paragraph may be the question.
  return starts.length > 0 ? { starts, end: end < Infinity ? end : undefined } : undefined;
}

/** Where the last piece ends: at a question, a heading, or a closing paragraph that is not its own. */
function endOf(text: string, { starts, end }: Evidence, wantsQuestion: boolean): number {
  if (end !== undefined) return end;
  const { start, marker } = starts.at(-1)!;
  const from = start + marker.length;
  const isPieceItself = (heading: string): boolean =>
    starts.some((piece) => piece.marker.startsWith('#')) && heading.length > 0;
  const bodyStart = text.length - text.slice(from).trimStart().length;
  const stops = [
    ...matchesOf(text, QUESTION),
    ...matchesOf(text, HEADING).filter(
      ({ 0: heading, index }) => !isPieceItself(heading) && index > bodyStart && text.endsWith('\n\n', index),
    ),
  ];
  // “Q:” also opens the lines of an FAQ, so of several only the last is the user's.
  const stop = wantsQuestion
    ? (matchesOf(text, QUESTION).findLast(({ index }) => index > from)?.index ?? Infinity)
    : Infinity;
  const firstStop = stops.reduce(
    (least, { 0: line, index }) => (index > from && line.startsWith('#') ? Math.min(least, index) : least),
    stop,
  );
  const body = text.slice(0, firstStop).trimEnd();
  const last = body.lastIndexOf('\n\n') + 2;
  const isOwnParagraph =
    marker === '' ? last >= start && starts.length > 1 : last > from && text.slice(from, last).trim() !== '';
  const closes = isOwnParagraph && ((wantsQuestion && firstStop === Infinity) || INSTRUCTION.test(body.slice(last)));
  return closes ? last : Math.min(firstStop, text.length);
}

/** A system message with no evidence is still easier to read by its headings. */
function headedSections(text: string, from: number, to: number): Segment[] {
  return matchesOf(text.slice(from, to), HEADING)
    .filter(outsideCode(text.slice(from, to)))
    .map(({ 0: marker, index }) => ({
      start: from + index,
      layer: RULES_HEADING.test(marker) ? 'rules' : 'system',
      marker,
    }));
}

/** In order, the first at 0. One alone means that the message is not split. */
export function segmentsOf(text: string, layer: Layer): Segment[] {
  const evidence = taggedEvidence(text) ?? markedEvidence(text) ?? headedEvidence(text);
  if (!evidence)
    return tidy([{ start: 0, layer }, ...(layer === 'system' ? headedSections(text, 0, text.length) : [])], text);
  const isAsked = layer === 'question' || layer === 'history';
  const first = evidence.starts[0]!.start;
  const earlyQuestion = isAsked ? matchesOf(text.slice(0, first), QUESTION)[0]?.index : undefined;
  const end = endOf(text, evidence, isAsked && earlyQuestion === undefined);
  const pieces = evidence.starts
    .filter(({ start }) => start < end)
    .map(({ start, marker }): Segment => ({ start, marker, layer: layer === 'tool_results' ? layer : 'evidence' }));
  const around = (from: number, to: number): Segment[] => [
    { start: from, layer },
    ...(layer === 'system' ? headedSections(text, from, to) : []),
  ];
  if (layer !== 'question') return tidy([...around(0, first), ...pieces, ...around(end, text.length)], text);

  // What stands around the question and the evidence is instruction.
  const lateQuestion = matchesOf(text, QUESTION).findLast(({ index }) => index >= end)?.index;
  const question = earlyQuestion ?? lateQuestion ?? (text.slice(end).trim() ? end : 0);
  const rest: Segment[] = [
    { start: 0, layer: 'system' },
    { start: end, layer: 'system' },
    { start: question, layer },
  ];
  return tidy(
    [...rest, ...pieces].sort((a, b) => a.start - b.start),
    text,
  );
}

/** Of segments that start together the last stands, and none is empty. */
function tidy(segments: Segment[], text: string): Segment[] {
  const kept = segments.filter(({ start }, index) => text.slice(start, segments[index + 1]?.start).trim() !== '');
  return kept.length > 0 ? [{ ...kept[0]!, start: 0 }, ...kept.slice(1)] : segments.slice(0, 1);
}

/** The user's cuts. One whose words are gone is skipped. */
export function segmentsAt(text: string, [first, ...cuts]: Cut[], layer: Layer): Segment[] {
  const segments: Segment[] = [{ start: 0, layer: first?.layer ?? layer }];
  for (const cut of cuts) {
    const start = text.indexOf(cut.opens, segments.at(-1)!.start + 1);
    if (start > 0 && start < text.length) segments.push({ start, layer: cut.layer });
  }
  return segments.map((segment, index) => {
    const own = text.slice(segment.start, segments[index + 1]?.start);
    const marker = [...MARKERS, /^<\w[^<>\n]*>/g, HEADING]
      .map((pattern) => matchesOf(own.slice(0, 500), pattern)[0])
      .find((match) => match?.index === 0);
    return { ...segment, marker: marker?.[0] ?? (segment.layer === 'evidence' ? '' : undefined) };
  });
}

const OPENING_CHARS = 24;

/** Cuts that `segmentsAt` turns back into these segments. */
export function cutsOf(text: string, segments: Segment[]): Cut[] {
  return segments.map((segment, index) => {
    const { start, layer } = segment as Segment & Pick<Cut, 'layer'>;
    if (index === 0) return { opens: '', layer };
    const from = segments[index - 1]!.start + 1;
    let length = OPENING_CHARS;
    while (start + length < text.length && text.indexOf(text.slice(start, start + length), from) < start) length *= 2;
    // Not between the halves of a character.
    return { opens: text.slice(start, start + length).replace(/[\ud800-\udbff]$/, ''), layer };
  });
}

/** The number and the names by which an answer would cite a piece with this marker. */
export function citedAs(written: string): { number?: number; names: string[] } {
  const marker = written.normalize('NFC');
  const attributes = [...marker.matchAll(/=\s*["']([^"']+)["']/g)].map(([, value]) => value!);
  const bracketed = [...marker.matchAll(/\[(?:(?:source|출처): ?)?([^\]]+)\]/gi)].map(([, name]) => name!);
  const digits = marker.startsWith('<')
    ? attributes.find((value) => /^\d+$/.test(value))
    : new RegExp(String.raw`^[#\s[]*(?:${LABEL} ?#?)?(\d{1,3})(?![\d.]\w)`, 'i').exec(marker)?.[1];
  const heading = /^#+ ([^[]+)$/.exec(marker)?.[1];
  return {
    number: digits ? Number(digits) : undefined,
    names: [...attributes, ...bracketed, ...(heading ? [heading] : [])],
  };
}
