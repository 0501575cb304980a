// How one model marks its thinking and its turns, as text and as ids.
import { THINK_TAGS, type Model, type ThinkMarkers } from '../case/models';
import type { Tokenizer } from '../tokenizer/tokenizer';
import type { Opening } from './split-text';

export class Dialect {
  /** For a model that is not known to think, the usual tags are still recognised in a reply's text. */
  readonly think: ThinkMarkers;
  /** Undefined where the vocabulary has no one token for the marker. */
  readonly ids: { open?: number; close?: number; toolCall?: number };
  readonly turnIds: Set<number | undefined>;

  constructor(
    private readonly model: Model,
    readonly tokenizer: Tokenizer,
  ) {
    const { markers } = tokenizer;
    const think = (this.think = model.markers.think ?? THINK_TAGS);
    this.ids = { open: markers.get(think.open), close: markers.get(think.close), toolCall: markers.get('<tool_call>') };
    this.turnIds = new Set(model.markers.turn.map((marker) => markers.get(marker)));
  }

  /** Whether our own prompt leaves thinking open, closed, or to the model. */
  openingOfPrompt({ ids, text }: { ids: ArrayLike<number>; text: string }): Opening {
    const { template, markers, isLoaded, hasCustomTemplate } = this.model;
    if (isLoaded || hasCustomTemplate ? !markers.think : template === 'instruct') return 'closed';
    if (this.ids.open !== undefined) return this.openingOf(ids);
    const end = text.trimEnd();
    return end.endsWith(this.think.open) ? 'open' : end.endsWith(this.think.close) ? 'closed' : 'free';
  }

  openingOf(promptIds: ArrayLike<number>): Opening {
    for (let index = promptIds.length - 1; index >= 0 && !this.turnIds.has(promptIds[index]); index--) {
      if (promptIds[index] === this.ids.open) return 'open';
      if (promptIds[index] === this.ids.close) return 'closed';
    }
    return 'free';
  }

  /** Whether a server's prompt is in this model's vocabulary. */
  couldHaveMade(promptIds: number[] | undefined): boolean {
    if (!promptIds?.length) return promptIds === undefined;
    const highest = promptIds.reduce((most, id) => Math.max(most, id));
    const hasTurns = this.turnIds.size === 0 || promptIds.some((id) => this.turnIds.has(id));
    return hasTurns && (!this.model.isLoaded || this.tokenizer.bytesOf(highest) !== undefined);
  }
}
