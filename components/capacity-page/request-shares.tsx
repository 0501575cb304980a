import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Capacity } from '@/lib/capacity/capacity';
import { sharesOf, type Share } from '@/lib/capacity/request-share';
import type { Layer, Plan } from '@/lib/case/plan';
import { PartsBar, type Part } from '../capacity/parts-bar';
import { layerColour } from '../ui/layer';

const LOOKS = { thinking: 'hatched bg-strong-line', answer: 'hatched bg-sunken', rounding: 'bg-line', state: 'bg-ink' };

const isLayer = (part: Share['part']): part is Layer => !(part in LOOKS);

export function RequestShares({ plan, capacity }: { plan: Plan; capacity: Capacity }): ReactNode {
  const t = useTranslations();
  const parts = sharesOf(plan, capacity).map(({ part, tokens, gib }): Part => {
    const mib = gib * 1024;
    const detail =
      tokens === null ? t('capacity.memory.fixedPart', { mib }) : t('capacity.memory.part', { tokens, mib });
    return isLayer(part)
      ? { size: gib, detail, label: t(`layers.${part}`), style: { backgroundColor: layerColour(part) } }
      : { size: gib, detail, label: t(`capacity.memory.parts.${part}`), className: LOOKS[part] };
  });
  return (
    <figure className="space-y-2">
      <figcaption className="font-semibold">{t('capacity.memory.request')}</figcaption>
      <PartsBar parts={parts} />
    </figure>
  );
}
