import { writeFile } from 'node:fs/promises';
import { InvalidArgumentError, type Command } from 'commander';
import type { Engine } from '../assembly/engine';
import { flag } from '../case/fields';
import { InputError, placing } from '../case/input-error';
import type { GoldenSet } from '../comparison/golden-set';
import { pairOf, SIDES, type Side } from '../comparison/sides';
import type { Rates } from '../comparison/usage';
import type { Variant } from '../comparison/variant';
import { FactFinder } from '../diagnosis/facts';
import { Evaluation } from '../inference/evaluation';
import { MAIN_ENDPOINT, readConfig, requireEndpoint } from '../server/config';
import { sendUpstream } from '../server/upstream';
import { english as t } from '../wording/catalogue';
import { reportOf } from '../wording/evaluation-report';
import { REPORT_FORMATS, reportText, type ReportFormat } from '../wording/report-files';
import { rates, whole } from './arguments';
import { readSet, type SetOptions } from './compare-input';
import { printComparison } from './compare-output';
import { engineFor, loadModel } from './input';
import { EXIT, type ExitCode } from './output';

type SideOptions = {
  [Name in 'model' | 'window' | 'thinking' | 'endpoint' as `${Side}${Capitalize<Name>}`]?: Variant[Name];
};

interface CompareOptions extends SetOptions, SideOptions {
  run?: boolean;
  endpoint: string;
  servedAs?: string;
  repeats: number;
  concurrency: number;
  rates?: Rates;
  report?: string[];
}

const formatOf = (file: string): ReportFormat | undefined =>
  REPORT_FORMATS.find((format) => file.toLowerCase().endsWith(`.${format}`));

function variantOf(side: Side, options: CompareOptions): Variant {
  return {
    version: options[side],
    model: options[`${side}Model`],
    window: options[`${side}Window`],
    thinking: options[`${side}Thinking`],
    endpoint: options[`${side}Endpoint`],
  };
}

/** All are planned before any is run, so that a mistake in the last file costs no calls. */
async function planned(set: GoldenSet, options: CompareOptions, engine: Engine): Promise<Evaluation> {
  const own = pairOf((side) => variantOf(side, options));
  for (const side of SIDES) {
    const { version, model } = own[side];
    if (model !== undefined) await loadModel(model, engine, { file: `--${side}-model` });
    if (version !== undefined)
      placing(
        (place) => (place.file ? place : { file: `--${side}` }),
        () => engine.prompts.resolve(version),
      );
  }
  const variants = pairOf((side) => ({ ...own[side], endpoint: own[side].endpoint ?? options.endpoint }));
  const evaluation = new Evaluation(set, variants, new Map(), engine, new FactFinder());
  const differs = SIDES.some((side) => Object.values(own[side]).some((value) => value !== undefined));
  const [first, second] = set.rows;
  const isPair = set.rows.length === 2 && 'subject' in first! && 'subject' in second!;
  if (!differs && !isPair) throw new InputError('nothing_to_compare');
  for (const row of differs ? set.rows : [first!])
    await engine.models.whenReady(() =>
      placing(
        (place) => (place.file ? place : { ...place, file: row.source, line: row.line }),
        () => evaluation.add(row, !differs && second && 'subject' in second ? second.subject : undefined),
      ),
    );
  return evaluation;
}

/** Ctrl-C keeps what has been answered. */
async function runAll(evaluation: Evaluation, options: CompareOptions): Promise<void> {
  const config = readConfig(process.env);
  for (const side of SIDES) requireEndpoint(config, evaluation.variants[side].endpoint);
  const stop = new AbortController();
  const { signal } = stop;
  process.once('SIGINT', () => stop.abort());
  const calls = evaluation.openCalls(options.repeats);
  const showProgress = (text: string): void => void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`));
  await evaluation.run(calls, {
    signal,
    concurrency: options.concurrency,
    nowMs: Date.now,
    servedName: () => options.servedAs,
    onAnswer: () => showProgress(t('golden.progress', { done: evaluation.answers.size, total: calls.length })),
    optionsFor: (name) => ({
      signal,
      nowMs: () => performance.now(),
      send: (path, body) => sendUpstream(requireEndpoint(config, name), path, body, { signal, idleMs: config.idleMs }),
    }),
  });
  showProgress('');
}

export async function compareCommand(files: string[], options: CompareOptions): Promise<ExitCode> {
  const engine = await engineFor(options);
  const evaluation = await planned(await readSet(files, options, engine), options, engine);
  if (options.run) await runAll(evaluation, options);

  const { repeats } = options;
  const date = new Date().toISOString().slice(0, 10);
  const about = {
    title: t('golden.reportTitle'),
    date,
    language: 'en',
    marks: {},
    unplanned: [],
    rates: options.rates,
    repeats,
  };
  const report = reportOf(evaluation, about);
  await printComparison(evaluation, report, options);
  for (const file of options.report ?? [])
    await writeFile(file, reportText(t, report, formatOf(file)!)).catch((error: NodeJS.ErrnoException) => {
      throw new InputError('unwritable', { cause: error.code ?? error.message }, { file });
    });
  const isUnfinished = options.run && evaluation.openCalls(repeats).length > 0;
  return report.totals.regressions > 0 || isUnfinished ? EXIT.checkFailed : EXIT.fine;
}

function onOrOff(text: string): boolean {
  const { data } = flag.safeParse(text);
  if (data === undefined) throw new InvalidArgumentError(t('errors.not_one_of', { choices: 'on, off' }));
  return data;
}

function variable(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError(t('cli.needsVariable'));
  return { ...earlier, [name.trim().normalize('NFC')]: value! };
}

function reportFile(file: string, earlier: string[] = []): string[] {
  if (!formatOf(file)) throw new InvalidArgumentError(t('cli.needsReport'));
  return [...earlier, file];
}

export function withCompareOptions(command: Command): Command {
  for (const side of SIDES)
    command
      .option(`--${side} <prompt>`, t(`cli.options.${side}`))
      .option(`--${side}-model <name>`, t('cli.options.ofSide', { side: side.toUpperCase(), what: 'model' }))
      .option(`--${side}-window <tokens>`, t('cli.options.ofSide', { side: side.toUpperCase(), what: 'window' }), whole)
      .option(
        `--${side}-thinking <on|off>`,
        t('cli.options.ofSide', { side: side.toUpperCase(), what: 'thinking' }),
        onOrOff,
      )
      .option(`--${side}-endpoint <name>`, t('cli.options.ofSide', { side: side.toUpperCase(), what: 'endpoint' }));
  return command
    .option('--var <name=value>', t('cli.options.variable'), variable)
    .option('--documents <file...>', t('cli.options.documents'))
    .option('--top <number>', t('cli.options.top'), whole)
    .option('--run', t('cli.options.runBoth'))
    .option('--endpoint <name>', t('cli.options.endpoint'), MAIN_ENDPOINT)
    .option('--served-as <name>', t('cli.options.servedAs'))
    .option('--repeats <number>', t('cli.options.repeats'), whole, 1)
    .option('--concurrency <number>', t('cli.options.concurrency'), whole, 2)
    .option('--rates <input,cached,output>', t('cli.options.rates'), rates)
    .option('--report <file>', t('cli.options.report'), reportFile);
}
