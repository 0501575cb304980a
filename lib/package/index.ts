// What `import … from 'context-inspector'` gives an application.
import path from 'node:path';
import { planCase } from '../assembly/engine';
import { parseCase, type Case } from '../case/case';
import { InputError, placing } from '../case/input-error';
import { citablesOf } from '../case/plan';
import { loadNamedModel } from '../cli/disk-models';
import { installedEngine, promptsFolder } from '../cli/installation';
import { costOf as exactCostOf } from '../comparison/cost';
import { readRelease, RELEASE_FILE, releasedVersion } from '../comparison/release';
import { citationsIn } from '../diagnosis/citations';
import { withCase } from '../importers/read-input';
import { runHelperSteps } from '../inference/assist';
import { MAIN_ENDPOINT, readConfig, requireEndpoint } from '../server/config';
import { readText } from '../server/prompt-files';
import { sendUpstream, servedModels } from '../server/upstream';
import { english as t } from '../wording/catalogue';
import { helperFailureText, planWithSentences, problemText } from '../wording/sentences';
import type { Assembler, AssemblerOptions, CaseFields, CaseInput, Rates, Usage } from './api';

export type * from './api';

/** A case that cannot be planned, or a helper step that failed. */
export class AssemblyError extends Error {
  override readonly name = 'AssemblyError';

  constructor(
    message: string,
    readonly code: string,
    /** After a failed helper step: the case with the answers that came before it. */
    readonly partial?: CaseFields,
  ) {
    super(message);
  }
}

function worded(error: unknown): never {
  throw error instanceof InputError ? new AssemblyError(problemText(t, error.problem), error.problem.code) : error;
}

function wording<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    return worded(error);
  }
}

/** Fields go through JSON, so that a Date or an undefined is read as it would be from a file. */
function using<Result>(input: CaseInput, use: (subject: Case) => Result): Result {
  return wording(() =>
    typeof input === 'string'
      ? withCase({ text: input.replace(/^\ufeff/, ''), line: 1 }, use)
      : use(parseCase(JSON.parse(JSON.stringify(input)))),
  );
}

/** Loads the tokenizers and the prompts. Make one, and keep it: it caches counts between plans. */
export async function createAssembler({ prompts, models = [] }: AssemblerOptions = {}): Promise<Assembler> {
  const engine = await installedEngine(prompts).catch(worded);
  for (const name of models) await loadNamedModel(name, engine.models).catch(worded);
  const folder = promptsFolder(prompts);
  return {
    plan: (input) => using(input, (subject) => planWithSentences(t, planCase(subject, engine).plan)),
    citations: (answer, plan) => citationsIn(answer, citablesOf(plan) ?? []),
    async released(name, requestId) {
      // The library's own name for it, so that no path can be given for one.
      const known = wording(() => engine.prompts.nameOf(name));
      const file = path.join(known, RELEASE_FILE);
      const text = await readText(path.join(folder, file)).catch(worded);
      return wording(() =>
        placing(
          (place) => ({ file, ...place }),
          () => {
            if (text === undefined) throw new InputError('no_release');
            return engine.prompts.resolve(`${known}@${releasedVersion(readRelease(text), requestId)}`).reference!;
          },
        ),
      );
    },
    async assist(input, { baseUrl, apiKey, signal = new AbortController().signal }) {
      // With no address of its own, it would go to the default one.
      if (!baseUrl) worded(new InputError('bad_base_url', { variable: 'baseUrl' }));
      const config = wording(() => readConfig({ VLLM_BASE_URL: baseUrl, VLLM_API_KEY: apiKey }));
      const endpoint = requireEndpoint(config, MAIN_ENDPOINT);
      const { subject, failure } = await runHelperSteps(
        using(input, (read) => read),
        {
          engine,
          signal,
          models: () => servedModels(endpoint),
          send: (route, body, stop) => sendUpstream(endpoint, route, body, { signal: stop, idleMs: config.idleMs }),
        },
      ).catch(worded);
      signal.throwIfAborted();
      if (failure) throw new AssemblyError(helperFailureText(t, failure), failure.problem.code, subject as CaseFields);
      return subject as CaseFields;
    },
  };
}

/** The cost of one call, as decimal text. Undefined when any of the usage is unknown. */
export function costOf(usage: Usage, rates: Rates): string | undefined {
  return wording(() => exactCostOf(usage, rates));
}
