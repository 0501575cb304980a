/** Above any real use; past them the answer is a quick refusal. docs/exactness.md lists them. */
export const LIMITS = {
  documentBytes: 32 * 1024 * 1024,
  documentLines: 4_000_000,
  nesting: 200,
  /** A YAML file's keys and values, or a JSON file's objects and lists. Each takes hundreds of bytes to parse. */
  values: 1_000_000,
  /** Room for the ids of a million tokens, several times over. */
  jsonValues: 4_000_000,
  blocks: 20_000,
  setFileBytes: 256 * 1024 * 1024,
  setRows: 100_000,
  sheetColumns: 1000,
  sheetCells: 2_000_000,
  patternChars: 1000,
  /** Merging one word takes about a second at this length. */
  wordChars: 500_000,
  stackedMarks: 1000,
  yamlAliases: 10_000,
  windowTokens: 100_000_000,
  modelFileBytes: 128 * 1024 * 1024,
  templateChars: 500_000,
  /** A template gets the least for any request, and more for a long one. Ten million take under a second. */
  templateSteps: { least: 2_000_000, most: 100_000_000 },
  /** Twice what the largest request weighs. */
  templateValueWeight: 4_000_000,
  templateRepeat: 1_000_000,
  imagePixels: 100_000_000,
} as const;
