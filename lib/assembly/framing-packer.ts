import type { KnownBlock } from '../case/block';
import type { Lists } from '../chat/conversation';
import { around, type Rope } from '../chat/text';
import { historyOf, resultsOf } from './composer';
import type { Draft } from './draft';
import { Packer, type Trial, type Writers } from './packer';

/** The rendered request before and after one of its lists. Null when the list is not in it once and whole. */
type Frame = [before: Rope, after: Rope] | null;

/**
 * For a format that prints lists unchanged. A block that joins a list changes nothing else, so the request is rendered
 * once around that list, and again only when another list has grown.
 */
export class FramingPacker extends Packer {
  private frames = new Map<Rope, Frame>();
  private framed?: Draft;
  private latest?: { draft: Draft; list: Rope; frame: Frame };

  constructor(
    writers: Writers,
    private readonly lists: Lists,
  ) {
    super(writers);
  }

  override try(base: Trial, block: KnownBlock): Trial {
    const shorter = this.listFor(block, base.draft);
    const frame = shorter && this.frameAround(shorter, base.draft);
    if (!frame) return super.try(base, block);
    const draft = this.writers.drafter.add(base.draft, block);
    const list = this.listFor(block, draft)!;
    this.latest = { draft, list, frame };
    return { draft, layers: this.writers.meter.measure([frame[0], list, frame[1]]) };
  }

  private listFor(block: KnownBlock, draft: Draft): Rope | undefined {
    switch (block.kind) {
      case 'document':
        return this.writers.drafter.sectionFor(block, draft);
      case 'summary':
        return draft.summaries;
      case 'guideline':
        return draft.guidelines;
      case 'tool':
        return draft.tools && this.lists.tools(draft.tools);
      case 'history':
        return draft.turns && this.lists.exchanges(historyOf(draft.turns));
      case 'tool_result':
        return draft.results && this.lists.exchanges(resultsOf(draft.results));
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
