export interface Gpu {
  name: string;
  /** What vLLM sees, a little under the size on the box. */
  memoryGib: number;
}

/**
 * From public vLLM logs. For the RTX A6000, H20 and B300 only nvidia-smi's total was found; those are 0.6 GiB
 * less than it, the usual gap on the other cards.
 */
export const GPUS: Gpu[] = [
  { name: 'L4', memoryGib: 22.03 },
  { name: 'A10G', memoryGib: 22.06 },
  { name: 'RTX 3090', memoryGib: 23.56 },
  { name: 'RTX 4090', memoryGib: 23.52 },
  { name: 'RTX 5090', memoryGib: 31.36 },
  { name: 'A100 40GB', memoryGib: 39.49 },
  { name: 'L40S', memoryGib: 44.39 },
  { name: 'RTX A6000', memoryGib: 47.39 },
  { name: 'H100 80GB', memoryGib: 79.19 },
  { name: 'A100 80GB', memoryGib: 79.25 },
  { name: 'RTX PRO 6000', memoryGib: 94.97 },
  { name: 'H20', memoryGib: 94.98 },
  { name: 'H200', memoryGib: 139.81 },
  { name: 'B200', memoryGib: 178.35 },
  { name: 'MI300X', memoryGib: 191.98 },
  { name: 'B300', memoryGib: 267.99 },
];

/** Makers, form factors and memory types, as in "NVIDIA A100-SXM4-80GB" or "H100 80GB HBM3". */
const DECORATION = /nvidia|geforce|amd|instinct|rtx|sxm\d?|pcie|hbm\de?|gb|[^a-z0-9]/g;

const keyOf = (name: string): string => name.toLowerCase().replace(DECORATION, '');

/** Finds a card by its name in any spelling, or by the first word of it when only one card has that. */
export function findGpu(name: string): Gpu | undefined {
  const key = keyOf(name);
  const family = GPUS.filter((gpu) => keyOf(gpu.name.split(' ')[0]!) === key);
  return GPUS.find((gpu) => keyOf(gpu.name) === key) ?? (key && family.length === 1 ? family[0] : undefined);
}
