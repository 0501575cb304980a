import type { CSSProperties, ReactNode } from 'react';
import type { Layer } from '@/lib/case/plan';

const DARK_LAYERS: Layer[] = ['persona', 'system', 'tools', 'guidelines', 'question'];

export const layerColour = (layer: Layer = 'template'): string => `var(--${layer})`;

/** A layer's colour as a background, with text that can be read on it. */
export const layerFill = (layer: Layer): CSSProperties => ({
  backgroundColor: layerColour(layer),
  color: DARK_LAYERS.includes(layer) ? '#fff' : '#10151f',
});

/** Sets the colour that tokens inside the element are tinted with. */
export const layerTint = (layer: Layer | undefined): CSSProperties =>
  ({ '--layer': layerColour(layer) }) as CSSProperties;

export function Swatch({ layer }: { layer: Layer | undefined }): ReactNode {
  return (
    <span
      aria-hidden
      className="inline-block size-2.5 shrink-0 rounded-[3px]"
      style={{ background: layerColour(layer) }}
    />
  );
}

export function UsageBar({ layer, used, cap }: { layer: Layer; used: number; cap: number }): ReactNode {
  const background = used > cap ? 'var(--color-bad)' : layerColour(layer);
  return (
    <span aria-hidden className="block h-1 overflow-hidden rounded-full bg-line">
      <span
        className="block h-full rounded-full"
        style={{ width: `${Math.min(100, (100 * used) / (cap || 1))}%`, background }}
      />
    </span>
  );
}
