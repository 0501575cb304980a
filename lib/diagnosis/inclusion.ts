// The smallest changes that get something into an assembled plan. Each is proved by planning again.
import { planCase, type Engine, type Planned } from '../assembly/engine';
import { turnsIn } from '../assembly/overflow-history';
import type { AssembledCase } from '../case/case';
import {
  CAP_OF_LAYER,
  fails,
  isSent,
  tokensUnder,
  type BlockLayer,
  type Cap,
  type Decision,
  type Plan,
} from '../case/plan';
import { policiesOf } from '../case/policies';
import { applyChange, fix, inCase, serverFix, type Fix } from './change';

export interface Goal {
  /** The block that is wanted, by its position in the case. */
  index: number;
  isMet(planned: Planned): boolean;
}

/** A wider limit can let in blocks that are tried earlier, and then has to grow again. */
const MAX_WIDENINGS = 4;
const NO_LIMIT = 100_000_000;

const widened = (against: Cap | 'window', tokens: number): Fix =>
  against === 'window'
    ? serverFix('window', `--max-model-len ${tokens}`, [inCase(['window'], tokens)], { tokens })
    : fix('cap', 'prompt', [inCase(['budget', against], tokens)], { tokens });

export class Inclusion {
  constructor(
    private readonly subject: AssembledCase,
    private readonly plan: Plan,
    private readonly engine: Engine,
  ) {}

  /** The fix with what it pushes out, if it meets the goal and leaves the plan as ready as it was. */
  proved({ change }: Fix, isMet: Goal['isMet']): { fix?: Fix; result: Plan } {
    const planned = planCase(applyChange(this.subject, change), this.engine);
    const result = planned.plan;
    if (!isMet(planned) || (this.plan.status === 'ready' && result.status !== 'ready')) return { result };
    const stillIn = new Set(result.decisions.filter(({ outcome }) => outcome !== 'excluded').map(({ id }) => id));
    const pushesOut = this.plan.decisions
      .filter((decision) => isSent(decision) && !stillIn.has(decision.id))
      .map(({ id }) => id);
    return { result, fix: { change, pushesOut } };
  }

  fixesFor({ index, isMet }: Goal): Fix[] {
    const block = this.subject.blocks[index]!;
    const decision = this.plan.decisions.find(({ id }) => id === block.id)!;
    const flag = block.disabled
      ? fix('enable', 'retriever', [inCase(['blocks', index, 'disabled'])])
      : !decision.required && fix('require', 'retriever', [inCase(['blocks', index, 'required'], true)]);
    const policy = this.policyChange(decision, isMet);
    const roomier = decision.checks.some(fails)
      ? this.widenedUntilIn(decision, isMet)
      : this.roomForWhole(decision, isMet);
    return [policy && this.proved(policy, isMet).fix, roomier, flag && this.proved(flag, isMet).fix].filter(
      (each) => !!each,
    );
  }

  private policyChange({ id, reason, params, layer }: Decision, isMet: Goal['isMet']): Fix | undefined {
    const set = (name: string, value: number | string[]): Fix =>
      fix('policy', 'prompt', [inCase(['policies', name], value)], { name, value: String(value) });
    if (reason === 'ranked_too_low')
      return set(layer === 'tools' ? 'tool_limit' : 'guideline_limit', Number(params.rank));
    if (reason === 'other_group')
      return set('tool_groups', [...String(params.chosen).split(', ').filter(Boolean), String(params.group)]);
    if (reason === 'rows_omitted' || reason === 'over_result_max') return this.moreRows(Number(params.limit), isMet);
    const turns = turnsIn(this.subject.blocks).filter((turn) =>
      this.plan.decisions.some((decision) => decision.id === turn.id),
    );
    const since = turns.slice(turns.findLastIndex((turn) => turn.id === id));
    if (reason !== 'outside_sliding_window') return undefined;
    return params.unit === 'turns'
      ? set('history_turns', since.length)
      : set('history_messages', since.flatMap(({ messages }) => messages).length);
  }

  private moreRows(limit: number, isMet: Goal['isMet']): Fix | undefined {
    const capped = (tokens: number): Fix =>
      fix('cap', 'prompt', [inCase(['budget', 'tool_result_max'], tokens)], { tokens });
    // With no bound on the window, more rows only ever add to what is there.
    const holds = (tokens: number): boolean =>
      isMet(planCase({ ...applyChange(this.subject, capped(tokens).change), window: NO_LIMIT }, this.engine));
    let [tooFew, enough] = [limit, this.plan.window];
    if (!holds(enough)) return undefined;
    while (enough - tooFew > 1) {
      const middle = (tooFew + enough) >>> 1;
      if (holds(middle)) enough = middle;
      else tooFew = middle;
    }
    return capped(enough);
  }

  /** Widens the one limit that was in the way until the block is in and nothing that was sent has gone. */
  private widenedUntilIn({ id, checks }: Decision, isMet: Goal['isMet']): Fix | undefined {
    const { against } = checks.find(fails)!;
    const wanted = new Set([id, ...this.plan.decisions.filter(isSent).map((decision) => decision.id)]);
    let best: Fix | undefined;
    let current = this.plan;
    for (let round = 0; round < MAX_WIDENINGS; round++) {
      const blocked = current.decisions
        .filter((decision) => wanted.has(decision.id))
        .flatMap((decision) => decision.checks.find(fails) ?? []);
      const [first] = blocked;
      if (!first || first.against !== against) break;
      const needed = blocked.reduce((sum, check) => sum + (check.against === against ? check.needed : 0), 0);
      const tokens = first.used + needed + (against === 'window' ? current.window - first.limit : 0);
      const { fix: found, result } = this.proved(widened(against, tokens), isMet);
      best = found ?? best;
      current = result;
    }
    return best;
  }

  /** For a block that was shortened, or fell with another: the limit is lifted to see how much it would take. */
  private roomForWhole({ id, layer, reason }: Decision, isMet: Goal['isMet']): Fix | undefined {
    if (!['older_than_dropped', 'dropped', 'extracted', 'rewritten', 'folded'].includes(reason)) return undefined;
    const cap = CAP_OF_LAYER[layer as BlockLayer];
    const { overflow } = policiesOf(
      this.engine.prompts.resolve(this.subject.prompt).prompt.policies,
      this.subject.policies,
    );
    for (const against of this.plan.caps[cap] === undefined ? (['window'] as const) : ([cap, 'window'] as const)) {
      const { fix: works, result } = this.proved(widened(against, NO_LIMIT), isMet);
      if (!works) continue;
      const check = result.decisions
        .find((decision) => decision.id === id)!
        .checks.find((each) => each.against === against)!;
      // An overflow step stays out of it only once everything fits.
      const used =
        overflow.length === 0
          ? check.used + check.needed
          : against === 'window'
            ? result.input_tokens
            : tokensUnder(against, result.layers);
      return this.proved(
        widened(against, used + (against === 'window' ? Math.max(1, result.output_reserve + result.margin) : 0)),
        isMet,
      ).fix;
    }
    return undefined;
  }
}

export const wantingBlock = (index: number, id: string): Goal => ({
  index,
  isMet: ({ plan }) => plan.decisions.some((decision) => decision.id === id && isSent(decision)),
});
