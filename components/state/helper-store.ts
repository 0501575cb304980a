import { proxy } from 'comlink';
import { create } from 'zustand';
import type { HelperStep } from '@/lib/case/codes';
import { withHelperResult, type HelperResult } from '@/lib/case/helper-results';
import type { HelperFailure } from '@/lib/inference/assist';
import { isLocalEndpoint } from '@/lib/inference/local-endpoints';
import { LIGHT_ENDPOINT, type EndpointStatus } from '@/lib/inference/served-models';
import { inspector } from '@/lib/worker/client';
import { editAssembled, useCase, type Slot } from './case-store';
import { useEndpoints } from './server-queries';

interface HelperState {
  isRunning: boolean;
  step?: HelperStep;
  failure?: HelperFailure & { slot: Slot };
  /** The user's choice of endpoint. */
  endpoint?: string;
}

export const useHelpers = create<HelperState>(() => ({ isRunning: false }));

/** The light endpoint, unless there is none, runs need no server, or the user has chosen another. */
export function useHelperEndpoint(): { all: EndpointStatus[]; chosen?: EndpointStatus } {
  const { all, chosen } = useEndpoints();
  const wanted =
    useHelpers((state) => state.endpoint) ?? (chosen && isLocalEndpoint(chosen.name) ? chosen.name : LIGHT_ENDPOINT);
  return { all, chosen: all.find(({ name }) => name === wanted) ?? all[0] };
}

export const stopHelpers = (): Promise<void> => inspector().runs.stopAssisting();

/** Each answer goes into the case as it arrives, so edits made meanwhile are kept, and so is all before a failure. */
export async function runHelpers(endpoint: EndpointStatus): Promise<void> {
  const { slot, subject } = useCase.getState();
  if (!slot || !subject || useHelpers.getState().isRunning) return;
  useHelpers.setState({ isRunning: true, step: undefined, failure: undefined });
  const onEvent = (event: HelperStep | HelperResult): void => {
    if (useCase.getState().slot !== slot) void stopHelpers();
    else if (typeof event === 'string') useHelpers.setState({ step: event });
    else editAssembled((current) => withHelperResult(current, event));
  };
  const { value: failure } = await inspector().runs.assist(subject, endpoint, proxy(onEvent));
  useHelpers.setState({ isRunning: false, failure: failure && { ...failure, slot } });
}
