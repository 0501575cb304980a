// Installs and builds whatever is missing or out of date. Plain JavaScript, because it runs before anything is
// installed. It writes only to standard error, so that a command's output stays clean.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { licenceTexts } from './licences.mjs';

const INSTALLED = 'node_modules/.package-lock.json';
const CLI_SOURCES = ['lib', 'messages', 'package.json', 'scripts/build.mjs', INSTALLED];
const WEB_SOURCES = [...CLI_SOURCES, 'app', 'components', 'public', 'prompts', 'proxy.ts', 'next.config.ts'];
const LICENCE_SOURCES = ['THIRD-PARTY-NOTICES.md', 'scripts/licences', 'scripts/licences.mjs', INSTALLED];
/** Next also copies .env files, and whatever in the checkout has a name that the server might read. */
const SERVER_ENTRIES = ['server.js', 'package.json', '.next', 'node_modules'];
const NEVER_LOADED = [
  // Tokenizers run in the browser alone, with the WASM of public/tokenizer.
  /\/node_modules\/(?:@huggingface|onnxruntime-common)$/,
  /\/web_bg\.[^/]+\.wasm$/,
  // For Google's fonts.
  /\/(?:capsize-font-metrics\.json|font-utils\.js)$/,
  /\.(?:nft\.json|js\.map)$/,
];

/** @type {(entry: string) => number} */
function changedAt(entry) {
  const stats = statSync(entry, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  const sources = readdirSync(entry).filter((name) => !name.endsWith('.test.ts') && name !== 'testing');
  return Math.max(stats.mtimeMs, ...sources.map((name) => changedAt(path.join(entry, name))));
}

/** @type {(product: string, sources: string[]) => boolean} */
const isStale = (product, sources) => sources.some((source) => changedAt(source) > changedAt(product));

/** @type {(command: string) => void} */
function run(command) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' };
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2], env });
  if (status !== 0) process.exit(status ?? 1);
}

/** @type {(lockFile: string) => import('./licences.mjs').Packages} */
const packagesIn = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

/** @returns {void} */
function install() {
  const installed = existsSync(INSTALLED) ? packagesIn(INSTALLED) : {};
  const wanted = Object.entries(packagesIn('package-lock.json'));
  if (wanted.every(([name, { version, optional }]) => !name || optional || installed[name]?.version === version))
    return;
  // No dependency needs its install script, and one of them would reach outside npm.
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run');
}

/** @type {(entry: string, outdir: string, firstLine?: string) => Promise<void>} */
async function bundle(entry, outdir, firstLine = '') {
  const { build } = await import('esbuild');
  rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints: [entry],
    outdir,
    outExtension: { '.js': '.mjs' },
    // transformers.js gets a file of its own, which is read only for a model that needs it.
    splitting: true,
    alias: {
      // Its build for Node needs native packages.
      '@huggingface/transformers': './node_modules/@huggingface/transformers/dist/transformers.web.js',
      'onnxruntime-web/webgpu': './scripts/no-onnx.mjs',
      'onnxruntime-common': './scripts/no-onnx.mjs',
    },
    bundle: true,
    minify: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    mainFields: ['module', 'main'],
    // Bundled CommonJS packages still call `require` for Node's own modules.
    banner: {
      js: `${firstLine}import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);`,
    },
  });
}

/** @returns {Promise<void>} */
async function buildCli() {
  if (isStale('dist/cli/main.mjs', CLI_SOURCES)) await bundle('lib/cli/main.ts', 'dist/cli', '#!/usr/bin/env node\n');
}

/** @returns {Promise<void>} */
async function buildExport() {
  if (!isStale('dist/engine/index.d.mts', CLI_SOURCES)) return;
  await bundle('lib/package/index.ts', 'dist/engine');
  const { generateDtsBundle } = await import('dts-bundle-generator');
  const entry = { filePath: 'lib/package/index.ts', output: { noBanner: true, exportReferencedTypes: false } };
  const types = generateDtsBundle([entry], { preferredConfigPath: 'lib/package/tsconfig.json' }).join('');
  // The bundler cannot bring in a JSON file, and would leave its name undefined.
  writeFileSync('dist/engine/index.d.mts', types.replace(/keyof \(typeof catalogue\)\["errors"\]/, 'string'));
}

/**
 * What runs a model in the browser, which is fetched only by those who ask for one.
 * @returns {void}
 */
function copyRuntime() {
  if (!isStale('public/runtime/onnx.wasm.gzip', [INSTALLED])) return;
  const onnx = 'node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.asyncify';
  cpSync('node_modules/@huggingface/transformers/dist/transformers.min.js', 'public/runtime/transformers.js');
  cpSync(`${onnx}.mjs`, 'public/runtime/onnx.mjs');
  writeFileSync('public/runtime/onnx.wasm.gzip', gzipSync(readFileSync(`${onnx}.wasm`)));
}

/** @type {(from: string, to: string) => void} */
function copyToWeb(from, to) {
  cpSync(from, path.join('dist/web', to), {
    recursive: true,
    dereference: true,
    filter: (file) => !NEVER_LOADED.some((pattern) => pattern.test(file.replaceAll(path.sep, '/'))),
  });
}

/** @returns {void} */
function buildWeb() {
  if (!isStale('dist/web/built', WEB_SOURCES)) return;
  run('node node_modules/next/dist/bin/next build');
  rmSync('dist/web', { recursive: true, force: true });
  for (const entry of SERVER_ENTRIES) copyToWeb(path.join('.next/standalone', entry), entry);
  for (const folder of ['.next/static', 'public', 'prompts']) copyToWeb(folder, folder);
  writeFileSync('dist/web/built', '');
}

/** @type {(goal: string | undefined) => Promise<void>} */
export async function prepare(goal) {
  process.chdir(path.resolve(import.meta.dirname, '..'));
  install();
  copyRuntime();
  if (goal !== 'install') await buildCli();
  if (goal !== 'app') return;
  await buildExport();
  buildWeb();
  if (isStale('dist/LICENSES.txt', LICENCE_SOURCES))
    writeFileSync('dist/LICENSES.txt', licenceTexts(packagesIn('package-lock.json')));
}
