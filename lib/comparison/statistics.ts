const Z_95 = 1.959964;

/** Wilson's 95% interval for a rate, which holds for few cases and for rates near 0 or 1. */
export function wilsonInterval(passed: number, total: number): [low: number, high: number] {
  if (total === 0) return [0, 1];
  const squared = Z_95 ** 2;
  const centre = passed + squared / 2;
  const spread = Z_95 * Math.sqrt((passed * (total - passed)) / total + squared / 4);
  return [Math.max(0, (centre - spread) / (total + squared)), Math.min(1, (centre + spread) / (total + squared))];
}

/** McNemar's exact test, two-sided: how often chance would split the cases that changed at least this unevenly. */
export function mcNemarP(worse: number, better: number): number {
  const changed = worse + better;
  let tail = 0;
  // In logarithms, as 2 to the power of a thousand cases overflows.
  for (let count = 0, logTerm = -changed * Math.LN2; count <= Math.min(worse, better); count++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((changed - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

export interface PairedResult {
  cases: number;
  a: { passed: number; interval: [number, number] };
  b: { passed: number; interval: [number, number] };
  worse: number;
  better: number;
  p_value: number;
}

export function pairedResult(pairs: { a: boolean; b: boolean }[]): PairedResult {
  const side = (name: 'a' | 'b'): PairedResult['a'] => {
    const passed = pairs.filter((pair) => pair[name]).length;
    return { passed, interval: wilsonInterval(passed, pairs.length) };
  };
  const [worse, better] = [pairs.filter(({ a, b }) => a && !b).length, pairs.filter(({ a, b }) => b && !a).length];
  return { cases: pairs.length, a: side('a'), b: side('b'), worse, better, p_value: mcNemarP(worse, better) };
}
