import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { InputError } from '@/lib/case/input-error';
import type { PromptFile } from '@/lib/case/prompt';
import { BROWSER_ENDPOINT, isLocalEndpoint, REPLAY_ENDPOINT } from '@/lib/inference/local-endpoints';
import type { EndpointStatus, ServedModel } from '@/lib/inference/served-models';
import { errorOf } from '@/lib/inference/server-error';
import type { Translate } from '@/lib/wording/catalogue';
import type { BrowserModel } from '@/lib/worker/browser-model';
import { browserModel } from '@/lib/worker/client';
import { useRuns } from './run-store';

const STATUS_INTERVAL_MS = 15_000;

let latestStatuses: EndpointStatus[] = [];

/** As last reported, for code outside React. */
export const servedModels = (): ServedModel[] =>
  latestStatuses.find(({ name }) => name === useRuns.getState().endpoint)?.models ?? [];

/** A join link's token is traded for the cookie before any other call, and leaves the address. */
async function join(): Promise<void> {
  const token = new URLSearchParams(location.hash.slice(1)).get('token');
  if (!token || !/^[ -~]+$/.test(token)) return;
  history.replaceState(null, '', location.pathname + location.search);
  await fetch('/api/session', { method: 'POST', headers: { authorization: `Bearer ${token}` } }).catch(() => undefined);
}

let joined: Promise<void> | undefined;

export async function callApi(path: string, init?: RequestInit): Promise<Response> {
  await (joined ??= join());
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

/** Asked for only once the user has chosen it, as its size may have to come from the Hub. */
export function useBrowserModel(isWanted = true): Awaited<ReturnType<BrowserModel['state']>> | undefined {
  return useQuery({
    queryKey: ['browser-model'],
    queryFn: async () => (await browserModel()).state(),
    enabled: isWanted,
    refetchOnWindowFocus: false,
  }).data;
}

/** The server's endpoints, and after them the two that need none. */
export function useEndpoints(): { all: EndpointStatus[]; chosen?: EndpointStatus } {
  const name = useRuns((state) => state.endpoint);
  const { data } = useQuery<EndpointStatus[]>({
    queryKey: ['endpoints'],
    queryFn: async () => (latestStatuses = await (await callApi('endpoints')).json()),
    refetchInterval: STATUS_INTERVAL_MS,
  });
  const model = useBrowserModel(name === BROWSER_ENDPOINT)?.value?.model;
  const local = [{ name: REPLAY_ENDPOINT }, { name: BROWSER_ENDPOINT, models: model ? [{ id: model }] : undefined }];
  const all: EndpointStatus[] = data ? [...data, ...local] : [];
  return { all, chosen: all.find((endpoint) => endpoint.name === name) };
}

export function endpointLabel(t: Translate, name: string): string {
  return isLocalEndpoint(name) ? t(`local.endpoints.${name === REPLAY_ENDPOINT ? 'replay' : 'browser'}`) : name;
}
