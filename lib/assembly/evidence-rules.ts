import { isKind, type Block, type DocumentBlock } from '../case/block';
import { compareToNow } from '../case/dates';
import type { Verdict } from '../case/plan';
import { BoundedCache } from '../tokenizer/bounded-cache';
import { excluded } from './candidate';

/** Expired and superseded documents, by id. Without `now`, no date can rule a document in or out. */
export function outdatedDocuments(blocks: Block[], now: string | undefined): Map<string, Verdict> {
  const documents = blocks.filter((block) => isKind(block, 'document'));
  const hasExpired = ({ expires }: DocumentBlock): boolean => !!expires && !!now && compareToNow(expires, now) < 0;
  const hasBegun = ({ effective }: DocumentBlock): boolean =>
    !effective || (!!now && compareToNow(effective, now) <= 0);

  const successors = new Map<string, DocumentBlock>();
  for (const document of documents) {
    if (!document.supersedes || !hasBegun(document) || hasExpired(document)) continue;
    for (const name of document.supersedes) {
      const isItself = name === document.id || name === document.document;
      // The lowest id, so that shuffling the blocks does not change the reason.
      const earlier = successors.get(name);
      if (!isItself && (!earlier || document.id < earlier.id)) successors.set(name, document);
    }
  }

  const outdated = new Map<string, Verdict>();
  for (const document of documents) {
    const successor = successors.get(document.id) ?? successors.get(document.document ?? document.id);
    if (successor) outdated.set(document.id, excluded('superseded', { by: successor.id }));
    else if (hasExpired(document)) outdated.set(document.id, excluded('expired', { on: document.expires! }));
  }
  return outdated;
}

/** Equal for texts that differ only in spacing or Unicode form. */
const plainForm = (text: string): string => text.normalize('NFC').replace(/\s+/g, ' ').trim();

/** The documents that went in, by their text. Whole texts are compared only when their openings agree. */
export class KeptTexts {
  private readonly byOpening = new Map<string, { unread: DocumentBlock[]; ids: Map<string, string> }>();

  add(block: DocumentBlock): void {
    const opening = openingOf(block.text);
    const group = this.byOpening.get(opening) ?? { unread: [] as DocumentBlock[], ids: new Map<string, string>() };
    this.byOpening.set(opening, group);
    group.unread.push(block);
  }

  /** The id of a kept document with the same text. */
  twinOf({ text }: DocumentBlock): string | undefined {
    const group = this.byOpening.get(openingOf(text));
    for (const kept of group?.unread.splice(0) ?? []) group?.ids.set(plainForm(kept.text), kept.id);
    return group?.ids.get(plainForm(text));
  }
}

const openings = new BoundedCache<string>(4_000_000);

/** The first words, which are the same however they are spaced or composed. */
const openingOf = (text: string): string =>
  openings.get(text) ?? openings.set(text, plainForm(/^\s*(?:\S+\s*){0,4}/.exec(text)![0]));
