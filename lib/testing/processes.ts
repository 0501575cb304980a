// Starts the built product, and other servers, as processes of their own. The benchmarks use this too.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

type Settings = Record<string, string | undefined>;

export interface Server {
  stop(): Promise<void>;
  log(): string;
}

export const CLI = path.resolve('dist/cli/main.mjs');

/** Port 0 never has a server, so a test that names no endpoint cannot reach one that it did not start. */
export function isolated(env: Settings): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([key]) => !/^(VLLM_|HF_|CONTEXT_INSPECTOR_|PORT$|NODE_ENV$)/.test(key),
  );
  return {
    ...Object.fromEntries(inherited),
    VLLM_BASE_URL: 'http://127.0.0.1:0/v1',
    HF_ENDPOINT: 'http://127.0.0.1:0',
    CONTEXT_INSPECTOR_CACHE: path.resolve('.cache/no-models'),
    ...env,
  } as Settings as NodeJS.ProcessEnv;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Runs the built command line to its end. */
export async function cli(
  args: string[],
  { input = '', env = {}, cwd }: { input?: string; env?: Settings; cwd?: string } = {},
) {
  const child = spawn(process.execPath, [CLI, ...args], { env: isolated(env), cwd });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return {
    code,
    stdout,
    stderr,
    json: () => JSON.parse(stdout),
    lines: () =>
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

function killGroup(child: ChildProcess): void {
  try {
    process.kill(-child.pid!, 'SIGKILL');
  } catch {
    // It has already gone.
  }
}

/** Starts a server in a process group of its own, and waits until `healthUrl` answers. */
export async function startServer(
  command: string,
  args: string[],
  {
    healthUrl,
    env = {},
    cwd,
    timeoutMs = 60_000,
  }: { healthUrl: string; env?: Settings; cwd?: string; timeoutMs?: number },
): Promise<Server> {
  const child = spawn(command, args, { env: isolated(env), cwd, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let log = '';
  let hasExited = false;
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  const exited = new Promise((resolve) => child.on('exit', resolve).on('error', resolve)).then(
    () => (hasExited = true),
  );
  const kill = () => killGroup(child);
  process.on('exit', kill);
  const stop = async () => {
    kill();
    process.off('exit', kill);
    await exited;
  };
  const deadline = Date.now() + timeoutMs;
  while (
    !(await fetch(healthUrl).then(
      ({ ok }) => ok,
      () => false,
    ))
  ) {
    if (hasExited || Date.now() > deadline) {
      await stop();
      throw new Error(`${command} did not start:\n${log.slice(-4000)}`);
    }
    await sleep(100);
  }
  return { stop, log: () => log };
}

/** The built app, as `serve` starts it. */
export async function startApp(
  env: Settings = {},
  args: string[] = [],
): Promise<Server & { url: string; port: number }> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const server = await startServer(process.execPath, [CLI, 'serve', ...args], {
    healthUrl: `${url}/api/health`,
    env: { PORT: String(port), ...env },
  });
  return { ...server, url, port };
}
