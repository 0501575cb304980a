export const AXIS = { tick: { fill: 'var(--color-muted)', fontSize: 12 }, stroke: 'var(--color-line)' };

export const TOOLTIP = {
  isAnimationActive: false,
  contentStyle: { background: 'var(--color-panel)', borderColor: 'var(--color-strong-line)', borderRadius: 8 },
  itemStyle: { color: 'var(--color-ink)', padding: 0 },
};
