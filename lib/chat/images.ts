// What an image costs. A template prints one placeholder for it, which the server repeats once for each of its tokens.
import { imageDimensionsFromData } from 'image-dimensions';

/** Qwen's vision models give a token to each square of `side` pixels; some others, a fixed number to an image. */
export type ImageRule = { side: number; minPixels: number; maxPixels: number } | { tokens: number };

/** A JPEG's size can follow a thumbnail and a colour profile. */
const HEADER_BASE64_CHARS = 400_000;

/** An address is never fetched, so only an image that is in the request has a known size. */
function sizeOf(url: string): { width: number; height: number } | undefined {
  const start = /^data:[^,]{0,100};base64,/.exec(url)?.[0].length;
  if (start === undefined) return undefined;
  try {
    const header = atob(url.slice(start, start + HEADER_BASE64_CHARS));
    return imageDimensionsFromData(Uint8Array.from(header, (byte) => byte.charCodeAt(0)));
  } catch {
    return undefined;
  }
}

/** Python rounds a half to the even number. */
const rounded = (value: number): number => (value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

export function imageTokens(url: string, rule: ImageRule | undefined): number | undefined {
  if (!rule || 'tokens' in rule) return rule?.tokens;
  const size = sizeOf(url);
  if (!size?.width || !size.height) return undefined;
  const { side, minPixels, maxPixels } = rule;
  const squares = (count: (length: number) => number): number => count(size.width) * count(size.height);
  const nearest = squares((length) => rounded(length / side));
  const pixels = size.width * size.height;
  if (nearest * side ** 2 > maxPixels)
    return squares((length) => Math.max(1, Math.floor(length / Math.sqrt(pixels / maxPixels) / side)));
  if (nearest * side ** 2 < minPixels)
    return squares((length) => Math.ceil((length * Math.sqrt(minPixels / pixels)) / side));
  return Math.max(1, nearest);
}
