import type { Engine, Planned } from '../assembly/engine';
import { textOf } from '../case/block';
import { isImported, type Case } from '../case/case';
import { isAssembled, type Cap, type Decision, type Notice, type Plan } from '../case/plan';
import type { Excerpt, FactFinder } from './facts';
import { fixesToInclude, type Change, type Fix } from './fixes';

export interface Finding extends Notice {
  fixes: Fix[];
  excerpt?: Excerpt;
}

const SEVERITIES: Notice['severity'][] = ['error', 'warning', 'note'];
/** Each fix costs a new plan, on every keystroke. */
const MAX_FINDINGS_WITH_FIXES = 3;

/** The plan's notices and the fate of each expected fact, worst first. */
export function findingsOf(subject: Case, planned: Planned, engine: Engine, finder: FactFinder): Finding[] {
  const { plan, denied } = planned;
  const deniedAt = new Set(denied.map(({ index }) => index));
  const blocks = isImported(subject) ? [] : subject.blocks;
  const indexOf = new Map(blocks.flatMap(({ id }, index) => (deniedAt.has(index) ? [] : [[id, index] as const])));
  const excluded = plan.decisions.flatMap((decision) =>
    decision.outcome !== 'kept' && indexOf.has(decision.id)
      ? [{ decision, text: textOf(blocks[indexOf.get(decision.id)!]!) }]
      : [],
  );

  const facts = (subject.expect?.facts ?? []).map((spellings) => traceFact(spellings, planned, excluded, finder));
  let searches = 0;
  return [...plan.notices, ...facts]
    .map((finding): Finding => {
      const wantsBlock = ['fact_left_out', 'fact_lost', 'required_missing'].includes(finding.code);
      if (!wantsBlock || isImported(subject) || searches++ >= MAX_FINDINGS_WITH_FIXES) {
        return { ...finding, fixes: plainChanges(finding, plan).map((change) => ({ change, pushesOut: [] })) };
      }
      return { ...finding, fixes: fixesToInclude(subject, indexOf.get(finding.block!)!, plan, engine) };
    })
    .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

function traceFact(
  spellings: string[],
  { prompt }: Planned,
  excluded: { decision: Decision; text: string }[],
  finder: FactFinder,
): Notice & { excerpt?: Excerpt } {
  const params = { fact: spellings[0] ?? '' };
  const sent = prompt.spans.find(
    ({ layer, start, end }) => layer !== 'template' && finder.has(prompt.text.slice(start, end), spellings),
  );
  if (sent)
    return { code: 'fact_sent', severity: 'note', params: { ...params, id: sent.block ?? '' }, block: sent.block };
  const holder = excluded.find(({ text }) => finder.has(text, spellings));
  if (!holder) return { code: 'fact_absent', severity: 'warning', params };
  const excerpt = finder.excerpt(holder.text, spellings);
  const { id } = holder.decision;
  return {
    code: holder.decision.outcome === 'excluded' ? 'fact_left_out' : 'fact_lost',
    severity: 'error',
    params: { fact: excerpt?.match ?? params.fact, id },
    block: id,
    excerpt,
  };
}

/** Changes that follow from a notice's own arithmetic. */
function plainChanges({ code, params }: Notice, plan: Plan): Change[] {
  const excess = Number(params.excess);
  if (code === 'fixed_over_cap') return [{ kind: 'cap', cap: params.cap as Cap, tokens: Number(params.needed) }];
  if (code !== 'fixed_over_window' && code !== 'request_overflows') return [];
  const wider: Change = { kind: 'window', tokens: plan.window + excess };
  const tokens = plan.output_reserve - excess;
  return code === 'request_overflows' && !isAssembled(plan) && tokens > 0
    ? [{ kind: 'output_limit', tokens }, wider]
    : [wider];
}
