/** The same pattern, matching its Korean words also when they are decomposed, as macOS saves them. Not for a class of syllables. */
export function inEitherForm({ source, flags }: RegExp): RegExp {
  // A minifier may have escaped them.
  const written = source.replace(/\\u([a-d][\da-f]{3})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return new RegExp(
    written.replace(/\p{sc=Hangul}/gu, (syllable) => `(?:${syllable}|${syllable.normalize('NFD')})`),
    flags,
  );
}
