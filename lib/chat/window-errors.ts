// The refusals of a request that is too long, as vLLM, llama.cpp, OpenAI and Anthropic have worded them.

export interface WindowError {
  window: number;
  /** The prompt's tokens, when the text gives the true count. Newer vLLM stops counting at the limit. */
  input?: number;
}

const WINDOW = [
  /maximum context length is ([\d,]+)/i,
  /context length is only ([\d,]+)/i,
  /max_model_len=(?:max_total_tokens=)?(\d+)/,
  /maximum model length of (\d+)/i,
  /context (?:size|length|window) \(([\d,]+) tokens\)/i,
  /prompt is too long: \d+ tokens > (\d+)/i,
];
const INPUT = [
  /\((\d+) in (?:the|your) (?:messages|prompt)/,
  /request has (\d+) input tokens/,
  /messages resulted in (\d+)/,
  /prompt is too long: (\d+)/,
  /(?:request|input) \((\d+) tokens\)/,
  /prompt \(length (\d+)\)/,
];

export function windowInError(error: string): WindowError | undefined {
  const [window, input] = [WINDOW, INPUT].map((patterns) => {
    const digits = patterns.map((pattern) => pattern.exec(error)?.[1]).find(Boolean);
    return digits ? Number(digits.replaceAll(',', '')) : undefined;
  });
  return window ? { window, input } : undefined;
}
