// Counts the request as it would stand with one more block.
import type { KnownBlock } from '../case/block';
import type { LayerTokens } from '../case/plan';
import type { ChatFormat, Conversation } from '../chat/conversation';
import { around, type Rope } from '../chat/text';
import { historyOf, resultsOf } from './composer';
import type { Draft, Drafter } from './draft';
import type { Meter } from './meter';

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

/** The rendered request before and after one of its lists. Null when the list is not in it once and whole. */
type Frame = [before: Rope, after: Rope] | null;

/**
 * A block that joins a list of its kind changes nothing else, so the request is rendered once around that list, and
 * again only when another list has grown.
 */
export class Packer {
  private frames = new Map<Rope, Frame>();
  private framed?: Draft;
  private latest?: { draft: Draft; list: Rope; frame: Frame };

  constructor(private readonly writers: Writers) {}

  measure(draft: Draft): LayerTokens {
    const { meter, format, compose } = this.writers;
    return meter.measure(format.render(compose(draft)));
  }

  try(base: Draft, block: KnownBlock): Trial {
    const draft = this.writers.drafter.add(base, block);
    const shorter = this.listFor(block, base);
    const frame = shorter && this.frameAround(shorter, base);
    if (!frame) return { draft, layers: this.measure(draft) };
    const list = this.listFor(block, draft)!;
    this.latest = { draft, list, frame };
    return { draft, layers: this.writers.meter.measure([frame[0], list, frame[1]]) };
  }

  private listFor(block: KnownBlock, draft: Draft): Rope | undefined {
    const { drafter, format } = this.writers;
    // A model's own template prints whatever it likes for a list.
    if (!format.lists) return undefined;
    switch (block.kind) {
      case 'document':
        return drafter.sectionFor(block, draft);
      case 'summary':
        return draft.summaries;
      case 'guideline':
        return draft.guidelines;
      case 'tool':
        return draft.tools && format.lists.tools(draft.tools);
      case 'history':
        return draft.turns && format.lists.exchanges(historyOf(draft.turns));
      case 'tool_result':
        return draft.results && format.lists.exchanges(resultsOf(draft.results));
    }
  }

  private frameAround(list: Rope, base: Draft): Frame {
    if (base !== this.framed) {
      this.framed = base;
      this.frames = new Map(base === this.latest?.draft ? [[this.latest.list, this.latest.frame]] : []);
    }
    let frame = this.frames.get(list);
    if (frame === undefined) {
      const { format, compose } = this.writers;
      this.frames.set(list, (frame = around(list, format.render(compose(base)))));
    }
    return frame;
  }
}
