// Not Intl.Segmenter: its rules follow the runtime's ICU version, and the browser and the server must cut alike.

export type Range = [start: number, end: number];

const CLOSERS = String.raw`["'”’)\]」』）》]*`;
const SENTENCE_END = new RegExp(
  [
    String.raw`[。！？｡]+${CLOSERS}`,
    String.raw`(?<![.!?…।؟۔։።])[.!?…।؟۔։።]+${CLOSERS}(?:\[[\w ]{1,20}\]|:\d[\d–,:]*)*(?=\s)`,
    // Korean and Chinese are often typed with no space after the stop.
    String.raw`(?<=[다요])[.!?](?=[\p{L}])`,
    String.raw`(?<=\p{sc=Han})[!?](?=\p{sc=Han})`,
    String.raw`\n`,
  ].join('|'),
  'gu',
);

/** A stop after one of these ends no sentence. */
const ABBREVIATION =
  /(?:^|[^\p{L}\p{N}])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Rev|Sen|Nos?|Figs?|Vol|Art|Sec|Inc|Ltd|Co|Corp|Dept|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|vs?|cf|ca?|al|pp?|approx|e\.g|i\.e|[ap]\.m)\.$/u;
const SURE_OPENING = /^(?:The|This|These|That|It|Its|In|On|At|As|He|She|They|We|You|After|When|If|However|A|An)[ ,]/;
const LIST_NUMBER = /^\s*(?:\d+(?:\.\d+)*|[가나다라마바사아자차카타파하]|[a-z]|[ivx]+)\.$/;
const DOTTED_DATE = /\d{4}\.(?: ?\d\d?\.){0,2}$/;
const STARTS_ITEM = /^(?:[-*•·▪○●□※|#>]|\(?\d+[.)]|[①-⑳]|[가-하]\.|제\s?\d+\s?조|\S{1,12}:)/u;

/** Openings of a sentence that limits the one before it. */
const EXCEPTION = new RegExp(
  String.raw`^[-*•\s(（]*(?:※|단[,\s]|다만|예외|但|然而|不过|不過|可是|除非|除外|ただし|ただ、|しかし|なお、|もっとも|` +
    String.raw`(?:except|exceptions?|unless|otherwise|nevertheless|nonetheless|notwithstanding|provided that|only if|note|` +
    String.raw`th(?:is|at)(?: rule)? does not apply|jedoch|allerdings|außer|toutefois|cependant|sauf|sin embargo|no obstante|salvo|excepto|` +
    String.raw`porém|contudo|tuttavia|однако|tuy nhiên|namun|kecuali)(?!\p{L}))`,
  'iu',
);

/** “However” limits a rule too, but in a story it only marks a turn. The past tense tells them apart. */
const CONTRAST = /^(?:그러나|하지만|그렇지만|but\b|however\b)/i;
const ENGLISH_PAST = /\b(?:was|were|had|did)\b/;
const ENGLISH_RULE =
  /\b(?:must|may|shall|can|cannot|will|only|not|no|if|unless|is|are|requir\w+|exempt\w*|exclud\w+)\b/;
/** The final consonant ㅆ marks the past, in any syllable but 있 and 겠. */
const KOREAN_PAST = /(?<!\u110b\u1175|\u1100\u1166)\u11bb\u1103\u1161\P{L}*$/u;

function isException(sentence: string): boolean {
  const opening = sentence.slice(0, LOOK_CHARS).normalize('NFC');
  if (!CONTRAST.test(opening)) return EXCEPTION.test(opening);
  const isStory = ENGLISH_PAST.test(sentence) && !ENGLISH_RULE.test(sentence);
  return !isStory && !KOREAN_PAST.test(sentence.slice(-LOOK_CHARS).normalize('NFD'));
}

const LOOK_CHARS = 48;

function endsSentence(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(start, end - LOOK_CHARS), end);
  const after = text.slice(end, end + LOOK_CHARS);
  const next = after.trimStart();
  if (before.endsWith('\n')) {
    // A line that a PDF or an editor wrapped goes on in the next.
    const line = text.slice(text.lastIndexOf('\n', end - 2) + 1, end).trim();
    const isWrapped = line.length > 30 && /[\p{L}\p{N},]$/u.test(line) && !/[다요음함임됨것]$/.test(line);
    return !isWrapped || /^\s*\n/.test(after) || STARTS_ITEM.test(next) || /^[#|]/.test(line);
  }
  // A quotation's own stop, as in “간다.” 라고 했다.
  if (/^(?:\p{Ll}|이?라[고며는]|하고\s|고\s|と)/u.test(next) && !/[다요。]\.?$/.test(before)) return false;
  if (DOTTED_DATE.test(before) && /^[\d부까에(~]/.test(next)) return false;
  return (!ABBREVIATION.test(before) || SURE_OPENING.test(next)) && !LIST_NUMBER.test(before);
}

/** A text's sentences and lines, without the space around them. An exception is one with the rule before it. */
export function statementsOf(text: string): Range[] {
  const ranges: Range[] = [];
  let start = 0;
  const close = (end: number): void => {
    const written = text.slice(start, end);
    const sentence = written.trim();
    const from = start + written.length - written.trimStart().length;
    const previous = ranges.at(-1);
    start = end;
    if (!sentence) return;
    if (previous && isException(sentence)) previous[1] = from + sentence.length;
    else ranges.push([from, from + sentence.length]);
  };
  for (const { 0: stop, index } of text.matchAll(SENTENCE_END))
    if (endsSentence(text, start, index + stop.length)) close(index + stop.length);
  close(text.length);
  return ranges;
}
