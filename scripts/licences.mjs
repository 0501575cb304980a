import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** @typedef {Record<string, { version: string, license?: string, optional?: boolean, dependencies?: object }>} Packages */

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
      // Of transformers.js, only the tokenizers are bundled.
      if (folder.endsWith('@huggingface/transformers') && !name.startsWith('@huggingface/')) continue;
      const nested = `${folder}/node_modules/${name}`;
      if (nested in packages || `node_modules/${name}` in packages)
        folders.add(nested in packages ? nested : `node_modules/${name}`);
    }
  }
  const entries = [...folders].sort().map((folder) => {
    const inDist = existsSync(`${folder}/dist`) ? readdirSync(`${folder}/dist`).map((file) => `dist/${file}`) : [];
    const files = [...readdirSync(folder), ...inDist].filter((file) =>
      /^(dist\/)?(licen[cs]e|notice)([-.].*)?$/i.test(file),
    );
    const heading = `${folder.split('node_modules/').at(-1)} ${packages[folder]?.version} (${packages[folder]?.license})`;
    return [heading, ...files.map((file) => readFileSync(`${folder}/${file}`, 'utf8'))].join('\n\n');
  });
  return entries.join(`\n${'-'.repeat(80)}\n`);
}
