// Records what the tests of loaded models expect: `npm run record-model-ids -- PYTHON`, for a Python that has vLLM.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { FIXTURES, idsSummary, TEST_MODELS, writeModel, type TestModel } from '../lib/testing/models';

const folder = mkdtempSync(path.join(tmpdir(), 'models-'));
const names = Object.keys(TEST_MODELS) as TestModel[];
const lines = execFileSync(
  process.argv[2] ?? 'python3',
  ['scripts/transformers_ids.py', `${FIXTURES}/requests.jsonl`, ...names.map((name) => writeModel(folder, name))],
  { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] },
)
  .trim()
  .split('\n');
rmSync(folder, { recursive: true });
const expected = names.map((name, index) => [name, JSON.parse(lines[index]!).map(idsSummary)]);
writeFileSync(`${FIXTURES}/expected.json`, `${JSON.stringify(Object.fromEntries(expected), null, 2)}\n`);
