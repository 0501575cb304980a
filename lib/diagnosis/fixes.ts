import { planCase, type Engine } from '../assembly/engine';
import { isImported, type AssembledCase, type Case } from '../case/case';
import { withOutputLimit } from '../case/edits';
import { withValue } from '../case/paths';
import { fails, isSent, type Cap, type Check, type Decision, type Plan } from '../case/plan';

export type Change =
  | { kind: 'cap'; cap: Cap; tokens: number }
  | { kind: 'window'; tokens: number }
  | { kind: 'output_limit'; tokens: number }
  | { kind: 'require' | 'enable'; index: number };

/** A change that was tried and works, and the kept blocks that it would push out. */
export interface Fix {
  change: Change;
  pushesOut: string[];
}

/** A wider limit can let in blocks that are tried earlier, and then has to grow again. */
const MAX_WIDENINGS = 4;

export function applyChange(subject: Case, change: Change): Case {
  switch (change.kind) {
    case 'cap':
      return withValue(subject, ['budget', change.cap], change.tokens);
    case 'window':
      return { ...subject, window: change.tokens };
    case 'output_limit':
      return isImported(subject) ? withOutputLimit(subject, change.tokens) : subject;
    case 'enable':
      return withValue(subject, ['blocks', change.index, 'disabled'], undefined);
    case 'require':
      return withValue(subject, ['blocks', change.index, 'required'], true);
  }
}

function widening({ against, used, needed, limit }: Check, plan: Plan): Change {
  return against === 'window'
    ? { kind: 'window', tokens: plan.window + used + needed - limit }
    : { kind: 'cap', cap: against, tokens: used + needed };
}

/** The ways to get an excluded block in, each proved by planning again. */
export function fixesToInclude(subject: AssembledCase, index: number, plan: Plan, engine: Engine): Fix[] {
  const { id } = subject.blocks[index]!;
  const decisionIn = ({ decisions }: Plan): Decision => decisions.find((decision) => decision.id === id)!;
  const failedCheck = ({ checks }: Decision): Check | undefined => checks.find(fails);
  const attempt = (change: Change): { fix?: Fix; result: Plan } => {
    const result = planCase(applyChange(subject, change), engine).plan;
    if (decisionIn(result).outcome !== 'kept' || (plan.status === 'ready' && result.status !== 'ready'))
      return { result };
    const stillKept = new Set(
      result.decisions.filter(({ outcome }) => outcome !== 'excluded').map((decision) => decision.id),
    );
    const pushesOut = plan.decisions.filter((decision) => isSent(decision) && !stillKept.has(decision.id));
    return { result, fix: { change, pushesOut: pushesOut.map((decision) => decision.id) } };
  };

  // Widens the one limit that was in the way until the block is in and nothing that was kept has gone.
  const against = failedCheck(decisionIn(plan))?.against;
  const wanted = new Set([id, ...plan.decisions.filter(isSent).map((decision) => decision.id)]);
  let widened: Fix | undefined;
  let current = plan;
  for (let round = 0; round < MAX_WIDENINGS; round++) {
    const blocked = current.decisions
      .filter((decision) => wanted.has(decision.id))
      .flatMap((decision) => failedCheck(decision) ?? []);
    const [first] = blocked;
    if (!first || first.against !== against) break;
    const needed = blocked.reduce((sum, check) => sum + (check.against === against ? check.needed : 0), 0);
    const { fix, result } = attempt(widening({ ...first, needed }, current));
    widened = fix ?? widened;
    current = result;
  }
  const kind = subject.blocks[index]!.disabled ? 'enable' : 'require';
  const required = decisionIn(plan).required ? undefined : attempt({ kind, index }).fix;
  return [widened, required].filter((fix) => fix !== undefined);
}
