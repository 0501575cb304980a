// A plan, for reading in a terminal.
import type { Denial } from '../assembly/access';
import { ENCODINGS } from '../case/codes';
import { CAPPED_LAYERS, CAPS, LAYERS, tokensUnder, type Plan } from '../case/plan';
import type { WindowStep } from '../comparison/what-if';
import { english as t } from '../wording/catalogue';
import {
  checkText,
  helperText,
  noticeText,
  overflowText,
  reasonText,
  sumTerms,
  windowStepText,
} from '../wording/sentences';
import { table } from './output';

/** With nothing in it, there is no table. */
const tableOf = (head: string[], rows: (string | number)[][]): string => (rows.length > 0 ? table(head, rows) : '');

export function summary(plan: Plan): string {
  const heading = [t(`status.${plan.status}`), plan.model, plan.prompt].filter(Boolean).join(' · ');
  return [
    heading,
    t.markup('window.sum', { ...sumTerms(plan), b: (chunks) => chunks }),
    (plan.max_tokens ?? 0) > 0 &&
      plan.max_tokens !== plan.output_reserve &&
      t('window.remainder', { tokens: plan.max_tokens! }),
    plan.task && t('steps.byTask', { task: t(`tasks.${plan.task}`), thinking: String(plan.thinking) }),
  ]
    .filter(Boolean)
    .join('\n');
}

export function layersTable({ layers, caps }: Plan): string {
  const rows = LAYERS.flatMap((layer) => {
    const cap = CAPS.find((name) => caps[name] !== undefined && CAPPED_LAYERS[name][0] === layer);
    const against = cap ? t('cli.againstCap', { used: tokensUnder(cap, layers), limit: caps[cap]!, cap }) : '';
    return layers[layer] > 0 || cap ? [[t(`layers.${layer}`), layers[layer], against]] : [];
  });
  return table([t('columns.layer'), t('columns.tokens'), t('columns.cap')], rows);
}

export function decisionsTable({ decisions }: Plan): string {
  return tableOf(
    [t('columns.order'), t('columns.block'), t('columns.outcome'), t('columns.tokens'), t('columns.why')],
    decisions.map((decision) => [
      decision.order,
      decision.id,
      t(`outcomes.${decision.outcome}`),
      decision.tokens ?? t('none'),
      [reasonText(t, decision), ...decision.checks.map((check) => checkText(t, check))].join('\n'),
    ]),
  );
}

export function stepsTable({ overflow = [], helpers = [] }: Plan): string {
  const revised = ({
    ids,
    tokens_before: before,
    tokens_after: after,
  }: (typeof overflow)[number]['revisions'][number]): string =>
    `${ids.join(', ')}: ${t('steps.change', { before, after })}`;
  return tableOf(
    [t('columns.step'), t('columns.result')],
    [
      ...helpers.map((helper) => [t(`steps.helpers.${helper.step}`), helperText(t, helper)]),
      ...overflow.map((report) => [
        t(`steps.overflow.${report.step}`),
        [overflowText(t, report), ...report.revisions.map(revised)].join('\n'),
      ]),
    ],
  );
}

export function encodingsTable({ tool_results = [] }: Plan): string {
  return tableOf(
    [t('columns.toolResult'), ...ENCODINGS.map((encoding) => t(`encodings.${encoding}`)), t('columns.sentAs')],
    tool_results.flatMap(({ tool, costs, encoding }) =>
      costs ? [[tool, ...ENCODINGS.map((each) => costs[each]), t(`encodings.${encoding ?? 'as_given'}`)]] : [],
    ),
  );
}

export function noticeLines({ notices }: Plan): string {
  return notices
    .map((notice) => t('cli.notice', { severity: t(`severities.${notice.severity}`), text: noticeText(t, notice) }))
    .join('\n');
}

export function deniedTable(denied: Denial[]): string {
  const rows = denied.map(({ id, reason }) => [id, t(`denials.${reason}`)]);
  return tableOf([t('columns.denied'), t('columns.why')], rows) || t('blocks.noneDenied');
}

export function baselineTable(plan: Plan, stuffed: Plan): string {
  const rows = LAYERS.filter((layer) => plan.layers[layer] + stuffed.layers[layer] > 0).map((layer) => [
    t(`layers.${layer}`),
    plan.layers[layer],
    stuffed.layers[layer],
  ]);
  return table(
    [t('columns.layer'), t('whatIf.plan'), t('whatIf.stuffed')],
    [...rows, [t('columns.total'), plan.input_tokens, stuffed.input_tokens]],
  );
}

export function shrinkTable(steps: WindowStep[]): string {
  return table(
    [t('settings.window'), t('limits.window'), t('columns.result')],
    steps.flatMap((step, index) => {
      const text = windowStepText(t, step, steps[index - 1]);
      return text ? [[step.window, step.input_tokens, text]] : [];
    }),
  );
}
