import { useEffect } from 'react';

const PAUSE_MS = 300;
const FIRST_PAST_LATIN = 0x100;

const asked = new Uint8Array(0x10000);

/** The Korean font comes in parts, and each part that arrived during a scroll would have the page laid out again. */
export function useGlyphs(text: string): void {
  useEffect(() => {
    const timer = setTimeout(() => {
      let fresh = '';
      for (let at = 0; at < text.length; at++) {
        const code = text.charCodeAt(at);
        if (code < FIRST_PAST_LATIN || asked[code]) continue;
        asked[code] = 1;
        fresh += text[at];
      }
      // A part that cannot be fetched is drawn in the system's font.
      if (fresh) document.fonts.load('1em "Pretendard Variable"', fresh).catch(() => undefined);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
}
