import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** @typedef {Record<string, { version: string, license?: string, optional?: boolean, dependencies?: object }>} Packages */

/** For packages that come without their licence files, as `PACKAGE.KIND.txt`. */
const SUPPLIED = 'scripts/licences';

/** @type {(folder: string) => string[]} */
function licenceFiles(folder) {
  // Next keeps the packages that it has compiled into itself here, each with its licence.
  const compiled = `${folder}/dist/compiled`;
  const own = [folder, `${folder}/dist`]
    .flatMap((each) => (existsSync(each) ? readdirSync(each).map((file) => `${each}/${file}`) : []))
    .concat(existsSync(compiled) ? readdirSync(compiled, { recursive: true }).map((file) => `${compiled}/${file}`) : [])
    .filter((file) => /[\\/](licen[cs]e|notice)([-.][^\\/]*)?$/i.test(file));
  const supplied = readdirSync(SUPPLIED).filter((file) => folder.endsWith(`/${file.split('.')[0]}`));
  return [...own, ...supplied.map((file) => `${SUPPLIED}/${file}`)];
}

/**
 * The licence files of the packages that THIRD-PARTY-NOTICES.md lists as bundled, and of all that they depend on.
 * @type {(packages: Packages) => string}
 */
export function licenceTexts(packages) {
  const listed = readFileSync('THIRD-PARTY-NOTICES.md', 'utf8').split('## Bundled packages')[1] ?? '';
  const folders = new Set([...listed.matchAll(/^\| `(.+?)`/gm)].map(([, name]) => `node_modules/${name}`));
  // A Set's loop also visits what is added during it.
  for (const folder of folders) {
    for (const name of Object.keys(packages[folder]?.dependencies ?? {})) {
      // Its other dependencies are for Node, or have a row of their own.
      if (folder.endsWith('@huggingface/transformers') && !name.startsWith('@huggingface/')) continue;
      const nested = `${folder}/node_modules/${name}`;
      if (nested in packages || `node_modules/${name}` in packages)
        folders.add(nested in packages ? nested : `node_modules/${name}`);
    }
  }
  const entries = [...folders].sort().map((folder) => {
    const texts = new Set(licenceFiles(folder).map((file) => readFileSync(file, 'utf8')));
    const heading = `${folder.split('node_modules/').at(-1)} ${packages[folder]?.version} (${packages[folder]?.license})`;
    return [heading, ...texts].join('\n\n');
  });
  return entries.join(`\n${'-'.repeat(80)}\n`);
}
