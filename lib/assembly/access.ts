import { isKind, type Block, type SummaryBlock } from '../case/block';
import type { Asker } from '../case/case';
import { InputError } from '../case/input-error';
import { revisionOf } from './history-rules';

export type DenialReason = 'org' | 'user' | 'session' | 'scope' | 'document' | 'unowned' | 'source';

export interface Denial {
  /** Its position in the case: another user's block may share an id with a permitted one. */
  index: number;
  id: string;
  reason: DenialReason;
  /** It would be permitted if letter case, width and punctuation were ignored, so it is probably a slip. */
  isNearMatch: boolean;
}

const OWNER_FIELDS = ['org', 'user', 'session'] as const;

/** The blocks that the asker may not see, in the order listed. */
export function deniedBlocks(blocks: Block[], asker: Asker | undefined): Denial[] {
  if (!asker) {
    const index = blocks.findIndex((block) => block.scope?.length || OWNER_FIELDS.some((field) => block[field]));
    if (index >= 0) throw new InputError('no_asker', {}, { path: ['blocks', index] });
    return [];
  }
  const [exactly, loosely] = [denier(asker, String), denier(asker, looseSpelling)];
  const reasons = blocks.map(exactly);
  denySummariesOfDenied(blocks, reasons);
  return blocks.flatMap((block, index) => {
    const reason = reasons[index];
    return reason ? { index, id: block.id, reason, isNearMatch: reason !== 'source' && !loosely(block) } : [];
  });
}

const looseSpelling = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Judges blocks for an asker, comparing names as `spell` writes them. */
function denier(asker: Asker, spell: (name: string) => string): (block: Block) => DenialReason | undefined {
  const documents = new Set(asker.documents?.map(spell));
  const scopes = new Set(asker.scopes?.map(spell));
  const differs = (own: string | undefined, askers: string | undefined): boolean =>
    own !== undefined && (askers === undefined || spell(own) !== spell(askers));
  return (block) => {
    const mismatch = OWNER_FIELDS.find((field) => differs(block[field], asker[field]));
    if (mismatch) return mismatch;
    if (block.scope?.some((scope) => !scopes.has(spell(scope)))) return 'scope';
    if (isKind(block, 'document') && !documents.has(spell(block.document ?? block.id))) return 'document';
    const isPersonal = block.kind === 'history' || block.kind === 'summary';
    return isPersonal && OWNER_FIELDS.some((field) => block[field] === undefined) ? 'unowned' : undefined;
  };
}

/** A summary falls with any block that it was made from, be that another summary. */
function denySummariesOfDenied(blocks: Block[], reasons: (DenialReason | undefined)[]): void {
  const summariesOf = new Map<string, number[]>();
  blocks.forEach((block, index) => {
    if (!isKind(block, 'summary')) return;
    for (const source of block.made_from ?? []) summariesOf.set(source, [...(summariesOf.get(source) ?? []), index]);
  });
  // Two users may each have a `turn-1`. A recorded revision tells which of them a summary was made from.
  const isFromNamesake = ({ revisions }: SummaryBlock, id: string): boolean =>
    revisions?.[id] !== undefined &&
    blocks.some(
      (block, index) =>
        block.id === id && !reasons[index] && block.kind === 'history' && revisionOf(block) === revisions[id],
    );
  // A Set's loop also visits what is added during it.
  const deniedIds = new Set(blocks.filter((_, index) => reasons[index]).map(({ id }) => id));
  for (const id of deniedIds) {
    for (const index of summariesOf.get(id) ?? []) {
      if (isFromNamesake(blocks[index] as SummaryBlock, id)) continue;
      reasons[index] ??= 'source';
      deniedIds.add(blocks[index]!.id);
    }
  }
}

/** The blocks that remain for every other rule. */
export function permittedBlocks(blocks: Block[], denied: Denial[]): Block[] {
  const deniedAt = new Set(denied.map(({ index }) => index));
  const seen = new Set<string>();
  return blocks.filter(({ id }, index) => {
    if (deniedAt.has(index)) return false;
    if (seen.has(id)) throw new InputError('repeated_id', { id }, { path: ['blocks', index, 'id'] });
    return seen.add(id);
  });
}
