// `npm run bench -- [SHARED_FOLDER] [--json] [--only S3,S4]`. docs/performance.md explains each row.
import { cpus } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { installedTokenizer } from '../lib/cli/installation';
import { table } from '../lib/cli/output';
import { chromiumOptions } from '../scripts/chromium';
import { edits } from './edits';
import { log } from './log';
import { packing } from './packing';
import type { Result } from './result';
import { route } from './route';
import { scaling } from './scaling';
import { scalingInPage } from './scaling-page';
import { tokenizing } from './tokenizing';
import { typing } from './typing';
import { Workloads, type Scaled } from './workloads';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: 'boolean' }, only: { type: 'string' } },
});
const shared = positionals[0] ? path.resolve(process.env.INIT_CWD ?? '.', positionals[0]) : '../shared';
const wants = (...ids: string[]): boolean => ids.some((id) => values.only?.toUpperCase().includes(id) ?? true);

const results: Result[] = [];
let machine = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`;
if (wants('S3', 'S4')) results.push(...(await packing(shared)));
if (wants('S1', 'S2', 'S5')) {
  const [browser, tokenizer] = await Promise.all([chromium.launch(chromiumOptions()), installedTokenizer()]);
  machine += `, Chromium ${browser.version()}`;
  results.push(...(await tokenizing(browser, shared, tokenizer)));
  const korean = results.find(({ work }) => work.startsWith('Korean'))!;
  if (wants('S5')) results.push(...(await typing(browser, shared, tokenizer, korean.peerMs)));
  await browser.close();
}
if (wants('S6')) results.push(...(await log(shared)));
if (wants('S7')) results.push(...(await route(shared)));
const scaled: Scaled[] = [];
if (wants('S8')) {
  const [inputs, browser] = [new Workloads(shared), await chromium.launch(chromiumOptions())];
  scaled.push(...(await scalingInPage(browser, inputs)));
  await browser.close();
  scaled.push(...scaling(inputs), ...(await edits(inputs)));
}
results.sort((a, b) => a.id.localeCompare(b.id));

const rows = results.map(({ id, work, oursMs, peerMs, ratio, target }) => [
  id,
  work,
  Number(oursMs.toFixed(1)),
  Math.round(peerMs),
  Number(ratio.toFixed(2)),
  target === undefined ? '' : `${Number(target.toFixed(2))}: ${ratio >= target ? 'met' : 'MISSED'}`,
]);
const scaledRows = scaled.map(({ work, size, ms: [small, large], megabytes, longestTaskMs }) => [
  work,
  size,
  Math.round(small),
  Math.round(large),
  Number((large / small).toFixed(1)),
  megabytes
    ? `${megabytes.map(Math.round).join(' to ')} MB`
    : longestTaskMs === undefined
      ? ''
      : `longest task ${Math.round(longestTaskMs)} ms`,
]);
const tables = [
  rows.length > 0 && table(['', 'Work', 'Ours, ms', 'Peer, ms', 'Ratio', 'Target'], rows),
  scaled.length > 0 && table(['S8', 'Size', 'ms', 'At ten times, ms', 'Ratio', ''], scaledRows),
];
console.log(
  values.json
    ? JSON.stringify({ machine, results, scaled }, null, 2)
    : [...tables, machine].filter(Boolean).join('\n\n'),
);
