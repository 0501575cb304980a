import type { KnownBlock } from '../case/block';
import type { LayerTokens } from '../case/plan';
import type { ChatFormat, Conversation } from '../chat/conversation';
import type { Draft, Drafter } from './draft';
import type { Meter } from './meter';

/** A draft with the tokens of its request. */
export interface Trial {
  draft: Draft;
  layers: LayerTokens;
}

export interface Writers {
  drafter: Drafter;
  compose(draft: Draft): Conversation;
  format: ChatFormat;
  meter: Meter;
}

/** Counts the request as it would stand with one more block, by rendering all of it. Its subclasses render less. */
export class Packer {
  constructor(protected readonly writers: Writers) {}

  measure(draft: Draft): LayerTokens {
    const { meter, format, compose } = this.writers;
    return meter.measure(format.render(compose(draft)));
  }

  try(base: Trial, block: KnownBlock): Trial {
    const draft = this.writers.drafter.add(base.draft, block);
    return { draft, layers: this.measure(draft) };
  }

  /** Runs one pass over the blocks. */
  pass<Result extends Trial>(work: () => Result): Result {
    return work();
  }
}
