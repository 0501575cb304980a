import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { InputError } from '@/lib/case/input-error';
import type { PromptFile } from '@/lib/case/prompt';
import type { EndpointStatus, ServedModel } from '@/lib/inference/served-models';
import { errorOf } from '@/lib/inference/server-error';
import { useRuns } from './run-store';

const STATUS_INTERVAL_MS = 15_000;

let latestStatuses: EndpointStatus[] = [];

/** As last reported, for code outside React. */
export const servedModels = (): ServedModel[] =>
  latestStatuses.find(({ name }) => name === useRuns.getState().endpoint)?.models ?? [];

export async function callApi(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`/api/${path}`, init).catch(() => {
    throw new InputError('app_unreachable');
  });
  if (!response.ok) throw await errorOf(response);
  return response;
}

/** Read again when the window regains focus, so that an edit to a prompt file shows at once. */
export function usePromptFiles(): UseQueryResult<PromptFile[]> {
  return useQuery({ queryKey: ['prompts'], queryFn: async () => (await callApi('prompts')).json() });
}

export function useEndpoints(): { all: EndpointStatus[]; chosen?: EndpointStatus } {
  const name = useRuns((state) => state.endpoint);
  const { data: all = [] } = useQuery<EndpointStatus[]>({
    queryKey: ['endpoints'],
    queryFn: async () => (latestStatuses = await (await callApi('endpoints')).json()),
    refetchInterval: STATUS_INTERVAL_MS,
  });
  return { all, chosen: all.find((endpoint) => endpoint.name === name) };
}
