import { planCase } from '../assembly/engine';
import { isImported, type Case } from '../case/case';
import { withStandIn } from '../case/edits';
import { DEFAULT_MODEL } from '../case/models';
import type { Plan } from '../case/plan';
import type { Finding } from '../diagnosis/examination';
import { FactFinder } from '../diagnosis/facts';
import { findingsOf, publicCode } from '../diagnosis/findings';
import { withServedWindow, type ServedModel } from '../inference/served-models';
import { MAIN_ENDPOINT, readConfig, requireEndpoint } from '../server/config';
import { servedModels } from '../server/upstream';
import { english as t } from '../wording/catalogue';
import { changeText, noticeText } from '../wording/sentences';
import { engineFor, forEachCase, type InputOptions } from './input';
import { EXIT, type ExitCode } from './output';

/** Only a server that was named is asked, and only for its list of models. */
async function configuredModels(): Promise<ServedModel[]> {
  if (!process.env.VLLM_BASE_URL) return [];
  return servedModels(requireEndpoint(readConfig(process.env), MAIN_ENDPOINT)).catch(() => []);
}

export async function diagnoseCommand(file: string, options: InputOptions & { fact?: string[] }): Promise<ExitCode> {
  const [engine, served] = await Promise.all([engineFor(options), options.window ? [] : configuredModels()]);
  const finder = new FactFinder();
  let hasError = false;
  const isAllRead = await forEachCase(file, options, engine, (read, line) => {
    const facts = [...(read.expect?.facts ?? []), ...(options.fact ?? []).map((fact) => [fact])];
    const subject = {
      ...withServedWindow(withStandIn(read, DEFAULT_MODEL, engine.models.idOf), served),
      expect: { facts },
    };
    const planned = planCase(subject, engine);
    const findings = findingsOf(subject, planned, engine, finder);
    hasError ||= findings.some(({ severity }) => severity === 'error');
    return options.json ? asJson(subject, planned.plan, findings, line) : asText(subject, planned.plan, findings, line);
  });
  return !isAllRead ? EXIT.unusable : hasError ? EXIT.checkFailed : EXIT.fine;
}

const isUnknown = (subject: Case): boolean => isImported(subject) && !!subject.logged?.gaps?.includes('no_messages');

function asJson(subject: Case, plan: Plan, findings: Finding[], line: number | undefined): string {
  return JSON.stringify({
    findings: findings.map(({ code, severity, block, tokens, cost, suggestions, fixes, params }) => ({
      code: publicCode(code),
      severity,
      message: noticeText(t, { code, severity, params }),
      block,
      tokens,
      cost,
      suggestions,
      fixes: fixes.map(({ change, pushesOut }) => ({
        message: changeText(t, change),
        where: change.where,
        flags: change.flags,
        pushes_out: pushesOut,
      })),
    })),
    line,
    source: isImported(subject) ? subject.logged?.source : undefined,
    model: plan.model,
    input_tokens: isUnknown(subject) ? null : plan.input_tokens,
    count_method: plan.count_method,
    window: plan.window,
    window_assumed: plan.window_assumed ?? false,
  });
}

function asText(subject: Case, plan: Plan, findings: Finding[], line: number | undefined): string {
  const size = isUnknown(subject)
    ? t('methods.unknown')
    : t('run.tokens', { tokens: plan.input_tokens, method: plan.count_method === 'exact' ? 'reported' : 'estimated' });
  const heading = [line && t('place.line', { line }), subject.title, plan.model, size].filter(Boolean).join(' · ');
  const lines = findings.flatMap((finding) => [
    `  ${t('cli.finding', { severity: t(`severities.${finding.severity}`), code: publicCode(finding.code), text: noticeText(t, finding) })}`,
    ...(finding.suggestions?.length ? [`    ${t('findings.nearMatches')} ${finding.suggestions.join(' · ')}`] : []),
    ...finding.fixes.map(
      ({ change }) =>
        `    ${t('cli.fix', { fix: changeText(t, change).replace('…', ''), where: t(`fixes.where.${change.where}`), flags: change.flags ?? 'none' })}`,
    ),
  ]);
  return [heading, ...(lines.length > 0 ? lines : [`  ${t('findings.none')}`])].join('\n');
}
