// Splits shell text into commands and words. Nothing is run, and no variable is expanded.
import { withLineFeeds } from '../../case/file-text';
import { InputError } from '../../case/input-error';
import { LIMITS } from '../../case/limits';
import { closingQuote } from '../../case/quotes';

export interface Command {
  words: string[];
  /** A here-document. */
  input?: string;
}

const TOKEN =
  /(?<gap>[^\S\n]+|[\\^`][^\S\n]*\n)|(?<end>\n|;|&&|\|\|?)|<<-?\s*['"]?(?<here>\w+)['"]?|(?<quote>\$'|")|'(?<single>[^']*)'|\\(?<escaped>[^])|(?<plain>[^\s'"\\;|&<$]+|[^])/y;
const SIMPLE_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', a: '\x07', b: '\b', f: '\f', v: '\v' };

/** The backslash escapes that `$'…'` and Python's `repr` share. */
export function unescaped(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{2})|u([\da-f]{4})|U(00(?:0[\da-f]|10)[\da-f]{4})|([^]))/gi,
    (whole, ...codes: (string | undefined)[]) => {
      const [byte, short, long, letter] = codes;
      if (letter === undefined) return String.fromCodePoint(parseInt((byte ?? short ?? long)!, 16));
      return SIMPLE_ESCAPES[letter] ?? ('\\\'"'.includes(letter) ? letter : whole);
    },
  );
}

export function commandsIn(written: string): Command[] {
  const text = withLineFeeds(written);
  const commands: Command[] = [{ words: [] }];
  let pieces = 0;
  let word: string | undefined;
  let awaited: { marker: string; command: Command } | undefined;
  const endWord = (): void => {
    if (word !== undefined) commands.at(-1)!.words.push(word);
    word = undefined;
  };
  for (let at = 0; at < text.length;) {
    TOKEN.lastIndex = at;
    const { gap, end, here, quote, single, escaped, plain } = TOKEN.exec(text)!.groups!;
    at = TOKEN.lastIndex;
    if (gap ?? end ?? here) endWord();
    else if (quote) {
      const closing = closingQuote(text, at - 1);
      const inside = text.slice(at, closing);
      word = (word ?? '') + (quote === '"' ? inside.replace(/\\\n|\\(["\\$`])/g, '$1') : unescaped(inside));
      at = closing + 1;
    } else word = (word ?? '') + (single ?? escaped ?? plain);
    if (++pieces > LIMITS.values) throw new InputError('too_many_values', { limit: LIMITS.values });
    if (here) awaited = { marker: here, command: commands.at(-1)! };
    if (end === '\n' && awaited) {
      const closing = new RegExp(`^[ \\t]*${awaited.marker}[ \\t]*$`, 'm').exec(text.slice(at));
      awaited.command.input = text.slice(at, at + (closing?.index ?? text.length));
      at = closing ? at + closing.index + closing[0].length : text.length;
      awaited = undefined;
    }
    if (end && (commands.at(-1)!.words.length > 0 || awaited)) commands.push({ words: [] });
  }
  endWord();
  return commands.filter(({ words }) => words.length > 0);
}
