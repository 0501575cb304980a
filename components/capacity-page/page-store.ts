// What the page is asked on top of the stored hardware. It lasts for the visit.
import { create } from 'zustand';
import {
  findSizedModel,
  isSized,
  KNOWN_MODELS,
  weightTypeIn,
  type NamedModel,
  type SizedModel,
} from '@/lib/capacity/known-models';
import { gpuOfReading, statedSettings, withReading, type Reading } from '@/lib/capacity/reading';
import { checkSplit } from '@/lib/capacity/setup';
import { InputError } from '@/lib/case/input-error';
import {
  CUSTOM_GPU,
  setHardware,
  settingsOf,
  useHardware,
  type Measurement,
  type Settings,
} from '../state/hardware-store';
import { modelKey } from '../state/use-capacity';

interface PageState {
  /** Sized instead of the case's model. */
  model?: SizedModel;
  /** Used instead of the prompt's own standing prefix. */
  prefixTokens?: number;
  users: number;
}

export const usePage = create<PageState>(() => ({ users: 100 }));

/** The precision that was chosen for one model says nothing of the next one's files. */
export function pickModel(model: SizedModel | undefined): void {
  usePage.setState({ model });
  setHardware({ weightType: undefined });
}

/** Holds a reading to the model and the settings that are shown. */
export function bindReading(reading: Reading, { architecture }: SizedModel, settings: Settings): void {
  // A reading that cannot be used is refused here, before it is stored.
  const setup = { ...settings, gpu: undefined };
  checkSplit(architecture, setup);
  withReading(architecture, setup, reading);
  useHardware.setState({ ...settings, measurement: { reading, settings, modelKey: modelKey(architecture) } }, true);
}

/** Takes on the model and the settings that a server stated, and its pool. */
export function adoptReading(reading: Reading, shown: NamedModel): void {
  const base = useHardware.getState();
  const named = reading.model === undefined ? undefined : findSizedModel(reading.model);
  const model = named && isSized(named) ? named : shown;
  if (!isSized(model)) throw new InputError('needs_config', { model: model.id });
  const gpu = gpuOfReading(reading, CUSTOM_GPU);
  const settings = settingsOf({
    // A log with the engine's configuration leaves out only what is at its default.
    ...(reading.tp === undefined && base),
    ...(reading.model !== undefined && { weightType: weightTypeIn(reading.model) }),
    ...statedSettings(reading, model.architecture),
    gpu: gpu?.name ?? base.gpu,
    customGib: gpu?.name === CUSTOM_GPU ? gpu.memoryGib : base.customGib,
  });
  bindReading(reading, model, settings);
  if (model.id !== shown.id) usePage.setState({ model });
}

/** Goes back to the model and the settings that a reading was held to. */
export function restoreMeasurement({ reading, settings, modelKey: key }: Measurement, shown: NamedModel): void {
  const candidates = [shown, findSizedModel(reading.model ?? ''), ...KNOWN_MODELS];
  const model = candidates.find((each) => each?.architecture && modelKey(each.architecture) === key);
  if (!model || !isSized(model)) throw new InputError('measured_model_gone');
  bindReading(reading, model, settings);
  if (model !== shown) usePage.setState({ model });
}
