import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Stage } from '@/lib/capacity/pool';
import { Badge } from '../ui/badge';
import { MethodBadge } from './method-badge';
import { PartsBar, type Part } from './parts-bar';
import type { Sizing } from './sizing';

/** A bar for each pipeline stage, since the GPUs within a stage are alike. */
export function GpuMemory({ capacity, setup }: Sizing): ReactNode {
  const t = useTranslations('capacity');
  const { stages, limiting_stage: limiting } = capacity;
  const isMeasured = capacity.kv_method === 'logged';
  const usable = setup.gpu.memoryGib * capacity.utilization;
  const part = (label: string, size: number, className: string): Part => ({
    label,
    size,
    className,
    detail: t('gib', { value: size }),
  });
  const partsOf = ({ weights_gib: weights, overhead_gib: overhead, kv_gib, request_gib }: Stage): Part[] => {
    const pool = kv_gib!.estimate;
    const request = request_gib <= pool ? request_gib : 0;
    return [
      part(t('weights'), weights, 'bg-muted'),
      part(t(isMeasured ? 'remainder' : 'overhead'), overhead ?? usable - weights - pool, 'bg-muted/45'),
      part(t('request'), request, 'bg-focus'),
      part(t(request > 0 ? 'restOfPool' : 'pool'), pool - request, 'bg-focus/30'),
      part(t('unused'), pool > 0 ? setup.gpu.memoryGib - usable : 0, 'hatched bg-sunken'),
    ];
  };
  return stages.map((stage, index) => (
    <figure key={index} className="space-y-2">
      <figcaption className="flex items-center gap-2 font-semibold">
        {stages.length === 1
          ? t('eachGpu', { count: setup.tp, gpu: setup.gpu.name })
          : t('stage', {
              stage: index + 1,
              first: stage.first_layer + 1,
              last: stage.first_layer + stage.layers,
              tp: setup.tp,
            })}
        <MethodBadge method={isMeasured && setup.weightsGib && stages.length === 1 ? 'measured' : 'estimate'} />
        {stages.length > 1 && !isMeasured && index === limiting && <Badge tone="neutral">{t('limitingStage')}</Badge>}
      </figcaption>
      <PartsBar parts={partsOf(stage)} limit={stage.kv_gib!.estimate > 0 ? undefined : usable} />
    </figure>
  ));
}
