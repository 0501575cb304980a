import { readdir } from 'node:fs/promises';
import path from 'node:path';
import {
  failed,
  GOVERNANCE_FILE,
  lintPrompt,
  lintRelease,
  readGovernance,
  type Governance,
  type Lint,
} from '../comparison/lint';
import { RELEASE_FILE } from '../comparison/release';
import { InputError } from '../case/input-error';
import { readText, VERSION_FILE } from '../server/prompt-files';
import { english as t } from '../wording/catalogue';
import { causeText, noticeText } from '../wording/sentences';
import { installedEngine, promptsFolder } from './installation';
import { EXIT, printLine, printText, type ExitCode } from './output';

export async function lintCommand(
  dir: string | undefined,
  options: { prompts?: string; json?: boolean },
): Promise<ExitCode> {
  const folder = promptsFolder(dir ?? options.prompts);
  const engine = await installedEngine(folder);
  const problems: { file: string; line: number; message: string }[] = [];
  const check = async (file: string, lints: (text: string) => Lint[]): Promise<void> => {
    const found = await readText(path.join(folder, file))
      .then((text) => (text === undefined ? [] : lints(text)))
      .catch((error: unknown) => [failed(error)]);
    for (const lint of found) {
      const message = lint.notice ? noticeText(t, lint.notice) : causeText(t, lint.problem);
      problems.push({ file: path.relative('', path.join(folder, file)), line: lint.place.line ?? 1, message });
    }
  };

  let governance: Governance = {};
  const names = (await readdir(folder)).sort();
  // Under a name that was passed over, its rules would all seem to be met.
  const governanceFile = names.includes(GOVERNANCE_FILE)
    ? GOVERNANCE_FILE
    : names.find((name) => /^governance\.ya?ml(?:\.txt)?$/i.test(name));
  if (governanceFile) await check(governanceFile, (text) => ((governance = readGovernance(text)), []));
  let count = 0;
  for (const name of names) {
    const prompt = name.normalize('NFC');
    for (const file of (await readdir(path.join(folder, name)).catch(() => [])).sort()) {
      const version = VERSION_FILE.exec(file)?.[1];
      if (version) count++;
      if (version || /\.ya?ml(?:\.txt)?$/i.test(file))
        await check(path.join(name, file), (text) => {
          if (version) return lintPrompt({ name: prompt, version, text }, governance, engine);
          return file === RELEASE_FILE
            ? lintRelease(prompt, text, engine)
            : [failed(new InputError('stray_prompt_file'))];
        });
    }
  }
  // A mistyped folder must not pass in CI.
  if (count === 0 && problems.length === 0) throw new InputError('no_prompts', { folder });
  if (options.json) await printLine(JSON.stringify({ problems }, null, 2));
  else
    await printText(
      problems.map(({ file, line, message }) => `${file}:${line}: ${message}`).join('\n'),
      t('cli.linted', { count, problems: problems.length }),
    );
  return problems.length > 0 ? EXIT.checkFailed : EXIT.fine;
}
