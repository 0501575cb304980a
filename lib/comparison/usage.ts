/** Prices of a million tokens, as decimal text or numbers. */
export interface Rates {
  input: string | number;
  cached: string | number;
  output: string | number;
}

/** Tokens as the server reported them. `cached` is a part of `input`. */
export interface Usage {
  input?: number | null;
  cached?: number | null;
  output?: number | null;
}
