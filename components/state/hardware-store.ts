import * as z from 'zod';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { GPUS } from '@/lib/capacity/gpus';
import { readingSchema } from '@/lib/capacity/reading';

export const CUSTOM_GPU = 'custom';

const { shape } = readingSchema;

/** Version 1 began with `gpu`, `tp` and `kvBytes`. Any field that is absent or spoilt takes its default. */
const settingsSchema = z.object({
  gpu: z.enum([CUSTOM_GPU, ...GPUS.map(({ name }) => name)]).catch('L40S'),
  customGib: z.number().positive().catch(48),
  tp: z.int().positive().catch(1),
  pp: z.int().positive().catch(1),
  kvBytes: z.literal([1, 2]).catch(2),
  prefixCaching: z.boolean().catch(true),
  weightType: shape.weightType,
  utilization: shape.utilization,
  vllmVersion: shape.vllmVersion,
  maxBatchedTokens: shape.maxBatchedTokens,
  maxSequences: shape.maxSequences,
  blockSize: shape.blockSize,
});
export type Settings = z.output<typeof settingsSchema>;

/** A server's reading holds only for the model and the settings that it was taken with. */
const measurementSchema = z.object({ reading: readingSchema, modelKey: z.string(), settings: settingsSchema });
export type Measurement = z.output<typeof measurementSchema>;

const hardwareSchema = settingsSchema.extend({ measurement: measurementSchema.optional().catch(undefined) });
export type Hardware = z.output<typeof hardwareSchema>;

export const settingsOf = (hardware: Partial<Hardware>): Settings => settingsSchema.parse(hardware);

/** The user's machine is the same for every case, so the browser remembers it. */
export const useHardware = create<Hardware>()(
  persist(() => hardwareSchema.parse({}), {
    name: 'hardware',
    version: 1,
    merge: (stored, initial) => hardwareSchema.safeParse(stored).data ?? initial,
  }),
);

export const setHardware = (change: Partial<Hardware>): void => void useHardware.setState(change);
export const resetHardware = (): void => void useHardware.setState(hardwareSchema.parse({}), true);
