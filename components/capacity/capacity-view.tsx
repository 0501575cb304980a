import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isValidTp, type Capacity } from '@/lib/capacity/capacity';
import { GPUS, type Gpu } from '@/lib/capacity/gpus';
import { longestOutput, type Plan } from '@/lib/case/plan';
import { capacityRows } from '@/lib/wording/capacity-rows';
import { TP_SIZES, useCapacity } from '../state/derived';
import { useHardware } from '../state/view-store';
import { Badge, Callout } from '../ui/badge';
import { Select } from '../ui/select';

export function CapacityView({ plan }: { plan: Plan }): ReactNode {
  const t = useTranslations();
  const { capacity, model, setup } = useCapacity(plan);
  const set = useHardware.setState;
  return (
    <div className="min-h-0 flex-1 space-y-4 overflow-y-auto p-4">
      <div className="flex flex-wrap gap-2">
        <Select
          label={t('capacity.gpu')}
          value={setup.gpu.name}
          choices={GPUS.map(({ name }) => ({ value: name, label: name }))}
          onChange={(gpu) => set({ gpu })}
        />
        <Select
          label={t('capacity.tp')}
          value={String(setup.tp)}
          choices={TP_SIZES.map((size) => ({
            value: String(size),
            label: t('capacity.gpuCount', { count: size }),
            disabled: !isValidTp(model.architecture, size),
          }))}
          onChange={(tp) => set({ tp: Number(tp) })}
        />
        <Select
          label={t('capacity.precision')}
          value={String(setup.kvBytes)}
          choices={[
            { value: '2', label: 'BF16' },
            { value: '1', label: 'FP8' },
          ]}
          onChange={(bytes) => set({ kvBytes: bytes === '1' ? 1 : 2 })}
        />
      </div>
      {capacity.kv_gib?.high === 0 && <Callout tone="bad">{t('capacity.noRoom')}</Callout>}
      <figure className="space-y-2">
        <figcaption className="flex items-center gap-2 font-semibold">
          {t('capacity.eachGpu', { count: setup.tp, gpu: setup.gpu.name })}
          <Badge tone="warn">{t('methods.estimate')}</Badge>
        </figcaption>
        <MemoryBar capacity={capacity} gpu={setup.gpu} />
      </figure>
      <table className="w-full text-left">
        <tbody>
          {capacityRows(t, capacity, model, setup).map(({ label, value, working }) => (
            <tr key={label} className="border-t *:py-2 *:pr-4 *:align-baseline">
              <th scope="row" className="font-normal whitespace-nowrap">
                {label}
              </th>
              <td className="text-right font-semibold whitespace-nowrap">{value}</td>
              <td className="text-xs text-muted">{working}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="text-xs text-muted">
        {t(longestOutput(plan) > 0 ? 'capacity.note' : 'capacity.noteNoLimit', {
          input: plan.input_tokens,
          output: longestOutput(plan),
        })}
      </p>
    </div>
  );
}

function MemoryBar({ capacity, gpu }: { capacity: Capacity; gpu: Gpu }): ReactNode {
  const t = useTranslations('capacity');
  const pool = capacity.kv_gib?.estimate ?? 0;
  const request = Math.min(pool, capacity.request_gib);
  const parts = [
    { label: t('weights'), gib: capacity.weights_gib, look: 'bg-muted' },
    { label: t('overhead'), gib: capacity.overhead_gib ?? 0, look: 'bg-muted/45' },
    { label: t('request'), gib: request, look: 'bg-focus' },
    { label: t('restOfPool'), gib: pool - request, look: 'bg-focus/30' },
    { label: t('unused'), gib: gpu.memoryGib * (1 - capacity.utilization), look: 'hatched bg-sunken' },
  ].filter(({ gib }) => gib > 0);
  return (
    <>
      <div aria-hidden className="flex h-7 gap-0.5 overflow-hidden rounded-md">
        {parts.map(({ label, gib, look }) => (
          <span key={label} className={`min-w-0.5 ${look}`} style={{ flex: `${gib * 1000} 1 0` }} />
        ))}
      </div>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
        {parts.map(({ label, gib, look }) => (
          <li key={label} className="flex items-center gap-1.5">
            <span className={`size-2.5 rounded-[3px] ${look}`} />
            {label} <span className="text-muted">{t('gib', { value: gib })}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
