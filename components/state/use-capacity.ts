import { useMemo } from 'react';
import { useTranslations } from 'use-intl';
import { capacityOf, type Capacity } from '@/lib/capacity/capacity';
import { findGpu, type Gpu } from '@/lib/capacity/gpus';
import type { NamedModel } from '@/lib/capacity/known-models';
import { withReading } from '@/lib/capacity/reading';
import { requestTokens } from '@/lib/capacity/request-share';
import { isValidTp, TP_SIZES, type Setup } from '@/lib/capacity/setup';
import type { Architecture } from '@/lib/case/architecture';
import { requireModel } from '@/lib/case/models';
import type { Plan } from '@/lib/case/plan';
import { settingsOf, useHardware, type Hardware } from './hardware-store';

export type HardwareSetup = Setup & Required<Pick<Setup, 'gpu' | 'pp' | 'kvBytes'>>;

/** Builds and tunings of one model share it. */
export function modelKey({
  layers,
  hiddenSize,
  kvHeads,
  headDim,
  feedForwardSize,
  vocabularySize,
}: Architecture): string {
  return [layers, hiddenSize, kvHeads, headDim, feedForwardSize, vocabularySize].join();
}

export interface Resolved {
  setup: HardwareSetup;
  isMeasured: boolean;
  disagrees: boolean;
}

/** The stored hardware as the engine takes it, with the measured pool if that was measured on it. */
export function resolveSetup(
  hardware: Hardware,
  model: Architecture | undefined,
  window: number,
  customName: string,
): Resolved {
  const { gpu: name, customGib, ...settings } = settingsOf(hardware);
  const gpu: Gpu = findGpu(name) ?? { name: customName, memoryGib: customGib };
  const setup = { ...settings, gpu, window };
  const { measurement } = hardware;
  const isMeasured =
    !!model &&
    measurement?.modelKey === modelKey(model) &&
    JSON.stringify(settingsOf(measurement.settings)) === JSON.stringify(settingsOf(hardware));
  if (!isMeasured) return { setup, isMeasured, disagrees: false };
  const measured = withReading(model, setup, measurement.reading);
  return { setup: { ...setup, ...measured.setup, gpu }, isMeasured, disagrees: measured.disagrees };
}

/** For a model with no config.json. Show none of its figures: test `model.architecture` first. */
const UNSIZED = { request_gib: NaN, kv_gib: null, whole_requests: null, verdict: 'unsized' } as const;

/** This request, with the output that it reserves, on the chosen hardware or the nearest that the model can use. */
export function useCapacity(plan: Plan): {
  capacity: Capacity | typeof UNSIZED;
  model: NamedModel;
  setup: HardwareSetup;
} {
  const customName = useTranslations('capacity')('customGpu');
  const hardware = useHardware();
  const model: NamedModel = requireModel(plan.model);
  const { window } = plan;
  const tokens = requestTokens(plan);
  return useMemo(() => {
    const { architecture } = model;
    if (!architecture)
      return { capacity: UNSIZED, model, setup: resolveSetup(hardware, undefined, window, customName).setup };
    const tp = [...TP_SIZES, hardware.tp].findLast((size) => size <= hardware.tp && isValidTp(architecture, size))!;
    const pp = Math.min(hardware.pp, architecture.layers);
    const { setup } = resolveSetup({ ...hardware, tp, pp }, architecture, window, customName);
    return { capacity: capacityOf(architecture, setup, tokens), model, setup };
  }, [hardware, model, window, tokens, customName]);
}
