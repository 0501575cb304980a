// `npm run quality -- [SHARED_FOLDER] [--json]`. docs/quality.md explains each row.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { installedEngine } from '../lib/cli/installation';
import { table } from '../lib/cli/output';
import { compressionQuality } from './quality-compression';
import { selectionQuality } from './quality-selection';

export interface Score {
  what: string;
  hits: number;
  total: number;
  /** In per cent. */
  target?: number;
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { json: { type: 'boolean' } } });
const shared = positionals[0] ? path.resolve(process.env.INIT_CWD ?? '.', positionals[0]) : '../shared';
const engine = await installedEngine();
const scores = [...compressionQuality(shared, engine), ...selectionQuality(shared, engine)];

const rows = scores.map(({ what, hits, total, target }) => [
  what,
  hits,
  total,
  `${((100 * hits) / total).toFixed(1)}%`,
  target === undefined ? '' : `${target}%: ${100 * hits >= target * total ? 'met' : 'MISSED'}`,
]);
console.log(values.json ? JSON.stringify(scores, null, 2) : table(['', 'Hits', 'Of', 'Rate', 'Target'], rows));
