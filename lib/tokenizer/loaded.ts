import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { aligned } from './align';
import { BoundedCache } from './bounded-cache';
import { checkedCuts, type CheckedCuts } from './checked-cuts';
import { markersOf, stepsOf, type Definition } from './definition';
import { mapToOriginal } from './offsets';
import type { Encode } from './probes';
import { normalise, refusePiledMarks } from './qwen3-words';
import type { TokenBytes } from './token-bytes';
import type { Tokenizer, Tokens } from './tokenizer';

const PART_CACHE_CHARS = 8_000_000;

/** Most parts are only ever counted, so their offsets wait until they are asked for. */
type Part = Pick<Tokens, 'ids'> & { located?: Tokens };

/** Any model's tokenizer. Sentences are cached, so an edit costs only the one that it touches. */
export class LoadedTokenizer implements Tokenizer {
  readonly markers: ReadonlyMap<string, number>;
  readonly cuts: CheckedCuts;
  private readonly parts = new BoundedCache<Part>(PART_CACHE_CHARS);
  private readonly composes: boolean;

  constructor(
    definition: Definition,
    private readonly bytes: TokenBytes,
    private readonly encode: Encode,
  ) {
    this.markers = markersOf(definition);
    this.cuts = checkedCuts(definition, bytes, encode);
    this.composes = stepsOf(definition.normalizer).some(({ type }) => type === 'NFC');
  }

  count(text: string): number {
    return this.cuts.split(text).reduce((sum, part) => sum + this.partOf(part).ids.length, 0);
  }

  tokenize(text: string): Tokens {
    const texts = this.cuts.split(text);
    const parts = texts.map((each) => {
      const part = this.partOf(each);
      return (part.located ??= this.locate(each, part.ids));
    });
    const length = parts.reduce((sum, { ids }) => sum + ids.length, 0);
    const [ids, starts, midCharacter] = [new Uint32Array(length), new Uint32Array(length), new Uint8Array(length)];
    let [token, offset] = [0, 0];
    parts.forEach((part, index) => {
      ids.set(part.ids, token);
      midCharacter.set(part.midCharacter, token);
      for (let at = 0; at < part.starts.length; at++) starts[token++] = part.starts[at]! + offset;
      offset += texts[index]!.length;
    });
    return { ids, starts, midCharacter };
  }

  bytesOf(id: number): Uint8Array | undefined {
    return this.bytes.of(id);
  }

  private partOf(text: string): Part {
    const known = this.parts.get(text);
    if (known) return known;
    refusePiledMarks(text);
    if (text.length > LIMITS.wordChars && text.split(/(?<=\S)(?=\s)/).some(({ length }) => length > LIMITS.wordChars))
      throw new InputError('unbroken_run', { limit: LIMITS.wordChars });
    return this.parts.set(text, { ids: Uint32Array.from(text ? this.encode(text.toWellFormed()) : []) });
  }

  private locate(text: string, ids: Uint32Array): Tokens {
    const seen = this.composes ? normalise(text) : text;
    const tokens = aligned(seen, ids, (id) => this.bytes.of(id));
    if (seen !== text) mapToOriginal([text], tokens, 0, ids.length);
    return tokens;
  }
}
