// S8 for an edit: what the worker does at a keystroke, on cases of other shapes than S5's.
import { readFile } from 'node:fs/promises';
import { createEngine } from '../lib/assembly/engine';
import { PromptLibrary } from '../lib/assembly/prompts';
import { isImported, parseCase, type Case } from '../lib/case/case';
import { installedTokenizer } from '../lib/cli/installation';
import { FactFinder } from '../lib/diagnosis/facts';
import { createAssembler, type CaseFields } from '../lib/package';
import { TEST_MODELS, type TestModel } from '../lib/testing/models';
import { inspect } from '../lib/worker/inspection';
import { median, timed } from './result';
import type { Scaled, Workloads } from './workloads';

const EDITS = 9;
const LLAMA = { model: 'test/Llama-3' };

/** An imported request's question is its last string. */
const edited = (subject: Case, count: number): Case =>
  isImported(subject)
    ? { ...subject, request: subject.request.replace(/"\}\]\}$/, `${count}$&`) }
    : { ...subject, question: `${subject.question}${count}` };

export async function edits(inputs: Workloads): Promise<Scaled[]> {
  const engine = createEngine(await installedTokenizer(), new PromptLibrary([]), {
    list: async () => Object.keys(TEST_MODELS),
    read: async (id) => TEST_MODELS[id as TestModel](),
    wasm: () => readFile('public/tokenizer/kitoken.wasm'),
  });
  const [finder, assembler] = [new FactFinder(), await createAssembler()];
  const inWorker = (subject: Case): unknown => engine.models.whenReady(() => inspect(subject, engine, finder));
  const shapes: [string, number, (size: number) => string, typeof inWorker?][] = [
    ['passages', 350, (size) => inputs.evidence(size)],
    [
      'passages, by the package’s `plan`',
      350,
      (size) => inputs.evidence(size),
      (subject) => assembler.plan(subject as CaseFields),
    ],
    ['passages, tracing two facts', 350, (size) => inputs.lostFact(size)],
    ['passages, with compression', 350, (size) => inputs.compression(size)],
    ['turns', 500, (size) => inputs.history(size)],
    ['turns of an imported request', 500, (size) => inputs.chat(size)],
    ['tools, selecting some', 1000, (size) => inputs.tools(size)],
    ['passages, for Llama 3.1', 350, (size) => inputs.evidence(size, LLAMA)],
    ['turns, for Llama 3.1', 500, (size) => inputs.history(size, LLAMA)],
    [
      'tools, all through Qwen3-Coder’s template',
      100,
      (size) => inputs.tools(size, { model: 'test/Coder', policies: {} }),
    ],
  ];
  const scaled: Scaled[] = [];
  for (const [work, size, make, plan = inWorker] of shapes) {
    const ms: number[] = [];
    for (const count of [size, 10 * size]) {
      const subject = parseCase(JSON.parse(make(count)));
      await plan(subject);
      const times: number[] = [];
      for (let edit = 0; edit < EDITS; edit++) times.push(await timed(() => plan(edited(subject, edit))));
      ms.push(median(times));
    }
    scaled.push({ work: `An edit, ${work}`, size, ms: ms as Scaled['ms'] });
  }
  return scaled;
}
