import { LAYERS } from '../case/plan';
import type { Compared } from '../comparison/compare';
import type { PairedResult } from '../comparison/statistics';
import type { Translate } from './catalogue';
import { namesText, type NameOf } from './sentences';

const SIGNIFICANT = 0.05;

/** The consequences first, then their cause. */
export function comparisonSentences(t: Translate, { a, b, comparison }: Compared, nameOf: NameOf = String): string[] {
  const { token_delta: delta, layer_deltas, changed_layers, overrides, shared_prefix } = comparison;
  const layers = LAYERS.filter((layer) => layer_deltas[layer]).map((layer) =>
    t('compare.layerDelta', { layer: t(`layers.${layer}`), delta: layer_deltas[layer]! }),
  );
  const isSame = shared_prefix === a.plan.input_tokens && delta === 0;
  const lists = (['facts_lost', 'pushed_out', 'shortened', 'facts_gained', 'brought_in'] as const).map(
    (list) =>
      comparison[list].length > 0 &&
      t(`compare.${list}`, {
        names: namesText(t, comparison[list], list.startsWith('facts') ? (fact) => `“${fact}”` : nameOf),
      }),
  );
  return [
    b.plan.status !== 'ready' &&
      t('compare.notReady', { status: b.plan.status, wasReady: String(a.plan.status === 'ready') }),
    a.plan.status !== 'ready' && b.plan.status === 'ready' && t('compare.becomesReady'),
    ...lists,
    isSame
      ? t('compare.same', { tokens: shared_prefix })
      : t('compare.tokens', {
          before: a.plan.input_tokens,
          after: b.plan.input_tokens,
          layers: layers.join(', ') || 'none',
          shared: shared_prefix,
        }),
    a.plan.thinking !== b.plan.thinking && t('compare.thinking', { thinking: String(b.plan.thinking) }),
    a.plan.output_reserve !== b.plan.output_reserve &&
      t('compare.reserve', { before: a.plan.output_reserve, after: b.plan.output_reserve }),
    changed_layers.includes('rules') && t('compare.rulesChanged'),
    overrides.length > 0 && t('compare.overrides', { fields: overrides.join(', ') }),
    comparison.awaits_helpers && t('compare.pending'),
  ].filter((sentence) => sentence !== false);
}

export function pairedSentences(t: Translate, { cases, a, b, worse, better, p_value: p }: PairedResult): string[] {
  if (cases === 0) return [t('compare.unjudged')];
  const rate = (side: string, { passed, interval: [low, high] }: PairedResult['a']): string =>
    t('compare.rate', { side, passed, cases, low, high });
  const verdict = worse + better === 0 ? 'unchanged' : p < SIGNIFICANT ? 'real' : 'chance';
  return [rate('A', a), rate('B', b), t('compare.paired', { worse, better, p, verdict })];
}
