import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, isIP } from 'node:net';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../case/input-error';
import { readConfig } from '../server/config';
import { isLoopback } from '../server/loopback';
import { readPromptFiles } from '../server/prompt-files';
import { english as t } from '../wording/catalogue';
import { PACKAGE_ROOT, promptsFolder } from './installation';
import { inUrl, isAnyAddress, joinText } from './join-link';
import { EXIT, printText, type ExitCode } from './output';

export interface ServeOptions {
  port: number;
  host?: string;
  workshop?: boolean;
  prompts?: string;
  writePrompts?: boolean;
  models?: string;
}

export async function serveCommand({
  port,
  workshop,
  host = workshop ? '0.0.0.0' : '127.0.0.1',
  prompts,
  writePrompts,
  models = process.env.CONTEXT_INSPECTOR_MODELS,
}: ServeOptions): Promise<ExitCode> {
  const { env } = process;
  const { endpoints, accessToken, hosts } = readConfig(env);
  const folder = promptsFolder(prompts);
  const files = await readPromptFiles(folder);
  // The next install would wipe what was saved there.
  if (writePrompts && folder.includes(`${path.sep}node_modules${path.sep}`)) throw new InputError('writes_to_package');
  await checkPortIsFree(port, host);

  // Other host names mean a proxy in front, which opens the app to the network just as another address does.
  const isShared = workshop || !isLoopback(host) || hosts.length > 0;
  const madeToken = isShared && !accessToken ? randomBytes(18).toString('base64url') : undefined;
  if (madeToken) env.CONTEXT_INSPECTOR_TOKEN = madeToken;
  if (!isIP(host)) env.CONTEXT_INSPECTOR_HOSTS = `${env.CONTEXT_INSPECTOR_HOSTS ?? ''},${host}`;
  Object.assign(env, {
    PORT: String(port),
    HOSTNAME: host,
    CONTEXT_INSPECTOR_PROMPTS: folder,
    CONTEXT_INSPECTOR_WRITE_PROMPTS: writePrompts ? '1' : '',
    // The web server changes its working folder.
    CONTEXT_INSPECTOR_MODELS: models ? path.resolve(models) : '',
    NEXT_TELEMETRY_DISABLED: '1',
  });

  const shownHost = isAnyAddress(host) ? 'localhost' : inUrl(host);
  await printText(
    [
      t('cli.serving', { url: `http://${shownHost}:${port}` }),
      t('cli.servingPrompts', { count: files.length, folder }),
      ...endpoints.map(({ name, baseUrl }) => t('cli.servingEndpoint', { name, url: baseUrl })),
      ...(madeToken ? [t('cli.madeToken', { token: madeToken })] : []),
    ].join('\n'),
    workshop ? joinText({ host, port, hosts, token: (accessToken ?? madeToken)! }) : '',
  );
  await import(pathToFileURL(path.join(PACKAGE_ROOT, 'dist/web/server.js')).href);
  return EXIT.fine;
}

/** Next would answer a taken port with a stack trace. */
async function checkPortIsFree(port: number, host: string): Promise<void> {
  const probe = createServer().listen(port, host);
  await once(probe, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError('cannot_listen', { host, port: String(port), cause: error.code ?? error.message });
  });
  await once(probe.close(), 'close');
}
