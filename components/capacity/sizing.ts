import type { Capacity } from '@/lib/capacity/capacity';
import type { SizedModel } from '@/lib/capacity/known-models';
import type { HardwareSetup } from '../state/use-capacity';

/** One request on one setup: what every part of the tab and the page draws from. */
export interface Sizing {
  model: SizedModel;
  setup: HardwareSetup;
  capacity: Capacity;
}
