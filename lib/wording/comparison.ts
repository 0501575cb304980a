import { LAYERS } from '../case/plan';
import type { Comparison } from '../comparison/compare';
import { costOf } from '../comparison/cost';
import type { Miss } from '../comparison/misses';
import type { Cell } from '../comparison/scoreboard';
import type { Pair } from '../comparison/sides';
import type { PairedResult } from '../comparison/statistics';
import type { Rates } from '../comparison/usage';
import { shortName } from '../case/models';
import type { Translate } from './catalogue';
import { namesText } from './sentences';

const SIGNIFICANT = 0.05;

type Sides = Pair<Pick<Cell, 'plan' | 'names'>> & { comparison: Comparison };

/** What reaches the model under one side and not under the other. */
export function consequenceSentences(t: Translate, { a, b, comparison }: Sides): string[] {
  const lists = (['facts_lost', 'pushed_out', 'shortened', 'facts_gained', 'brought_in'] as const).map((list) => {
    const names = new Map(Object.entries((list === 'brought_in' ? b : a).names));
    const nameOf = (id: string): string => (list.startsWith('facts') ? `“${id}”` : (names.get(id) ?? id));
    return comparison[list].length > 0 && t(`compare.${list}`, { names: namesText(t, comparison[list], nameOf) });
  });
  return [
    b.plan.status !== 'ready' &&
      t('compare.notReady', { status: b.plan.status, wasReady: String(a.plan.status === 'ready') }),
    a.plan.status !== 'ready' && b.plan.status === 'ready' && t('compare.becomesReady'),
    ...lists,
  ].filter((sentence) => sentence !== false);
}

/** The consequences first, then their cause. */
export function comparisonSentences(t: Translate, sides: Sides): string[] {
  const { a, b, comparison } = sides;
  const { token_delta: delta, layer_deltas, changed_layers, overrides, shared_prefix, prefix_breaks_in } = comparison;
  const layers = LAYERS.filter((layer) => layer_deltas[layer]).map((layer) =>
    t('compare.layerDelta', { layer: t(`layers.${layer}`), delta: layer_deltas[layer]! }),
  );
  const isSame = shared_prefix === a.plan.input_tokens && delta === 0;
  const change = { before: a.plan.input_tokens, after: b.plan.input_tokens, layers: layers.join(', ') || 'none' };
  return [
    ...consequenceSentences(t, sides),
    isSame ? t('compare.same', { tokens: shared_prefix }) : t('compare.tokens', change),
    !isSame &&
      t('compare.prefix', {
        shared: shared_prefix,
        layer: prefix_breaks_in ? t(`layers.${prefix_breaks_in}`) : 'none',
      }),
    a.plan.model !== b.plan.model &&
      t('compare.model', { before: shortName(a.plan.model), after: shortName(b.plan.model) }),
    a.plan.window !== b.plan.window && t('compare.window', { before: a.plan.window, after: b.plan.window }),
    a.plan.thinking !== b.plan.thinking && t('compare.thinking', { thinking: String(b.plan.thinking) }),
    a.plan.output_reserve !== b.plan.output_reserve &&
      t('compare.reserve', { before: a.plan.output_reserve, after: b.plan.output_reserve }),
    changed_layers.includes('rules') && t('compare.rulesChanged'),
    overrides.length > 0 && t('compare.overrides', { fields: overrides.join(', ') }),
    comparison.awaits_helpers && t('compare.pending'),
  ].filter((sentence) => sentence !== false);
}

/** Before any run, only the input is known. */
export function inputCostSentence(t: Translate, tokens: Pair<number>, rates: Rates | undefined): string {
  const [a, b] = [Math.round(1000 * tokens.a), Math.round(1000 * tokens.b)];
  if (!rates) return t('compare.thousandTokens', { change: Math.abs(b - a), isMore: String(b > a) });
  const cost = (input: number): string => costOf({ input, cached: 0, output: 0 }, rates)!;
  return t('compare.thousandCost', { before: cost(a), after: cost(b) });
}

export function chanceText(t: Translate, { worse, better, p_value: p }: PairedResult): string {
  const verdict = worse + better === 0 ? 'unchanged' : p < SIGNIFICANT ? 'real' : 'chance';
  const shown = p < 0.001 ? '< 0.001' : `= ${Number(p.toPrecision(2))}`;
  return t('compare.paired', { worse, better, p: shown, verdict });
}

export const missText = (t: Translate, { code, what = '' }: Miss): string => t(`golden.misses.${code}`, { what });
