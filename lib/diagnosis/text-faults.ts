// Faults that a text shows by itself. Each scan gives where they stand.
import { withoutCode } from './examination';

export interface Hit {
  index: number;
  text: string;
}

const hitsOf = (text: string, pattern: RegExp): Hit[] =>
  [...text.matchAll(pattern)].map(({ 0: match, index }) => ({ index, text: match }));

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_.]+`;
const PLACEHOLDER = new RegExp(
  String.raw`(?=[{$%])(?<![\w\\/^}\]{])(?:\{\{ ?(${NAME}) ?\}\}|\$?\{(${NAME})\}|%\((${NAME})\)s)(?![/}])`,
  'gu',
);
/** What templates call the things that a program fills in. */
const FILLED_BY_PROGRAM =
  /context|question|query|histor|document|passage|chunk|retriev|evidence|^(?:user_?)?input$|^docs$|^(?:user|customer|company|bot)_?name$|current_|today|질문|자료|문맥|문서/i;
const SPEAKS_OF_TEMPLATES =
  /format|template|placeholder|syntax|pattern|f-string|interpolat|replace|형식|양식|템플릿|자리|문법|치환/i;
const LOOK_CHARS = 200;

/** Braces are as often code, JSON, a path, LaTeX, or a form for the model to fill in. */
export function placeholdersIn(written: string): Hit[] {
  if (!written.includes('{') && !written.includes('%(')) return [];
  const text = withoutCode(written);
  return [...text.matchAll(PLACEHOLDER)].flatMap(({ 0: whole, index, 1: doubled, 2: single, 3: percent }) => {
    const name = (doubled ?? single ?? percent)!;
    const context = text.slice(Math.max(0, index - LOOK_CHARS), index);
    const before = context.slice(context.lastIndexOf('\n') + 1);
    const after = text.slice(index + whole.length, index + whole.length + LOOK_CHARS).split('\n')[0]!;
    const isQuoted = (before.match(/"/g)?.length ?? 0) % 2 === 1 || /['‘“]$/.test(before);
    const isCode =
      /[=(]\s*$|\b(?:import|export|const|let|var|return)\b|\$[^$]*$|\\\w|:\/\/\S*$/.test(before) ||
      /^\s*(?:=|from\b|;)/.test(after);
    if (isQuoted || isCode) return [];
    const standsAlone = /(?:^|[:：>])\s*$/.test(before) && /^\s*(?:<\/|$)/.test(after);
    const isDiscussed = SPEAKS_OF_TEMPLATES.test(context.slice(context.lastIndexOf('\n\n') + 1) + after);
    const isSure = FILLED_BY_PROGRAM.test(name)
      ? standsAlone || !isDiscussed
      : !isDiscussed && (standsAlone || !!doubled || name.includes('_'));
    return isSure ? { index, text: whole } : [];
  });
}

/** The characters that Windows-1252 has for the bytes 0x80 to 0x9F. */
const HIGH_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const TRAIL = `[\\x80-\\xbf${HIGH_1252}]`;
const MISREAD = new RegExp(`(?:[\\xc2\\xc3]${TRAIL}|[\\xe2-\\xed]${TRAIL}{2}|\\xf0${TRAIL}{3})+`, 'g');
/** Finding these first is many times quicker than trying the pattern at every word. */
const SIGNS_OF_OBJECT = ['[object ', ' at 0x', '@', 'undefined', '\\x', '\ufffd', '占', '锟'];
const PRINTED_OBJECT =
  /\[object [A-Z]\w+\]|<[\w.]+ object(?: [\w.<>]+)? at 0x[\da-f]+>|\b[\w.]+\.[A-Z]\w+@[\da-f]{6,8}\b|(?<=^[^\n:]{1,30}: ?)undefined$|\bb['"](?:\\x[\da-f]{2}){3}|\ufffd{2,}|(?:占쏙옙|锟斤拷)+/gm;

/** UTF-8 that was read as Windows-1252, as it should have been. Undefined if it is no such thing. */
function reread(run: string): string | undefined {
  const bytes = Uint8Array.from(run, (character) =>
    HIGH_1252.includes(character) ? 0x80 + HIGH_1252.indexOf(character) : character.charCodeAt(0),
  );
  const text = new TextDecoder().decode(bytes);
  return text.includes('\ufffd') ? undefined : text;
}

export function garbleIn(written: string): Hit[] {
  const text = withoutCode(written);
  // A question about “[object Object]” quotes it.
  const isQuoted = ({ index, text: hit }: Hit): boolean =>
    /^["'“‘]$/.test(text[index - 1] ?? '') && /^["'”’]\s/.test(text.slice(index + hit.length, index + hit.length + 2));
  const misread = hitsOf(text, MISREAD).filter((hit) => reread(hit.text));
  // One such pair can be two real letters.
  const isMojibake = misread.length > 1 || (misread[0]?.text.length ?? 0) > 2;
  const printed = SIGNS_OF_OBJECT.some((sign) => text.includes(sign)) ? hitsOf(text, PRINTED_OBJECT) : [];
  return [...printed.filter((hit) => !isQuoted(hit)), ...(isMojibake ? misread : [])];
}

export const withoutMojibake = (text: string): string => text.replace(MISREAD, (run) => reread(run) ?? run);

const ESCAPES = /(?:\\+u(?!00[0-9]|202[89])[\da-f]{4})+/gi;
const decoded = (run: string): string =>
  run.replace(/\\+u([\da-f]{4})/gi, (_, digits: string) => String.fromCharCode(parseInt(digits, 16)));

export const escapesIn = (text: string): Hit[] => (text.includes('\\u') ? hitsOf(withoutCode(text), ESCAPES) : []);
export const withoutEscapes = (text: string): string =>
  text.replace(ESCAPES, (run) => (decoded(run).isWellFormed() ? decoded(run) : run));
