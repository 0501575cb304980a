import type { Fleet } from '../capacity/alternatives';
import type { Capacity } from '../capacity/capacity';
import type { NamedModel } from '../capacity/known-models';
import type { PrefixGain } from '../capacity/request-share';
import type { Setup } from '../capacity/setup';
import type { Translate } from './catalogue';
import { causeText } from './sentences';

export interface CapacityNote {
  tone: 'bad' | 'warn' | 'neutral';
  text: string;
}

export const hardwareText = (
  t: Translate,
  { tp, pp = 1, gpu }: Pick<Setup, 'tp' | 'pp'> & Required<Pick<Setup, 'gpu'>>,
  copies = 1,
): string => t('capacity.hardware', { count: copies * tp * pp, gpu: gpu.name });

export const splitText = (t: Translate, { copies, setup: { tp, pp } }: Fleet): string =>
  t('capacity.fleet.split', { copies, tp, pp });

export const unsizedText = (t: Translate, { id, architectureProblem }: NamedModel): string =>
  architectureProblem ? causeText(t, architectureProblem) : t('capacity.needsConfig', { model: id });

export function prefixText(t: Translate, gain: PrefixGain, capacity: Capacity): string {
  if (!capacity.prefix_caching) return t('capacity.prefix.off');
  if (gain.cached_tokens === 0) return t('capacity.prefix.none', { size: capacity.block_size });
  if (gain.saved_gib === 0) return t('capacity.prefix.noFullLayers');
  return t('capacity.prefix.gain', { tokens: gain.cached_tokens, gib: gain.saved_gib });
}

/** Why a setup fails, or what stands between it and its figures. */
export function capacityNotes(t: Translate, capacity: Capacity, { gpu, window }: Setup): CapacityNote[] {
  const { verdict, kv_gib: pool, longest_context: longest, whole_requests: whole, request_tokens: tokens } = capacity;
  if (!pool || !longest || !whole) return [];
  if (verdict === 'no_room') {
    const usable = gpu && capacity.kv_method === 'estimate' ? gpu.memoryGib * capacity.utilization : undefined;
    const text = usable
      ? t('capacity.noRoom', { weights: capacity.weights_gib, usable })
      : t('capacity.noRoomMeasured');
    return [{ tone: 'bad', text }];
  }
  if (verdict === 'request_too_long') {
    const needed = capacity.stages[capacity.limiting_stage]!.request_gib;
    return [{ tone: 'bad', text: t('capacity.tooLong', { needed, pool: pool.high }) }];
  }
  const notes: CapacityNote[] = [];
  const held = pool.estimate + capacity.weights_gib;
  if (gpu && capacity.kv_method === 'logged' && held > gpu.memoryGib)
    notes.push({ tone: 'warn', text: t('capacity.otherHardware', { gib: held, gpu: gpu.name }) });
  if (verdict === 'unsure') notes.push({ tone: 'warn', text: t('capacity.unsure') });
  else if (window !== undefined && longest.low < window) {
    const isSure = longest.high < window;
    const text = t('capacity.windowTooLong', { isSure: String(isSure), window, longest: longest.low });
    notes.push({ tone: isSure ? 'bad' : 'warn', text });
  }
  if (window !== undefined && tokens > window)
    notes.push({ tone: 'warn', text: t('capacity.pastWindow', { tokens, window }) });
  if (whole.high > capacity.max_sequences)
    notes.push({ tone: 'neutral', text: t('capacity.sequenceCap', { limit: capacity.max_sequences }) });
  return notes;
}
