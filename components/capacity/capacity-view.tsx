import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { GPUS } from '@/lib/capacity/gpus';
import { isSized } from '@/lib/capacity/known-models';
import { isValidTp, TP_SIZES } from '@/lib/capacity/setup';
import type { Plan } from '@/lib/case/plan';
import { unsizedText } from '@/lib/wording/capacity-notes';
import { CUSTOM_GPU, setHardware, useHardware } from '../state/hardware-store';
import { useCapacity } from '../state/use-capacity';
import { Callout } from '../ui/badge';
import { Select } from '../ui/select';
import { GpuMemory } from './gpu-memory';
import type { Sizing } from './sizing';
import { CountedAs, Notes, Working } from './working';

export function CapacityView({ plan }: { plan: Plan }): ReactNode {
  const t = useTranslations();
  const { capacity, model, setup } = useCapacity(plan);
  return (
    <div className="min-h-0 flex-1 space-y-4 overflow-y-auto p-4">
      {isSized(model) && capacity.verdict !== 'unsized' ? (
        <Figures sizing={{ capacity, model, setup }} plan={plan} />
      ) : (
        <Callout tone="warn">{unsizedText(t, model)}</Callout>
      )}
      <Link href="/capacity" prefetch={false} className="inline-flex items-center text-focus hover:underline">
        {t('capacity.openPage')}
        <ChevronRight className="size-3.5" />
      </Link>
    </div>
  );
}

function Figures({ sizing, plan }: { sizing: Sizing; plan: Plan }): ReactNode {
  const t = useTranslations('capacity');
  const { model, setup } = sizing;
  const gpu = useHardware((state) => state.gpu);
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <Select
          label={t('gpu')}
          value={gpu}
          choices={[
            ...GPUS.map(({ name }) => ({ value: name, label: name })),
            { value: CUSTOM_GPU, label: t('customGpu') },
          ]}
          onChange={(name) => setHardware({ gpu: name })}
        />
        <Select
          label={t('tp')}
          value={String(setup.tp)}
          choices={TP_SIZES.map((size) => ({
            value: String(size),
            label: t('gpuCount', { count: size }),
            disabled: !isValidTp(model.architecture, size),
          }))}
          onChange={(tp) => setHardware({ tp: Number(tp) })}
        />
        <Select
          label={t('precision')}
          value={String(setup.kvBytes)}
          choices={[
            { value: '2', label: t('weightTypes.bf16') },
            { value: '1', label: t('weightTypes.fp8') },
          ]}
          onChange={(bytes) => setHardware({ kvBytes: bytes === '1' ? 1 : 2 })}
        />
      </div>
      <Notes {...sizing} />
      <GpuMemory {...sizing} />
      <Working {...sizing} />
      <p className="text-xs text-muted">
        <CountedAs plan={plan} />
      </p>
    </>
  );
}
