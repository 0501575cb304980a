import type { Engine } from '../assembly/engine';
import type { Case } from '../case/case';
import { caseText } from '../case/case-text';
import { InputError } from '../case/input-error';
import { runHelperSteps, type Assisted } from '../inference/assist';
import { LIGHT_ENDPOINT } from '../inference/served-models';
import { readConfig, requireEndpoint, type Endpoint } from '../server/config';
import { sendUpstream, servedModels } from '../server/upstream';
import { engineFor, readCaseFile, type InputOptions } from './input';
import { EXIT, printHelperFailure, printLine, type ExitCode } from './output';

export interface AssistOptions extends InputOptions {
  helperEndpoint?: string;
}

/** Ctrl-C stops the steps, and keeps the answers that have arrived. */
export async function assisted(subject: Case, engine: Engine, { helperEndpoint }: AssistOptions): Promise<Assisted> {
  const config = readConfig(process.env);
  // Only when there is a step to run, so that a case with none needs no light endpoint.
  const endpoint = (): Endpoint => {
    if (!helperEndpoint && !config.endpoints.some(({ name }) => name === LIGHT_ENDPOINT))
      throw new InputError('no_light_endpoint');
    return requireEndpoint(config, helperEndpoint ?? LIGHT_ENDPOINT);
  };
  const stop = new AbortController();
  const onInterrupt = (): void => stop.abort();
  process.once('SIGINT', onInterrupt);
  const result = await runHelperSteps(subject, {
    engine,
    signal: stop.signal,
    models: async () => servedModels(endpoint()),
    send: (path, body, signal) => sendUpstream(endpoint(), path, body, { signal, idleMs: config.idleMs }),
  });
  process.off('SIGINT', onInterrupt);
  if (result.failure) printHelperFailure(result.failure);
  return result;
}

export async function assistCommand(file: string, options: AssistOptions): Promise<ExitCode> {
  const engine = await engineFor(options);
  const { subject, text } = await readCaseFile(file, options, engine);
  const result = await assisted(subject, engine, options);
  await printLine(options.json ? JSON.stringify(result.subject, null, 2) : caseText(result.subject, text).trimEnd());
  return result.failure ? EXIT.checkFailed : EXIT.fine;
}
