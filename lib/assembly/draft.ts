// The request as it stands while blocks are tried. Adding a block makes a new draft that shares all of the old one.
import { LAYER_OF_KIND, textOf, type DocumentBlock, type KnownBlock } from '../case/block';
import type { Chain, Message } from '../chat/conversation';
import { appended, framing, piece, type Piece, type Rope } from '../chat/text';
import { NO_EVIDENCE, type Evidence, type EvidenceWriter } from './evidence-writer';
import { callFor, cleanMessages, simulatedCall, toolJson } from './messages';
import type { Neutraliser } from './neutraliser';

export interface Draft {
  evidence: Evidence;
  summaries?: Rope;
  turns?: Chain<Message[]>;
  tools?: Chain<Piece>;
  toolLines?: Rope;
  guidelines?: Rope;
  /** The call that fetches the guidelines is counted with the first of them. */
  firstGuideline?: string;
  results?: Chain<Message[]>;
}

/** With every field, so that all drafts have one shape and are quick to copy. */
export const EMPTY_DRAFT: Draft = {
  evidence: NO_EVIDENCE,
  summaries: undefined,
  turns: undefined,
  tools: undefined,
  toolLines: undefined,
  guidelines: undefined,
  firstGuideline: undefined,
  results: undefined,
};

const BLANK_LINE = framing('\n\n');
const NEWLINE = framing('\n');

export class Drafter {
  /** For each block that was written, a marker that had to be neutralised in it. */
  readonly markers = new Map<string, string>();

  constructor(
    private readonly neutraliser: Neutraliser,
    private readonly evidenceWriter: EvidenceWriter,
  ) {}

  cleanerFor(id: string): (text: string) => string {
    return (text) => this.neutraliser.clean(text, (marker) => this.markers.set(id, marker));
  }

  /** The evidence that a document would be added to. */
  sectionFor(block: DocumentBlock, { evidence }: Draft): Rope | undefined {
    return evidence.sections[this.evidenceWriter.sectionOf(block)];
  }

  add(draft: Draft, block: KnownBlock): Draft {
    const { id } = block;
    if (block.kind === 'document')
      return {
        ...draft,
        evidence: this.evidenceWriter.add(draft.evidence, block, (marker) => this.markers.set(id, marker)),
      };
    const source = { layer: LAYER_OF_KIND[block.kind], block: id };
    const clean = this.cleanerFor(id);
    const titled = (): Piece =>
      piece(block.title ? `${clean(block.title)}\n${clean(textOf(block))}` : clean(textOf(block)), source);
    switch (block.kind) {
      case 'summary':
        return { ...draft, summaries: appended(draft.summaries, BLANK_LINE, titled()) };
      case 'history':
        return { ...draft, turns: { item: cleanMessages(block.messages, source, clean), rest: draft.turns } };
      case 'tool': {
        const line = piece(clean(toolJson(block)), source);
        return {
          ...draft,
          tools: { item: line, rest: draft.tools },
          toolLines: appended(draft.toolLines, NEWLINE, line),
        };
      }
      case 'guideline':
        return {
          ...draft,
          guidelines: appended(draft.guidelines, BLANK_LINE, titled()),
          firstGuideline: draft.firstGuideline ?? id,
        };
      case 'tool_result': {
        const item = simulatedCall(callFor(block, clean), piece(clean(textOf(block)), source), source);
        return { ...draft, results: { item, rest: draft.results } };
      }
    }
  }
}
