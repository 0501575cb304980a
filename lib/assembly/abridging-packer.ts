import type { KnownBlock } from '../case/block';
import { InputError } from '../case/input-error';
import { LAYERS, layerTokensOf, type LayerTokens } from '../case/plan';
import { abridged } from './abridged';
import type { Draft } from './draft';
import { Packer, type Trial } from './packer';

/** Up to here, rendering the whole request for each block is quick enough. */
const TRIED_WHOLE = 16;

/** After that, the blocks of each kind that are tried both ways. */
const CONFIRMED = [1, 4, 16, 64];

const areEqual = (a: LayerTokens, b: LayerTokens): boolean => LAYERS.every((layer) => a[layer] === b[layer]);

/** The template prints a block otherwise in the whole request than in the abridged one. */
class NotLocal extends Error {}

/** A template may also refuse an abridged request, as when it counts the messages. */
const mayComeFromAbridging = (error: unknown): boolean =>
  error instanceof NotLocal || (error instanceof InputError && error.problem.code.startsWith('template_'));

/**
 * For a model's own template, which would take quadratic time if it ran over the whole request for each block. A block
 * is tried beside its neighbours alone. The whole request is rendered for a few blocks and at the end, and if it ever
 * disagrees, the pass starts again on whole requests.
 */
export class AbridgingPacker extends Packer {
  private isLocal = true;
  private tried = 0;
  /** Counted apart for each kind of block, and apart again after a block that did not go in. */
  private readonly triedOfKind = new Map<string, number>();
  private short?: Trial & { of: Draft };
  /** Abridging this is quicker than abridging the whole, if its block goes in. */
  private latest?: { short: Draft; of: Draft };

  override pass<Result extends Trial>(work: () => Result): Result {
    this.tried = 0;
    this.triedOfKind.clear();
    if (!this.isLocal) return work();
    try {
      const result = work();
      if (this.tried > TRIED_WHOLE) this.confirm(result);
      return result;
    } catch (error) {
      if (this.tried <= TRIED_WHOLE || !mayComeFromAbridging(error)) throw error;
      this.isLocal = false;
      return work();
    }
  }

  override try(base: Trial, block: KnownBlock): Trial {
    if (!this.isLocal || ++this.tried <= TRIED_WHOLE) return super.try(base, block);
    const { drafter } = this.writers;
    const followsRefusal = this.short?.of === base.draft;
    if (!followsRefusal) {
      const draft = abridged(this.latest?.of === base.draft ? this.latest.short : base.draft);
      this.short = { of: base.draft, draft, layers: this.measure(draft) };
    }
    const longer = drafter.add(this.short!.draft, block);
    const [before, after] = [this.short!.layers, this.measure(longer)];
    const layers = layerTokensOf(LAYERS.map((layer) => base.layers[layer] + after[layer] - before[layer]));
    const trial = { draft: drafter.add(base.draft, block), layers };
    this.latest = { short: longer, of: trial.draft };
    const step = `${block.kind} ${followsRefusal}`;
    const count = (this.triedOfKind.get(step) ?? 0) + 1;
    this.triedOfKind.set(step, count);
    if (CONFIRMED.includes(count)) this.confirm(trial);
    return trial;
  }

  private confirm({ draft, layers }: Trial): void {
    if (!areEqual(this.measure(draft), layers)) throw new NotLocal();
  }
}
