import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Layer } from '@/lib/case/plan';
import { Swatch } from './layer';

export function LayerLegend({ layers, children }: { layers: Layer[]; children?: ReactNode }): ReactNode {
  const t = useTranslations('layers');
  return (
    <figcaption className="flex flex-wrap justify-center gap-x-3 text-xs text-muted">
      {layers.map((layer) => (
        <span key={layer} className="flex items-center gap-1">
          <Swatch layer={layer} />
          {t(layer)}
        </span>
      ))}
      {children}
    </figcaption>
  );
}
