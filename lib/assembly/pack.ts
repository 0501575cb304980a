// The budget rules: each block is tried against the whole request as it would then stand.
import { isKind, isKnown, LAYER_OF_KIND } from '../case/block';
import {
  CAP_OF_LAYER,
  CAPS,
  fails,
  isSent,
  tokensUnder,
  totalTokens,
  type BlockLayer,
  type Cap,
  type Check,
  type Decision,
  type LayerTokens,
  type Plan,
  type Verdict,
} from '../case/plan';
import { excluded, kept, type Candidate } from './candidate';
import { EMPTY_DRAFT } from './draft';
import { KeptTexts } from './evidence-rules';
import { groupKey } from './order';
import type { Packer, Trial } from './packer';

export interface Limits {
  /** The most input that fits. */
  room: number;
  caps: Plan['caps'];
  /** Lower caps, from which required blocks are exempt. */
  optionalCaps?: Plan['caps'];
  /** Room that other layers must leave for each layer, until its blocks have been tried. */
  held?: Partial<Record<BlockLayer, number>>;
  keepsDuplicates?: boolean;
}

export interface Packed extends Trial {
  /** In step with `decisions`. */
  candidates: Candidate[];
  decisions: Decision[];
  /** The limits that the persona, rules and question break on their own. */
  brokenByFixedText: Check[];
  /** Required blocks that are not in the request, nor is a duplicate of theirs. */
  missing: string[];
}

/** The rules that depend on what has gone in so far. */
class Dependencies {
  private readonly texts = new KeptTexts();
  private readonly groups = new Set<string>();
  private failedTurn?: string;

  constructor(private readonly keepsDuplicates: boolean) {}

  ruleOut({ block, original }: Candidate): Verdict | undefined {
    if (isKind(block, 'document')) {
      const twin = this.keepsDuplicates ? undefined : this.texts.twinOf(original ?? block);
      return twin ? excluded('duplicate', { of: twin }) : undefined;
    }
    if (isKind(block, 'guideline') && block.group && !this.groups.has(groupKey(block.group)))
      return excluded('tools_absent', { group: block.group });
    return this.failedTurn && block.kind === 'history'
      ? excluded('older_than_dropped', { turn: this.failedTurn })
      : undefined;
  }

  record({ block, original }: Candidate, fits: boolean): void {
    if (!fits) this.failedTurn ??= block.kind === 'history' ? block.id : undefined;
    else if (isKind(block, 'document')) this.texts.add(original ?? block);
    else if (isKind(block, 'tool') && block.group) this.groups.add(groupKey(block.group));
  }
}

/** What is still held for each layer, as blocks are tried. */
class Holds {
  private readonly left: Map<BlockLayer, number>;
  private readonly lastIndex = new Map<BlockLayer, number>();

  constructor(held: Limits['held'] = {}, candidates: Candidate[]) {
    this.left = new Map(Object.entries(held) as [BlockLayer, number][]);
    if (this.left.size > 0)
      candidates.forEach(({ block }, index) => isKnown(block) && this.lastIndex.set(LAYER_OF_KIND[block.kind], index));
  }

  forOthers(layer: BlockLayer, index: number): number {
    let sum = 0;
    for (const [other, tokens] of this.left) if (other !== layer && this.lastIndex.get(other)! > index) sum += tokens;
    return sum;
  }

  take(layer: BlockLayer, tokens: number): void {
    if (this.left.has(layer)) this.left.set(layer, Math.max(0, this.left.get(layer)! - tokens));
  }
}

function checksFor(before: LayerTokens | undefined, after: LayerTokens, caps: Plan['caps'], room: number): Check[] {
  const checks: Check[] = [];
  for (const against of CAPS) {
    const limit = caps[against];
    if (limit === undefined) continue;
    const used = before ? tokensUnder(against, before) : 0;
    checks.push({ against, limit, used, needed: tokensUnder(against, after) - used });
  }
  const used = before ? totalTokens(before) : 0;
  checks.push({ against: 'window', limit: room, used, needed: totalTokens(after) - used });
  return checks;
}

function whyNoRoom({ against, limit, used, needed }: Check, held: number): Verdict {
  const params = { needed, left: Math.max(0, limit - used), cap: against };
  if (against !== 'window') return excluded('over_cap', params);
  return held > 0 && used + needed <= limit + held
    ? excluded('held_for_others', { ...params, held })
    : excluded('over_window', params);
}

function decisionOn(
  { block, required }: Candidate,
  order: number,
  layer: BlockLayer,
  tokens: number,
  { outcome, reason, params }: Verdict,
  checks: Check[],
): Decision {
  return { id: block.id, layer, outcome, reason, params, tokens, order, required, checks };
}

export function pack(candidates: Candidate[], limits: Limits, packer: Packer): Packed {
  return packer.pass(() => tryEach(candidates, limits, packer));
}

function tryEach(candidates: Candidate[], limits: Limits, packer: Packer): Packed {
  let current: Trial = { draft: EMPTY_DRAFT, layers: packer.measure(EMPTY_DRAFT) };
  const brokenByFixedText = checksFor(undefined, current.layers, limits.caps, limits.room).filter(fails);
  const caps = { ...limits.caps };
  for (const { against } of brokenByFixedText) delete caps[against as Cap];
  const dependencies = new Dependencies(!!limits.keepsDuplicates);
  const holds = new Holds(limits.held, candidates);

  const decisions = candidates.map((candidate, index): Decision => {
    const { block, required } = candidate;
    const order = index + 1;
    if (!isKnown(block)) {
      const verdict = candidate.ruledOut ?? excluded('unknown_kind', { kind: block.kind });
      return { id: block.id, ...verdict, tokens: null, order, required, checks: [] };
    }
    const layer = LAYER_OF_KIND[block.kind];
    const next = packer.try(current, block);
    const tokens = next.layers[layer] - current.layers[layer];
    const ruledOut = candidate.ruledOut ?? dependencies.ruleOut(candidate);
    if (ruledOut) return decisionOn(candidate, order, layer, tokens, ruledOut, []);

    const ownCap = CAP_OF_LAYER[layer];
    const lowered = required ? undefined : limits.optionalCaps?.[ownCap];
    const held = required ? 0 : holds.forOthers(layer, index);
    const inForce = lowered === undefined ? caps : { ...caps, [ownCap]: lowered };
    // A join can move a token between layers, so every cap is checked; only the block's own, or a broken one, is shown.
    const checks = checksFor(current.layers, next.layers, inForce, limits.room - held).filter(
      (check) => check.against === 'window' || check.against === ownCap || fails(check),
    );
    const failed = checks.find(fails);
    dependencies.record(candidate, !failed);
    if (failed) return decisionOn(candidate, order, layer, tokens, whyNoRoom(failed, held), checks);
    if (!required) holds.take(layer, checks.at(-1)!.needed);
    current = next;
    const verdict = candidate.ifSent ?? kept(required ? 'required' : 'fits');
    const decision = decisionOn(candidate, order, layer, tokens, verdict, checks);
    if (block.kind === 'document') decision.citation = current.draft.evidence.count;
    return decision;
  });

  // A twin satisfies a required document, and notes are required only along with their tools.
  const isExcused = (candidate: Candidate): boolean =>
    candidate.block.kind !== 'history' && dependencies.ruleOut(candidate) !== undefined;
  const missing = candidates
    .filter((candidate, index) => candidate.required && !isSent(decisions[index]!) && !isExcused(candidate))
    .map(({ block }) => block.id);
  return { candidates, decisions, ...current, brokenByFixedText, missing };
}
