// What a reply's token ids say about where its thinking ends.
import type { Dialect } from './dialect';
import type { IdEvidence, Opening, TextSplit } from './split-text';
import type { Transcript } from './transcript';

/** Old vLLM drops the chunks of the two think markers; any more missing, and the ids cannot be counted. */
const MAX_MISSING_IDS = 2;

export class ReplyIds {
  private readonly ids: number[];
  /** Undefined unless the server sent ids of our vocabulary. */
  readonly evidence?: IdEvidence;

  /** There is no `dialect` for a server with another vocabulary. */
  constructor(
    private readonly transcript: Transcript,
    opening: Opening,
    private readonly dialect: Dialect | undefined,
  ) {
    const { deltas, usage } = transcript;
    this.ids = deltas.flatMap((delta) => delta.ids);
    const { open, close } = dialect?.ids ?? {};
    if (this.ids.length === 0 || close === undefined) return;
    const closeDelta = deltas.findIndex((delta) => delta.ids.includes(close));
    this.evidence = {
      thinks: opening === 'open' || this.ids.slice(0, 2).includes(open!) || (opening === 'free' && closeDelta >= 0),
      isComplete: this.ids.length === usage?.completion_tokens,
      closeDelta: closeDelta < 0 ? undefined : closeDelta,
    };
  }

  /** The position of the marker that ended the thinking. A tool call ends it too. */
  get endMarker(): number | undefined {
    if (!this.evidence?.thinks) return undefined;
    return [this.dialect!.ids.close, this.dialect!.ids.toolCall]
      .map((id) => this.ids.indexOf(id!))
      .find((index) => index >= 0);
  }

  /** The ids of each part, less think markers and the end token. With no marker, the text says where they part. */
  split({ thinking, answerDelta }: TextSplit): { thinking: number[]; answer: number[] } | undefined {
    const { deltas, usage } = this.transcript;
    if (this.ids.length === 0 || (usage?.completion_tokens ?? 0) - this.ids.length > MAX_MISSING_IDS) return undefined;
    const beforeAnswer = deltas.slice(0, answerDelta).reduce((length, delta) => length + delta.ids.length, 0);
    const boundary = this.endMarker ?? (thinking || this.evidence?.thinks ? beforeAnswer : 0);
    const { ids: marked, turnIds = [] } = this.dialect ?? {};
    const framing = new Set([marked?.open, marked?.close, ...turnIds]);
    const unframed = (ids: number[]): number[] => ids.filter((id) => !framing.has(id));
    return { thinking: unframed(this.ids.slice(0, boundary)), answer: unframed(this.ids.slice(boundary)) };
  }
}
