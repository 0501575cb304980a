/**
 * Where the quotation mark at `opening` is closed, passing over those that a backslash escapes; or the text's length.
 * A regex for this overflows its stack on a few million escapes.
 */
export function closingQuote(text: string, opening: number): number {
  const quote = text[opening]!;
  for (let at = text.indexOf(quote, opening + 1); at >= 0; at = text.indexOf(quote, at + 1)) {
    let before = at - 1;
    while (text[before] === '\\') before--;
    if ((at - before) % 2 === 1) return at;
  }
  return text.length;
}

/** Each whole string in double quotes, with its quotation marks. */
export function* quotedRanges(text: string): Generator<[start: number, end: number]> {
  for (let start = text.indexOf('"'); start >= 0;) {
    const end = closingQuote(text, start) + 1;
    if (end > text.length) return;
    yield [start, end];
    start = text.indexOf('"', end);
  }
}
