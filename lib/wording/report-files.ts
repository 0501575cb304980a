// The report as a file. Every text in it may be a user's or a model's, and stays text.
import Papa from 'papaparse';
import { costOf } from '../comparison/cost';
import { answersOf, passesOf, standingOf, worstFirst, type Result } from '../comparison/scoreboard';
import { pairOf, SIDES, type Pair, type Side } from '../comparison/sides';
import type { Variant } from '../comparison/variant';
import type { LayerDiff } from '../comparison/word-diff';
import type { Translate } from './catalogue';
import {
  cellText,
  changesRules,
  noteSentences,
  sideText,
  standingText,
  summarySentences,
  taskTable,
  totalsTable,
  type Board,
  type Table,
} from './report';
import { problemText } from './sentences';

export const REPORT_FORMATS = ['html', 'md', 'csv'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface Report extends Board {
  title: string;
  date: string;
  language: string;
  variants: Pair<Variant>;
  diffs: LayerDiff[];
  answerTexts(result: Result, side: Side): string[];
}

/** GitHub takes 65,536 characters in a comment. */
const MARKDOWN = { rows: 100, cellChars: 240 };

const sideLines = (t: Translate, { results, variants }: Report): string[] =>
  SIDES.map((side) => `${t(`compare.sides.${side}`)}: ${sideText(t, results, side, variants[side])}`);

/** Changed rules get a notice of their own. */
const findings = (t: Translate, report: Report): string[] =>
  summarySentences(t, report).filter((sentence) => sentence !== t('compare.rulesChanged'));

const caseName = ({ name, question }: Result): string =>
  name && name !== question ? `${name} · ${question}` : question;

function matrixOf(t: Translate, results: Result[], { marks }: Report): Table {
  const columns = ['standing', 'case', 'a', 'b', 'tokens', 'notes', 'mark'] as const;
  return {
    title: t('golden.cases'),
    head: columns.map((column) => t(`golden.columns.${column}`)),
    rows: results.map((result) => [
      standingText(t, result),
      caseName(result),
      ...SIDES.map((side) => cellText(t, result, side)),
      t('golden.delta', { delta: result.comparison.token_delta }),
      [...noteSentences(t, result), ...(result.isRanked ? [t('golden.isRanked')] : [])].join(' '),
      marks[result.markKey] ? t(`golden.marks.${marks[result.markKey]!}`) : '',
    ]),
  };
}

function tablesOf(t: Translate, report: Report): Table[] {
  const rows = report.unplanned.map(({ name, problem }) => [name, problemText(t, problem)]);
  const unplanned = {
    title: t('golden.unplannedTitle'),
    head: [t('golden.columns.case'), t('golden.columns.notes')],
    rows,
  };
  return [totalsTable(t, report), taskTable(t, report) ?? [], rows.length > 0 ? unplanned : []].flat();
}

const escapedHtml = (text: string): string => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const element = (name: string, text: string): string => `<${name}>${escapedHtml(text)}</${name}>`;

const STYLE = `:root{color-scheme:light dark;--line:light-dark(#e2e5eb,#2b3241);--muted:light-dark(#596274,#a0a9bb);--bad:light-dark(#b0300f,#ff9c85);--good:light-dark(#0a6f4f,#62d6a8);--warn:light-dark(#80520a,#f2c265)}
body{font:14px/1.5 system-ui,sans-serif;font-variant-numeric:tabular-nums;max-width:1100px;margin:32px auto;padding:0 20px;word-break:keep-all;overflow-wrap:break-word}
h1{font-size:22px;margin:0}h2{font-size:16px;margin:28px 0 8px}h3{font-size:14px;margin:12px 0 2px}header p,footer,th{color:var(--muted)}header p{margin:2px 0}footer{margin-top:28px;font-size:12px}
table{border-collapse:collapse}th,td{text-align:left;vertical-align:top;padding:5px 18px 5px 0;border-bottom:1px solid var(--line)}th{font-weight:500}table:not(.cases) td:not(:first-child,:last-child){white-space:nowrap}.unchanged td:first-child{color:var(--muted)}.cases{width:100%}.cases td:is(:nth-child(1),:nth-child(3),:nth-child(4),:nth-child(7)){white-space:nowrap}.cases td:is(:nth-child(2),:nth-child(6)),p{overflow-wrap:anywhere}
.regression td:first-child,del{color:var(--bad)}.improvement td:first-child,ins{color:var(--good)}.error td:first-child{color:var(--warn)}.cases td:first-child{font-weight:600}
aside{margin-top:16px;padding:8px 12px;border:1px solid;border-radius:8px;color:var(--warn)}blockquote,.diff{white-space:pre-wrap;margin:4px 0}blockquote{border-left:3px solid var(--line);padding-left:8px}summary{cursor:pointer;color:var(--muted)}`;

function htmlReport(t: Translate, report: Report): string {
  const results = worstFirst(report.results);
  const cells = (name: string, texts: string[]): string => texts.map((text) => element(name, text)).join('');
  const table = ({ title, head }: Table, body: string[], kind = ''): string =>
    `${element('h2', title)}<table class="${kind}"><thead><tr>${cells('th', head)}</tr></thead><tbody>\n${body.join('\n')}</tbody></table>`;
  const answers = (result: Result): string => {
    const quotes = SIDES.flatMap((side) =>
      report.answerTexts(result, side).map((text) => element('blockquote', `${t(`compare.sides.${side}`)}: ${text}`)),
    );
    return quotes.length > 0 ? `<details>${element('summary', t('compare.answers'))}${quotes.join('')}</details>` : '';
  };
  const matrix = matrixOf(t, results, report);
  const caseRows = matrix.rows.map(([standing, name, ...rest], index) => {
    const result = results[index]!;
    return `<tr class="${standingOf(result)}">${element('td', standing!)}<td>${escapedHtml(name!)}${answers(result)}</td>${cells('td', rest)}</tr>`;
  });
  const diffs = report.diffs.map(({ layer, parts }) => {
    const words = parts.map(({ value, added, removed }) => element(added ? 'ins' : removed ? 'del' : 'span', value));
    return `${element('h3', t(`parts.${layer}`))}<p class="diff">${words.join('')}</p>`;
  });
  return [
    `<!doctype html><html lang="${report.language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">`,
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `${element('title', report.title)}<style>${STYLE}</style>`,
    `<header>${element('h1', report.title)}${cells('p', [report.date, ...sideLines(t, report)])}</header><main>`,
    changesRules(results) ? element('aside', t('golden.compliance')) : '',
    `<ul>${cells('li', findings(t, report))}</ul>`,
    ...tablesOf(t, report).map((each) =>
      table(
        each,
        each.rows.map((row) => `<tr>${cells('td', row)}</tr>`),
      ),
    ),
    diffs.length > 0 ? element('h2', t('compare.words')) + diffs.join('') : '',
    table(matrix, caseRows, 'cases'),
    `</main>${element('footer', t('golden.method'))}</html>\n`,
  ].join('\n');
}

/** A word joiner keeps a code host from making a mention, an issue link or a web link of what is left. */
const escapedMarkdown = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~&$]/g, '\\$&')
    .replace(/@(?=[a-z_])|@(?=\S*[a-z])|#(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, '$&\u2060');

function markdownReport(t: Translate, report: Report): string {
  const notable = worstFirst(report.results).filter(
    (result) => standingOf(result) !== 'unchanged' || report.marks[result.markKey],
  );
  const shown = notable.slice(0, MARKDOWN.rows);
  const clipped = (text: string): string =>
    text.length > MARKDOWN.cellChars ? `${text.slice(0, MARKDOWN.cellChars).toWellFormed()}…` : text;
  const line = (cells: string[]): string => `| ${cells.map((cell) => escapedMarkdown(clipped(cell))).join(' | ')} |`;
  const table = ({ title, head, rows }: Table): string =>
    [`### ${title}\n`, line(head), line(head.map(() => '---')), ...rows.map(line)].join('\n');
  const list = (lines: string[]): string => lines.map((text) => `- ${escapedMarkdown(text)}`).join('\n');
  const unlisted = report.results.length - shown.length;
  const paragraphs = [
    `## ${escapedMarkdown(report.title)}`,
    changesRules(report.results) && `> **${t('golden.compliance')}**`,
    list([...sideLines(t, report), ...findings(t, report)]),
    ...[...tablesOf(t, report), ...(shown.length > 0 ? [matrixOf(t, shown, report)] : [])].map(table),
    unlisted > 0 && t('golden.unlisted', { count: unlisted }),
    `${report.date} · ${t('golden.method')}`,
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

/** Its headings are for programs, and are not translated. */
function csvReport(t: Translate, report: Report): string {
  const { marks, rates, variants } = report;
  const sideFields = (result: Result, side: Side): [string, unknown][] => {
    const cell = result[side];
    const answers = answersOf(cell);
    const mean = (valueOf: (answer: (typeof answers)[number]) => number): number | undefined =>
      answers.length > 0
        ? Number((answers.reduce((sum, answer) => sum + valueOf(answer), 0) / answers.length).toPrecision(6))
        : undefined;
    const costs = answers.map(({ usage }) => rates && costOf(usage, rates));
    return Object.entries({
      result: cellText(t, result, side),
      passed: result.isJudged ? passesOf(cell).length : undefined,
      answers: answers.length,
      errors: cell.attempts.length - answers.length,
      input_tokens: cell.plan.input_tokens,
      thinking_tokens: mean(({ thinkingTokens }) => thinkingTokens),
      answer_tokens: mean(({ answerTokens }) => answerTokens),
      seconds: mean(({ elapsedMs }) => Math.round(elapsedMs) / 1000),
      cost: costs.includes(undefined) ? undefined : mean((answer) => Number(costs[answers.indexOf(answer)])),
      answer: report.answerTexts(result, side)[0],
      prompt: sideText(t, [result], side, variants[side]),
      prompt_digest: cell.plan.prompt_digest,
    }).map(([name, value]) => [`${side}_${name}`, value]);
  };
  const records: Record<string, unknown>[] = worstFirst(report.results).map((result) => ({
    standing: standingOf(result),
    name: result.name,
    question: result.question,
    task: result.task,
    notes: noteSentences(t, result).join(' '),
    mark: marks[result.markKey],
    token_delta: result.comparison.token_delta,
    rules_changed: changesRules([result]),
    evidence_ranked_locally: result.isRanked,
    ...Object.fromEntries(Object.values(pairOf((side) => sideFields(result, side))).flat()),
  }));
  const unplanned = report.unplanned.map(({ name, problem }) => ({
    standing: 'unplanned',
    name,
    notes: problemText(t, problem),
  }));
  // A spreadsheet set to another separator splits a cell there, so a formula is disarmed after one too.
  const disarmed = (value: unknown): unknown =>
    typeof value === 'string' ? value.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'") : value;
  const rows = [...records, ...unplanned].map((record) =>
    Object.fromEntries(Object.entries(record).map(([name, value]) => [name, disarmed(value)])),
  );
  // Without the byte-order mark, Excel misreads Hangul.
  return `\ufeff${Papa.unparse(rows)}\r\n`;
}

export const reportText = (t: Translate, report: Report, format: ReportFormat): string =>
  ({ html: htmlReport, md: markdownReport, csv: csvReport })[format](t, report);
