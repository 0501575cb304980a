// Starts the tests that need something from outside the repository: the shared data, or real model servers.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';

function vitest(project: string, filter: string | undefined, settings: Record<string, string | undefined>): void {
  const args = [
    'node_modules/vitest/vitest.mjs',
    'run',
    '--project',
    project,
    '--reporter',
    'verbose',
    ...(filter ? [filter] : []),
  ];
  process.exitCode =
    spawnSync(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ...settings } }).status ?? 1;
}

const program = new Command();

function sharedFolder(folder: string): string {
  const found = path.resolve(process.env.INIT_CWD ?? '.', folder);
  return existsSync(path.join(found, 'data')) ? found : program.error(`${found} has no data folder.`);
}

program
  .command('shared')
  .argument('<folder>', 'the folder that holds data/', sharedFolder)
  .action((folder: string) => vitest('shared', undefined, { SHARED_DIR: folder }));

program
  .command('live')
  .argument('[url]', 'the base URL of a server that is already running; none is started then')
  .option('--shared <folder>', 'also send the conformance requests of this folder', sharedFolder)
  .option('--only <file>', 'render, scripted, generation, helpers or diagnosis')
  .option('--record', 'write the replies to lib/testing/fixtures')
  .action((url: string | undefined, { shared, only, record }: { shared?: string; only?: string; record?: boolean }) =>
    vitest('live', only, {
      LIVE_URL: url?.replace(/\/+$/, ''),
      SHARED_DIR: shared,
      LIVE_RECORD: record ? '1' : undefined,
    }),
  );

program.parse();
