/** What an entry costs beyond its key, in characters, so that many short keys are bounded too. */
export const ENTRY_OVERHEAD_CHARS = 32;
/** V8 copies a substring that is shorter than this. */
const SHORTEST_SLICE_CHARS = 13;

/** A copy of a text. V8 keeps a slice's whole parent alive, so a key cut from a prompt would hold on to all of it. */
export const detached = (text: string): string => (text.length < SHORTEST_SLICE_CHARS ? text : ` ${text}`.slice(1));

const LONG_KEY_CHARS = 64;

/** From a few of its characters. A Map would hash them all, each time that a copy of the text arrives. */
function glanceAt(key: string): number {
  const { length } = key;
  let glance = length;
  for (let at = length - 2; at >= 0; at -= length >> 3)
    glance = (Math.imul(glance, 31) + key.charCodeAt(at)) & 0x3fffffff;
  return glance;
}

let era = 0;

/** Has every cache start a new generation, so that it keeps only what is used again. */
export const ageCaches = (): void => void era++;

/**
 * A text-keyed cache in two generations: when the newer is full, the older is dropped. A hit costs one Map lookup,
 * where a true LRU would also reorder a list for every line of a prompt.
 */
export class BoundedCache<Value> {
  private newer = new Map<string, Value>();
  private older = new Map<string, Value>();
  /** The newer's long keys. Of two that look alike, the earlier is found the slow way. */
  private byGlance = new Map<number, { key: string; value: Value }>();
  private newerChars = 0;
  private era = era;

  constructor(private readonly generationChars: number) {}

  get(key: string): Value | undefined {
    const likely = key.length >= LONG_KEY_CHARS ? this.byGlance.get(glanceAt(key)) : undefined;
    if (likely?.key === key) return likely.value;
    const recent = this.newer.get(key);
    if (recent !== undefined || this.older.size === 0) return recent;
    const aged = this.older.get(key);
    return aged === undefined ? undefined : this.set(key, aged);
  }

  set(text: string, value: Value): Value {
    if (this.newerChars > this.generationChars || this.era !== era) {
      this.era = era;
      this.older = this.newer;
      this.newer = new Map();
      this.byGlance = new Map();
      this.newerChars = 0;
    }
    const key = detached(text);
    this.newer.set(key, value);
    if (key.length >= LONG_KEY_CHARS) this.byGlance.set(glanceAt(key), { key, value });
    this.newerChars += key.length + ENTRY_OVERHEAD_CHARS;
    return value;
  }
}
