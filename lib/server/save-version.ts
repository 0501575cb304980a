// Writes a new version into the prompts folder, when the server was started to allow it.
import { mkdir, readdir, realpath, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { compareVersions, PromptLibrary } from '../assembly/prompts';
import { parseWith } from '../case/fields';
import { InputError } from '../case/input-error';
import { isPromptName } from '../comparison/next-version';
import { guarded, type Handler } from './handler';
import { VERSION_FILE } from './prompt-files';

const MAX_BYTES = 2 ** 20;
const versionSchema = z.object({ name: z.string(), version: z.string(), text: z.string() });

const writableFolder = (): string | undefined =>
  process.env.CONTEXT_INSPECTOR_WRITE_PROMPTS === '1' ? process.env.CONTEXT_INSPECTOR_PROMPTS : undefined;

async function writeVersion(root: string, { name, version, text }: z.output<typeof versionSchema>): Promise<string> {
  if (!isPromptName(name) || !/^\d{1,9}(?:\.\d{1,9}){0,3}$/.test(version)) throw new InputError('bad_prompt_name');
  new PromptLibrary([{ name, version, text }]).resolve(`${name}@${version}`);
  // Cases find a prompt in any letter case, and a Mac spells Hangul names decomposed.
  const plain = (spelling: string): string => spelling.normalize('NFC').toLowerCase();
  const existing = await readdir(root);
  const folderName =
    existing.find((each) => each === name) ?? existing.find((each) => plain(each) === plain(name)) ?? name;
  const folder = path.join(await realpath(root), folderName);
  await mkdir(folder, { recursive: true });
  if ((await realpath(folder)) !== folder) throw new InputError('bad_prompt_name');
  const exists = new InputError('version_exists', { version });
  const versions = (await readdir(folder)).flatMap((file) => VERSION_FILE.exec(file)?.[1] ?? []);
  if (versions.some((other) => compareVersions(other, version) === 0)) throw exists;
  await writeFile(path.join(folder, `v${version}.yaml`), text, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EEXIST' ? exists : error;
  });
  return `${folderName.normalize('NFC')}@${version}`;
}

export const writability: Handler = guarded(async () => Response.json({ isWritable: writableFolder() !== undefined }));

export const saveVersion: Handler = guarded(async (request) => {
  const root = writableFolder();
  if (!root) throw new InputError('prompts_read_only');
  if (!(Number(request.headers.get('content-length') ?? Infinity) <= MAX_BYTES))
    throw new InputError('too_large', { megabytes: 1 });
  const isJson = request.headers.get('content-type')?.startsWith('application/json');
  const body: unknown = isJson && (await request.json().catch(() => undefined));
  if (!body) throw new InputError('not_json_request');
  const reference = await writeVersion(root, parseWith(versionSchema, body)).catch((error: NodeJS.ErrnoException) => {
    throw error.code ? new InputError('unwritable', { cause: error.code }) : error;
  });
  return Response.json({ reference }, { status: 201 });
});
