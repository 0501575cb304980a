// Records what the model at VLLM_BASE_URL answers in each state of each lesson, and to each example. A reply that is
// already in public/replays.json is kept, and one that nothing asks for any more is dropped.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createParser } from 'eventsource-parser';
import { planCase } from '../lib/assembly/engine';
import type { Case } from '../lib/case/case';
import { withFields } from '../lib/case/json-edit';
import { requestDigestOf } from '../lib/case/logged';
import { installedEngine } from '../lib/cli/installation';
import { withCase } from '../lib/importers/read-input';
import { runHelperSteps } from '../lib/inference/assist';
import { chunkSchema } from '../lib/inference/chunk';
import { replaying, type Beat, type Recordings } from '../lib/inference/replay';
import { Run, type Send } from '../lib/inference/run';
import { extractToolCalls } from '../lib/inference/text-tool-calls';
import { MAIN_ENDPOINT, readConfig, requireEndpoint } from '../lib/server/config';
import { sendUpstream, servedModels } from '../lib/server/upstream';
import { LESSONS } from '../lib/workshop/lessons';
import { statesOf } from '../lib/workshop/walk';

const FILE = 'public/replays.json';
const IDLE_MS = 1_800_000;

const earlier: Recordings = existsSync(FILE) ? JSON.parse(readFileSync(FILE, 'utf8')) : {};
const recordings: Recordings = {};
const engine = await installedEngine('prompts');
const endpoint = requireEndpoint(readConfig(process.env), MAIN_ENDPOINT);
const model = (await servedModels(endpoint))[0]!.id;
const { signal } = new AbortController();

function beatOf(data: string, atMs: number): Beat[] {
  const [choice] = (data.startsWith('{') && chunkSchema.parse(JSON.parse(data)).choices) || [];
  const { content = choice?.text, reasoning_content, reasoning = reasoning_content, tool_calls } = choice?.delta ?? {};
  const delta = reasoning || tool_calls ? { content, reasoning, tool_calls } : (content ?? '');
  return choice?.finish_reason ? [[atMs, delta, choice.finish_reason]] : delta ? [[atMs, delta]] : [];
}

const send: Send = async (path, body) => {
  const key = requestDigestOf(body);
  const known = recordings[key] ?? earlier[key];
  if (known) return replaying({ [key]: (recordings[key] = known) }, () => true).send(path, body, signal);
  const startMs = performance.now();
  const response = await sendUpstream(endpoint, path, withFields(body, { model }), { signal, idleMs: IDLE_MS });
  const beats: Beat[] = [];
  recordings[key] = { model, date: new Date().toISOString().slice(0, 10), beats };
  const parser = createParser({
    onEvent: ({ data }) => beats.push(...beatOf(data, Math.round(performance.now() - startMs))),
  });
  const decoder = new TextDecoder();
  const tap = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, controller) {
      parser.feed(decoder.decode(bytes, { stream: true }));
      controller.enqueue(bytes);
    },
  });
  return new Response(response.body!.pipeThrough(tap), response);
};

/** A server with no parser for this model's tool calls leaves them as text. vLLM's would give them as calls. */
function withParsedCalls(beats: Beat[], request: string): Beat[] {
  const { answer, toolCalls } = extractToolCalls(
    beats.map(([, delta]) => (typeof delta === 'string' ? delta : '')).join(''),
    request,
  );
  if (toolCalls.length === 0 || answer.trim()) return beats;
  const thinking = beats.filter(([, delta]) => typeof delta !== 'string');
  return [
    ...thinking,
    [beats.at(-1)![0], { tool_calls: toolCalls.map((call, index) => ({ index, ...call })) }, 'tool_calls'],
  ];
}

function save(all: Recordings): void {
  const lines = Object.entries(all).map((entry) => entry.map((part) => JSON.stringify(part)).join(':'));
  writeFileSync(FILE, `{\n${lines.join(',\n')}\n}\n`);
}

async function help(subject: Case): Promise<Case> {
  const assisted = await runHelperSteps(subject, { engine, send, signal, models: async () => [{ id: model }] });
  if (assisted.failure) throw new Error(JSON.stringify(assisted.failure));
  return assisted.subject;
}

async function record(name: string, subject: Case): Promise<void> {
  const { plan, prompt } = planCase(subject, engine);
  if (!plan.request || recordings[requestDigestOf(plan.request)]) return;
  const result = await new Run(plan, prompt, {
    tokenizer: engine.tokenizer,
    send,
    signal,
    nowMs: () => performance.now(),
  }).finish();
  if (result.error) throw new Error(JSON.stringify(result.error));
  const recording = recordings[requestDigestOf(plan.request)]!;
  recording.beats = withParsedCalls(recording.beats, plan.request);
  console.info(name, JSON.stringify([result.thinking.tokens, result.answer.text, result.toolCalls]));
  save({ ...earlier, ...recordings });
}

const caseIn = (file: string): Case => withCase({ text: readFileSync(file, 'utf8'), line: 1 }, (subject) => subject);

for (const lesson of LESSONS)
  for await (const subject of statesOf(lesson, caseIn(`public/lessons/${lesson.id}.yaml`), help))
    await record(lesson.id, subject);
for (const file of readdirSync('public/examples').filter((name) => /\.(?:yaml|json)$/.test(name)))
  await record(file, caseIn(`public/examples/${file}`));
save(recordings);
