import { tokenizerFor } from '../assembly/counter';
import type { Engine } from '../assembly/engine';
import { isImported, type AssembledCase } from '../case/case';
import { InputError, placing } from '../case/input-error';
import { compareUnder, type Compared } from '../comparison/compare';
import { pairedResult } from '../comparison/statistics';
import { FactFinder } from '../diagnosis/facts';
import { Run, type RunResult } from '../inference/run';
import { verdictOnFacts, type Verdict } from '../inference/trial';
import { readConfig, requireEndpoint } from '../server/config';
import { sendUpstream } from '../server/upstream';
import { english as t } from '../wording/catalogue';
import { comparisonSentences, pairedSentences } from '../wording/comparison';
import { causeText, planWithSentences } from '../wording/sentences';
import { engineFor, mapCases, type InputOptions } from './input';
import { EXIT, printLine, printText, type ExitCode } from './output';
import { runAsJson } from './run';

const SIDES = ['a', 'b'] as const;
type Side = (typeof SIDES)[number];
const SHOWN = { digestChars: 12, answerChars: 160 };

interface CompareOptions extends InputOptions, Record<Side, string> {
  run?: boolean;
  endpoint: string;
}

interface Row extends Compared {
  subject: AssembledCase;
  file: string;
  line?: number;
  runs?: Record<Side, { result: RunResult; verdict: Verdict }>;
}

const isRegression = ({ comparison, runs }: Row): boolean =>
  comparison.regression || (runs?.a.verdict === 'passed' && runs.b.verdict === 'failed');

export async function compareCommand(files: string[], options: CompareOptions): Promise<ExitCode> {
  const engine = await engineFor(options);
  const finder = new FactFinder();
  const versions = SIDES.map((side) =>
    placing(
      (place) => (place.file ? place : { file: `--${side}` }),
      () => engine.prompts.resolve(options[side]),
    ),
  );
  // All are planned before any is run, so that a mistake in the last file costs no calls.
  const rows: Row[] = [];
  for (const file of files)
    await mapCases(file, options, engine, (subject, line) => {
      if (isImported(subject)) throw new InputError('compare_needs_case');
      rows.push({ file, line, subject, ...compareUnder(subject, options, engine, finder) });
    });
  if (options.run) await runAll(rows, options, engine, finder);

  const failures = rows.filter((row) => options.run && (!row.runs || SIDES.some((side) => hasFailedCall(row, side))));
  // With no expected fact, nothing says that an answer is right.
  const judged = rows.filter((row) => row.runs && !failures.includes(row) && row.subject.expect?.facts?.length);
  const pairs = judged.map(({ runs }) => ({ a: runs!.a.verdict === 'passed', b: runs!.b.verdict === 'passed' }));
  const answers = options.run ? pairedResult(pairs) : undefined;
  const regressions = rows.filter(isRegression).length;
  if (options.json) await printLine(JSON.stringify({ cases: rows.map(asJson), regressions, answers }, null, 2));
  else
    await printText(
      versions
        .map(
          ({ reference, digest = '' }, index) =>
            `${'AB'[index]}: ${reference ?? ''} ${digest.slice(0, SHOWN.digestChars)}`,
        )
        .join('\n'),
      [
        t('compare.total', { count: rows.length, regressions, failures: failures.length }),
        ...(answers ? pairedSentences(t, answers) : []),
      ].join('\n'),
      rows
        .toSorted((first, second) => Number(isRegression(second)) - Number(isRegression(first)))
        .map(asText)
        .join('\n\n'),
    );
  return regressions + failures.length > 0 ? EXIT.checkFailed : EXIT.fine;
}

/** A plan that is not ready makes no call, and is the version's fault. */
const hasFailedCall = (row: Row, side: Side): boolean =>
  row.runs![side].verdict === 'error' && row[side].plan.status === 'ready';

/** Both sides of a case at once, so that they meet the same load. Ctrl-C keeps what has been answered. */
async function runAll(rows: Row[], options: CompareOptions, engine: Engine, finder: FactFinder): Promise<void> {
  const config = readConfig(process.env);
  const endpoint = requireEndpoint(config, options.endpoint);
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  for (const row of rows) {
    const run = async ({ plan, prompt }: Compared[Side]): Promise<{ result: RunResult; verdict: Verdict }> => {
      const result = await new Run(plan, prompt, {
        tokenizer: tokenizerFor(plan.model, engine),
        send: (path, body, signal) => sendUpstream(endpoint, path, body, { signal, idleMs: config.idleMs }),
        signal: stop.signal,
        nowMs: () => performance.now(),
      }).finish();
      return { result, verdict: verdictOnFacts(result, row.subject, finder) };
    };
    if (stop.signal.aborted) return;
    const [a, b] = await Promise.all([run(row.a), run(row.b)]);
    row.runs = { a, b };
  }
}

function asJson(row: Row): object {
  const { file, line, a, b, comparison, runs } = row;
  const ran = (side: Side): object => ({
    verdict: runs![side].verdict,
    ...runAsJson(runs![side].result, row[side].plan),
  });
  return {
    file,
    line,
    summary: comparisonSentences(t, row),
    ...comparison,
    regression: isRegression(row),
    a: planWithSentences(t, a.plan),
    b: planWithSentences(t, b.plan),
    runs: runs && { a: ran('a'), b: ran('b') },
  };
}

function asText(row: Row): string {
  const { file, line, subject, runs } = row;
  const heading = [
    isRegression(row) && t('compare.regression'),
    file,
    line && t('place.line', { line }),
    subject.title,
  ];
  const answers = SIDES.flatMap((side) => {
    if (!runs) return [];
    const { result, verdict } = runs[side];
    const said = result.error ? causeText(t, result.error) : result.answer.text.replace(/\s+/g, ' ').trim();
    const shown = said.length > SHOWN.answerChars ? `${said.slice(0, SHOWN.answerChars).toWellFormed()}…` : said;
    return `${side.toUpperCase()} · ${t(`proof.verdicts.${verdict}`)} · ${shown}`;
  });
  return [heading.filter(Boolean).join(' · '), ...comparisonSentences(t, row), ...answers].join('\n  ');
}
