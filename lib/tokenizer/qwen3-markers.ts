import escapeStringRegexp from 'escape-string-regexp';

const FIRST_MARKER_ID = 151643;

/** Qwen3's added tokens, in id order. A test holds this list to `tokenizer.json`. */
export const QWEN3_MARKERS: ReadonlyMap<string, number> = new Map(
  [
    '<|endoftext|>',
    '<|im_start|>',
    '<|im_end|>',
    '<|object_ref_start|>',
    '<|object_ref_end|>',
    '<|box_start|>',
    '<|box_end|>',
    '<|quad_start|>',
    '<|quad_end|>',
    '<|vision_start|>',
    '<|vision_end|>',
    '<|vision_pad|>',
    '<|image_pad|>',
    '<|video_pad|>',
    '<tool_call>',
    '</tool_call>',
    '<|fim_prefix|>',
    '<|fim_middle|>',
    '<|fim_suffix|>',
    '<|fim_pad|>',
    '<|repo_name|>',
    '<|file_sep|>',
    '<tool_response>',
    '</tool_response>',
    '<think>',
    '</think>',
  ].map((marker, index) => [marker, FIRST_MARKER_ID + index]),
);

/** A pattern that matches any of the markers, captured so that `split` keeps them. */
export function markerPattern(markers: ReadonlyMap<string, number>, flags = ''): RegExp {
  const escaped = [...markers.keys()].map(escapeStringRegexp);
  return new RegExp(`(${escaped.join('|') || '(?!)'})`, flags);
}
