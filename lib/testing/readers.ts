// Every reader of a user's file, from bytes to its result, with clean samples of what it reads.
import { readFileSync } from 'node:fs';
import { planCase } from '../assembly/engine';
import { decodeText } from '../capacity/file-text';
import { modelOfConfig } from '../capacity/known-models';
import { readStartupLog } from '../capacity/startup-log';
import { readDocument } from '../case/document';
import { parseWith } from '../case/fields';
import { utf8Text } from '../case/file-text';
import { promptSchema } from '../case/prompt';
import { readGovernance } from '../comparison/lint';
import { readRelease } from '../comparison/release';
import { casesIn } from '../importers/entries';
import { readBlocks } from '../importers/read-blocks';
import { readSetFile } from '../importers/read-set';
import { caseOf, engine, tokenizer } from './engine';
import { LOGS, REQUEST } from './logs';
import { templateText } from './models';
import { cacheMetrics, DENSE_LOG } from './startup-logs';
import vllmLog from './fixtures/vllm-log.json';

const file = (path) => readFileSync(path, 'utf8');
const pretty = (value) => `${JSON.stringify(value, null, 2)}\n`;
const jsonLines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

export async function casesOf(bytes, chunkBytes = bytes.length) {
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const cases = [];
  for await (const found of casesIn(chunks(), tokenizer)) cases.push(found.use((subject) => subject));
  return cases;
}

const added = (name) => (bytes) => readBlocks(name, bytes, (text) => tokenizer.count(text));
const set = (name) => async (bytes) =>
  (await readSetFile(name, bytes, tokenizer)).items.map(({ line: _line, ...item }) => item);

export const READERS = {
  calls: (bytes) => casesOf(bytes),
  prompt: (bytes) => parseWith(promptSchema, readDocument(utf8Text(bytes)).value),
  governance: (bytes) => readGovernance(utf8Text(bytes)),
  release: (bytes) => readRelease(utf8Text(bytes)),
  prose: added('added.md'),
  records: added('added.json'),
  sheet: set('set.csv'),
  set: set('set'),
  startup: (bytes) => readStartupLog(decodeText(bytes)),
  config: (bytes) => modelOfConfig('model', decodeText(bytes)),
  template: (bytes) => planCase(caseOf({ chat_template: decodeText(bytes) }), engine).plan.input_tokens,
};

const TOOL = { name: 'find', description: 'Finds.', inputSchema: { type: 'object' } };
const OPENAPI = `{"openapi": "3.0.0", "tags": [{"name": "disk", "description": "Disks."}],
"paths": {"/disks": {"post": {"tags": ["disk"], "parameters": [{"name": "id", "in": "query"}],
"requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/Disk"}}}}}}},
"components": {"Disk": {"type": "object", "properties": {"parent": {"$ref": "#/components/Disk"}}}}}
`;
const CONFIG = {
  model_type: 'qwen3',
  hidden_size: 1024,
  intermediate_size: 3072,
  num_hidden_layers: 28,
  num_attention_heads: 16,
  num_key_value_heads: 8,
  head_dim: 128,
  vocab_size: 151_936,
  max_position_embeddings: 40_960,
};

/** What it is, its reader, and its text. */
export const SAMPLES = [
  ['a case', 'calls', file('public/examples/training-budget.yaml')],
  ['a case with tools', 'calls', file('public/examples/runbook.yaml')],
  ['a case in JSON', 'calls', pretty(caseOf({ blocks: [{ id: 'a', kind: 'document', text: '연차' }] }))],
  ['a request with tools', 'calls', file('public/examples/tool-call.json')],
  ['JSON Lines', 'calls', jsonLines(REQUEST, REQUEST, REQUEST)],
  ['a list of requests', 'calls', pretty([REQUEST, REQUEST])],
  ['a here-document', 'calls', `# Mine\ncurl localhost -d @- <<'EOF'\n${pretty(REQUEST)}EOF\n`],
  ["vLLM's log", 'calls', vllmLog.lines.join('\n')],
  ...Object.entries(LOGS).map(([name, [log]]) => [name, 'calls', typeof log === 'string' ? log : pretty(log)]),
  ['a prompt', 'prompt', file('prompts/assistant/v2.1.yaml')],
  ['governance', 'governance', file('prompts/governance.yaml')],
  ['a release', 'release', file('prompts/assistant/release.yaml')],
  ['a handbook', 'prose', '# 휴가\n\n연차는 15일이다.\n반차도 쓴다.\n\n## Code ##\n\n```\na\n\nb\n```\n'],
  ['records', 'records', jsonLines({ 본문: '하나', metadata: { user: 'u' } }, { text: '둘' })],
  ['tools', 'records', pretty({ tools: [TOOL] })],
  ['OpenAPI', 'records', OPENAPI],
  ['a sheet', 'sheet', '인사 질문\n질문;입력;정답;거절\n"며칠;\n인가요?";메모;15일|보름;아니요\n;;;\nWhy?;;;예\n'],
  ['pasted cells', 'set', '질문\t정답\n"며칠\n인가요?"\t15일\n'],
  ['questions in JSON Lines', 'set', jsonLines({ question: 'A?', contains: 'a' }, { question: 'B?' })],
  ['questions in YAML', 'set', '- question: |\n    A?\n    B?\n  contains: a\n- question: C?\n'],
  ['a start-up log', 'startup', DENSE_LOG],
  ['metrics', 'startup', cacheMetrics(1000)],
  ['a config.json', 'config', pretty(CONFIG)],
  ['a template', 'template', templateText('qwen3')],
];
