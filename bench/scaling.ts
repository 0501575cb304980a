// S8 on the command line and through the package: whole processes, start-up included.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { CLI } from '../lib/testing/processes';
import type { Scaled, Workloads } from './workloads';

const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';
const THROUGH_PACKAGE = `const { createAssembler } = await import('./dist/engine/index.mjs');
  (await createAssembler()).plan(fs.readFileSync(process.argv[1], 'utf8'));`;
const VERSIONS = ['--a', 'hr-assistant@1.0', '--b', 'hr-assistant@1.1', '--var', 'company_name=Acme'];

function measured(args: string[]): { ms: number; megabytes: number } {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_MEMORY, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: 2 ** 30,
  });
  if (status !== 0 && status !== 1) throw new Error(String(stderr));
  return { ms: performance.now() - start, megabytes: Number(/peak (\d+)/.exec(String(stderr))![1]) / 1024 };
}

export function scaling(inputs: Workloads): Scaled[] {
  const folder = mkdtempSync(path.join(tmpdir(), 'bench-'));
  const file = path.join(folder, 'input');
  const features: [work: string, size: number, make: (size: number) => string, args: string[]][] = [
    ['`tokens`, calls of a log', 2000, (size) => inputs.log(size), [CLI, 'tokens', '--json']],
    ['`diagnose`, calls of a log', 2000, (size) => inputs.log(size), [CLI, 'diagnose', '--json']],
    ['`plan`, passages', 350, (size) => inputs.evidence(size), [CLI, 'plan', '--json']],
    [
      'The package’s `plan`, passages',
      350,
      (size) => inputs.evidence(size),
      ['--input-type=module', '-e', THROUGH_PACKAGE],
    ],
    ['`diagnose` tracing two facts, passages', 350, (size) => inputs.lostFact(size), [CLI, 'diagnose', '--json']],
    ['`plan` with compression, passages', 350, (size) => inputs.compression(size), [CLI, 'plan', '--json']],
    ['`plan` selecting tools, tools', 1000, (size) => inputs.tools(size), [CLI, 'plan', '--json']],
    ['`compare`, rows', 500, (size) => inputs.sheet(size), [CLI, 'compare', ...VERSIONS]],
  ];
  const results = features.map(([work, size, make, args]): Scaled => {
    const [small, large] = [size, 10 * size].map(
      (count) => (writeFileSync(file, make(count)), measured([...args, file])),
    );
    return { work, size, ms: [small!.ms, large!.ms], megabytes: [small!.megabytes, large!.megabytes] };
  });
  rmSync(folder, { recursive: true });
  return results;
}
