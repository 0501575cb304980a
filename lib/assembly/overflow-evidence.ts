// Compresses evidence: as few documents as will make room, from the least urgent up.
import { isKind, type DocumentBlock } from '../case/block';
import { isSent, lacksRoom, totalTokens, type Decision, type Revision } from '../case/plan';
import type { Extract } from '../relevance/extract';
import type { Candidate } from './candidate';
import { stoppedByWindow, type Attempt, type Step, type StepContext } from './overflow-step';
import type { Packed } from './pack';

interface Shorter extends Pick<Extract, 'text'>, Partial<Pick<Extract, 'kept'>> {
  /** The model that wrote it. */
  model?: string;
}

interface Document {
  block: DocumentBlock;
  decision: Decision;
}

/** Each round is a whole new packing. */
const MAX_ROUNDS = 3;
const MAX_FITTINGS = 4;
/** In less room than this, nothing of a document is worth having. */
const MIN_EXTRACT_TOKENS = 12;
const MIN_REWRITE_TOKENS = 32;
/** A smaller part of a document is only a scrap, unless it holds the most relevant sentence. */
const MIN_SHARE_WITHOUT_BEST = 0.3;

const documentsOf = ({ candidates, decisions }: Packed): Document[] =>
  candidates.flatMap(({ block }, index) => {
    const decision = decisions[index]!;
    return isKind(block, 'document') && (isSent(decision) || lacksRoom(decision)) ? { block, decision } : [];
  });

const sum = (decisions: Decision[]): number =>
  decisions.reduce((tokens, decision) => tokens + (decision.tokens ?? 0), 0);

/** The room for more evidence once everything has been tried. */
function roomLeft({ layers }: Packed, { limits }: StepContext): number {
  return Math.min(limits.room - totalTokens(layers), (limits.caps.rag_max ?? Infinity) - layers.evidence);
}

/** One step's work: the documents that it has shortened so far, and the packing with them. */
class Compression {
  packed: Packed;
  private readonly shorter = new Map<string, Shorter>();
  private readonly asked = new Set<string>();
  private readonly originals: Map<string, DocumentBlock>;

  constructor(
    private readonly before: Packed,
    private readonly context: StepContext,
  ) {
    this.packed = before;
    this.originals = new Map(documentsOf(before).map(({ block }) => [block.id, block]));
  }

  /** The document as this step found it. */
  original(id: string): DocumentBlock {
    return this.originals.get(id)!;
  }

  documents(): Document[] {
    return documentsOf(this.packed).filter(({ block }) => this.originals.has(block.id));
  }

  /** Shortens documents to the prompt's share, in rounds. False when it had to stop and wait for a model. */
  toShare(shorten: (block: DocumentBlock) => Shorter | undefined): boolean {
    const waiting = this.context.helpers.calls.length;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const chosen = this.choose();
      if (chosen.length === 0) break;
      for (const { id } of chosen) this.asked.add(id);
      this.replace(chosen.map((block) => [block.id, shorten(block)]));
      if (this.context.helpers.calls.length > waiting) return false;
    }
    return true;
  }

  replace(texts: [id: string, Shorter | undefined][]): void {
    for (const [id, text] of texts) if (text) this.shorter.set(id, text);
    if (texts.some(([, text]) => text)) this.packed = this.context.repack(this.before.candidates.map(this.shortened));
  }

  /** Replaces one document, and takes that back unless it goes in and pushes nothing out. */
  tryInLeftover(id: string, text: Shorter): boolean {
    const [previous, packed] = [this.shorter.get(id), this.packed];
    this.replace([[id, text]]);
    const { decisions } = this.packed;
    if (packed.decisions.every((old, index) => isSent(decisions[index]!) || (!isSent(old) && old.id !== id)))
      return true;
    if (previous) this.shorter.set(id, previous);
    else this.shorter.delete(id);
    this.packed = packed;
    return false;
  }

  attempt(): Attempt {
    const { count } = this.context;
    const sent = new Set(this.packed.decisions.filter(isSent).map(({ id }) => id));
    const revisions = [...this.originals.values()].flatMap(({ id, text: before }): Revision[] => {
      const { text: after, kept } = this.shorter.get(id) ?? {};
      if (after === undefined || !sent.has(id)) return [];
      return [{ ids: [id], before, after, tokens_before: count(before), tokens_after: count(after), kept }];
    });
    return { packed: this.packed, revisions };
  }

  private readonly shortened = (candidate: Candidate): Candidate => {
    const shorter = this.shorter.get(candidate.block.id);
    if (!shorter) return candidate;
    const block = candidate.block as DocumentBlock;
    const original = candidate.original ?? block;
    const params = {
      from: this.context.count(original.text),
      to: this.context.count(shorter.text),
      ...(shorter.model && { model: shorter.model }),
    };
    const reason = shorter.model ? 'rewritten' : 'extracted';
    return {
      ...candidate,
      block: { ...block, text: shorter.text },
      original,
      ifSent: { outcome: 'compressed', reason, params },
    };
  };

  /** Going by the share that each would save. A required document is touched only for the sake of a required block. */
  private choose(): DocumentBlock[] {
    const { packed, context } = this;
    const share = context.policies.compress_to;
    const documents = this.documents();
    const left = Math.max(
      roomLeft(packed, context),
      ...documents.slice(0, 100).map(({ decision }) => Number(decision.params.left ?? 0)),
    );
    const isFree = ({ id, required }: Decision): boolean =>
      !this.asked.has(id) && (!required || packed.missing.length > 0);

    // Those that would not fit even if all were compressed are left alone.
    let capacity = packed.layers.evidence + left;
    const within = documents.filter(({ decision }) => {
      const tokens = (decision.tokens ?? 0) * (isFree(decision) ? share : 1);
      if (tokens > capacity && !isSent(decision)) return false;
      capacity -= tokens;
      return true;
    });
    const others = stoppedByWindow(packed).filter(({ layer }) => layer !== 'evidence');
    const isShort = others.length > 0 || documents.some(({ decision }) => lacksRoom(decision));
    const beyond =
      documents.filter(({ decision }) => lacksRoom(decision)).length >
      within.filter(({ decision }) => lacksRoom(decision)).length;
    const wanted = sum(within.map(({ decision }) => decision).filter(lacksRoom)) + sum(others);
    // With a document that is out of reach whole, all that can be saved is room for a part of it.
    let deficit = !isShort ? 0 : beyond && wanted === 0 ? Infinity : Math.max(1, wanted - roomLeft(packed, context));
    const chosen: DocumentBlock[] = [];
    for (const { block, decision } of within.toReversed()) {
      if (deficit <= 0) break;
      if (!isFree(decision)) continue;
      chosen.push(block);
      deficit -= (decision.tokens ?? 0) * (1 - share);
    }
    return chosen;
  }
}

function isNeeded(before: Packed): boolean {
  const documents = documentsOf(before);
  return (
    documents.some(({ decision }) => lacksRoom(decision)) ||
    (documents.length > 0 && stoppedByWindow(before).length > 0)
  );
}

/** The tokens of a document that are not its text. */
const overheadOf = ({ block, decision }: Document, { count }: StepContext): number =>
  Math.max(0, Math.max(...decision.checks.map(({ needed }) => needed), decision.tokens ?? 0) - count(block.text));

export const extractSentences: Step = (before, context) => {
  if (!isNeeded(before)) return undefined;
  const { extractor, query, policies, count } = context;
  const work = new Compression(before, context);
  work.toShare(({ text }) => extractor.toShare(text, query, policies.compress_to));

  // Required documents that still do not fit share the room between them.
  for (let round = 0; round < MAX_FITTINGS; round++) {
    const required = work.documents().filter(({ decision }) => decision.required);
    const missing = required.filter(({ decision }) => lacksRoom(decision));
    if (missing.length === 0) break;
    const texts = required.reduce((tokens, { block }) => tokens + count(block.text), 0);
    const excess = Math.max(
      1,
      sum(missing.map(({ decision }) => decision)) -
        Math.min(...missing.map(({ decision }) => Number(decision.params.left))),
    );
    const share = 1 - (excess + round) / texts;
    work.replace(
      required.map(({ block }) => [
        block.id,
        extractor.toTokens(work.original(block.id).text, query, Math.floor(count(block.text) * share)),
      ]),
    );
  }

  // What room is left goes to the most urgent documents that are still out.
  let tries = 0;
  for (const document of work.documents().filter(({ decision }) => lacksRoom(decision))) {
    const { id, text } = work.original(document.block.id);
    let room = roomLeft(work.packed, context) - overheadOf(document, context);
    if (tries >= MAX_FITTINGS || roomLeft(work.packed, context) < MIN_EXTRACT_TOKENS) break;
    while (room >= MIN_EXTRACT_TOKENS && tries < MAX_FITTINGS) {
      const extract = extractor.toTokens(text, query, room);
      if (!extract || (!extract.holdsBest && room < MIN_SHARE_WITHOUT_BEST * count(text))) break;
      tries++;
      if (work.tryInLeftover(id, extract)) break;
      room = extract.tokens - 1;
    }
  }
  return work.attempt();
};

export const compressByModel: Step = (before, context) => {
  if (!isNeeded(before)) return undefined;
  const { helpers, policies, count } = context;
  const work = new Compression(before, context);
  const rewrite = (block: DocumentBlock, tokens: number): Shorter | undefined => {
    const answer = tokens >= MIN_REWRITE_TOKENS ? helpers.compress(block, tokens) : undefined;
    return answer && { text: answer.value, model: answer.model };
  };
  const hasAll = work.toShare((block) => rewrite(block, Math.floor(count(block.text) * policies.compress_to)));
  const next = hasAll ? work.documents().find(({ decision }) => lacksRoom(decision)) : undefined;
  if (next) {
    const block = work.original(next.block.id);
    const room =
      (next.decision.required ? Number(next.decision.params.left) : roomLeft(work.packed, context)) -
      overheadOf(next, context);
    // A power of two, so that a small change to the budget does not call for a new answer.
    const shorter = room > 0 ? rewrite(block, 2 ** Math.floor(Math.log2(room))) : undefined;
    if (shorter && next.decision.required) work.replace([[block.id, shorter]]);
    else if (shorter) work.tryInLeftover(block.id, shorter);
  }
  return work.attempt();
};
