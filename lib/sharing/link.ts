// A case in a URL's fragment, which browsers send to no server: `#case=1.` and its JSON, deflated, in base64url.
import { tooLarge } from '../case/file-text';
import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';

export const LINK_PREFIX = '#case=';
const LINK_FORMAT = 1;
/** Browsers take far more, but mail and chat programs cut a longer link. */
export const MAX_LINK_CHARS = 30_000;

/** Undefined when it would be too long. */
export async function fragmentOf(json: string): Promise<string | undefined> {
  const packed = await new Response(
    new Blob([json]).stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer();
  if ((packed.byteLength * 4) / 3 > MAX_LINK_CHARS) return undefined;
  const base64 = btoa(String.fromCharCode(...new Uint8Array(packed)));
  return `${LINK_PREFIX}${LINK_FORMAT}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** What a mail program wrapped it with or put after it is ignored. */
export async function jsonOfFragment(fragment: string): Promise<string> {
  const [, format, data = ''] = /^#case=(\d+)\.([\w-]*)/.exec(fragment.replace(/\s|%(?:20|0[AD])/gi, '')) ?? [];
  if (Number(format) > LINK_FORMAT)
    throw new InputError('newer_format', { format: Number(format), known: LINK_FORMAT });
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, controller) =>
      (size += chunk.length) > LIMITS.documentBytes ? controller.error() : controller.enqueue(chunk),
  });
  try {
    const packed = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (sign) => sign.charCodeAt(0));
    // In small pieces, as each is inflated whole before the limit is looked at.
    const pieces = new ReadableStream<BufferSource>({
      start(controller) {
        for (let at = 0; at < packed.length; at += 1024) controller.enqueue(packed.subarray(at, at + 1024));
        controller.close();
      },
    });
    return await new Response(pieces.pipeThrough(new DecompressionStream('deflate')).pipeThrough(bounded)).text();
  } catch {
    throw size > LIMITS.documentBytes ? tooLarge() : new InputError('broken_link');
  }
}
