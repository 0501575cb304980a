import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { onEachGpu } from '@/lib/capacity/alternatives';
import type { Verdict } from '@/lib/capacity/capacity';
import { GPUS, type Gpu } from '@/lib/capacity/gpus';
import { atOnceText, longestAllowed } from '@/lib/wording/capacity-rows';
import type { Sizing } from '../capacity/sizing';
import { CUSTOM_GPU, setHardware } from '../state/hardware-store';
import { Badge, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { Panel } from '../ui/panel';

const TONES: Record<Verdict, Tone> = {
  fits: 'good',
  unsure: 'warn',
  request_too_long: 'bad',
  no_room: 'bad',
  unknown: 'neutral',
};

export function GpuTable({
  sizing: { model, setup, capacity: chosen },
  gpus,
}: {
  sizing: Sizing;
  gpus: Gpu[];
}): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const rows = onEachGpu(model.architecture, setup, chosen.request_tokens, gpus).sort(
    (a, b) => a.gpu.memoryGib - b.gpu.memoryGib,
  );
  const limit = longestAllowed(model, setup);
  return (
    <Panel
      title={t('capacity.gpus.title')}
      aside={<span className="text-muted">{t('capacity.gpus.split', { count: setup.tp * setup.pp })}</span>}
    >
      <table className="w-full text-right whitespace-nowrap">
        <thead className="text-xs text-muted">
          <tr className="*:px-2 *:py-1.5 *:font-normal *:first:pl-3 *:last:pr-3">
            <th className="text-left">{t('capacity.gpu')}</th>
            <th>{t('capacity.gpus.memory')}</th>
            <th className="text-left">{t('capacity.gpus.verdict')}</th>
            <th>{t('capacity.gpus.atOnce')}</th>
            <th>{t('capacity.longest')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ gpu, capacity }) => {
            const isChosen = gpu.name === setup.gpu.name;
            const hasRoom = capacity.verdict !== 'no_room';
            const longest = Math.min(capacity.longest_context!.low, limit);
            return (
              <tr
                key={gpu.name}
                className={`border-t *:px-2 *:py-1 *:first:pl-3 *:last:pr-3 ${isChosen ? 'bg-sunken font-semibold' : ''}`}
              >
                <th scope="row" className="text-left font-[inherit]">
                  <button
                    type="button"
                    aria-pressed={isChosen}
                    title={t('capacity.gpus.choose', { gpu: gpu.name })}
                    className="min-h-6 min-w-6 rounded text-left font-medium hover:underline aria-pressed:font-bold"
                    onClick={() => setHardware({ gpu: GPUS.includes(gpu) ? gpu.name : CUSTOM_GPU })}
                  >
                    {gpu.name}
                  </button>
                </th>
                <td className="text-muted">{t('capacity.gpus.gib', { value: gpu.memoryGib })}</td>
                <td className="text-left">
                  <Badge tone={TONES[capacity.verdict]}>{t(`capacity.gpus.verdicts.${capacity.verdict}`)}</Badge>
                </td>
                <td>{hasRoom ? atOnceText(t, capacity) : t('capacity.gpus.none')}</td>
                <td>{longest > 0 ? format.number(longest) : t('capacity.gpus.none')}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="flex items-start gap-3 border-t px-3 py-2 text-xs text-muted">
        {t('capacity.gpus.estimates', { isMeasured: String(chosen.kv_method === 'logged') })}
        {gpus.length === GPUS.length && (
          <Button small className="ml-auto text-ink" onClick={() => setHardware({ gpu: CUSTOM_GPU })}>
            {t('capacity.setup.custom')}
          </Button>
        )}
      </p>
    </Panel>
  );
}
