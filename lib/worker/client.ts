import { wrap, type Remote } from 'comlink';
import type { Case } from '../case/case';
import type { BrowserModel } from './browser-model';
import { CaseSender } from './case-parcel';
import type { Outcome } from './desk';
import type { Inspection, Ran } from './inspection';
import { fromParcel } from './inspection-parcel';
import { RestartingWorker } from './restarting';
import type { InspectorService } from './service';

let worker: RestartingWorker | undefined;
let service: Remote<InspectorService> | undefined;

const started = (): RestartingWorker =>
  (worker ??= new RestartingWorker(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    'setPrompts',
  ));

/** The page's one worker, started on first use. */
export const inspector = (): Remote<InspectorService> => (service ??= wrap<InspectorService>(started()));

const cases = new CaseSender();

export async function inspectInWorker(subject: Case, ran?: Ran): Promise<Outcome<Inspection>> {
  const { value, problem } =
    (await inspector().inspect(cases.parcel(subject), ran)) ??
    (await inspector().inspect(cases.wholeParcel(subject), ran))!;
  return problem ? { problem } : { value: fromParcel(value) };
}

/** For whoever holds a service that the old worker handed out. */
export const onRestart = (listener: () => void): void => started().addEventListener('restart', listener);

let model: Promise<Remote<BrowserModel>> | undefined;

/** Held here, because comlink closes a remote that is collected, even in the middle of a call. */
export function browserModel(): Promise<Remote<BrowserModel>> {
  started().addEventListener('restart', forgetModel);
  return (model ??= inspector().browserModel());
}

const forgetModel = (): void => (model = undefined);
