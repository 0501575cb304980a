// Turns the engine's codes into sentences, for the screen and the command line alike.
import type { Params } from '../case/codes';
import type { Place, Problem } from '../case/input-error';
import type { Cap, Check, Citation, Decision, HelperReport, Layer, Notice, OverflowReport, Plan } from '../case/plan';
import type { WindowStep } from '../comparison/what-if';
import type { Change, Fix } from '../diagnosis/change';
import type { HelperFailure } from '../inference/assist';
import type { RunResult } from '../inference/run';
import type { Translate } from './catalogue';

/** Gives a block's display name for its id. */
export type NameOf = (id: string) => string;

function placeText(t: Translate, { file, line, column, path }: Place): string {
  const field = path
    ?.map((key, index) => (typeof key === 'number' ? `[${key}]` : index > 0 ? `.${key}` : key))
    .join('');
  const position =
    line === undefined
      ? undefined
      : column === undefined
        ? t('place.line', { line })
        : t('place.column', { line, column });
  return [file, position, field].filter(Boolean).join(', ');
}

export function causeText(t: Translate, { code, params }: Problem): string {
  return t(`errors.${code}`, params);
}

export function placed(t: Translate, where: Place, cause: string): string {
  const place = placeText(t, where);
  return place ? t('place.before', { place, cause }) : cause;
}

export function problemText(t: Translate, problem: Problem): string {
  return placed(t, problem.place, causeText(t, problem));
}

function worded(t: Translate, params: Params, nameOf: NameOf): Params {
  const named = ['by', 'of', 'turn', 'id', 'last'].flatMap((key) =>
    key in params ? [[key, nameOf(String(params[key]))]] : [],
  );
  return {
    ...params,
    ...Object.fromEntries(named),
    ...('cap' in params && { cap: t(`limits.${params.cap as Cap}`) }),
    ...('layer' in params && { layer: t(`layers.${params.layer as Layer}`) }),
  };
}

export function reasonText(
  t: Translate,
  { reason, params }: Pick<Decision, 'reason' | 'params'>,
  nameOf: NameOf = String,
): string {
  return t(`reasons.${reason}`, worded(t, params, nameOf));
}

export function noticeText(t: Translate, { code, params }: Notice, nameOf: NameOf = String): string {
  return t(`notices.${code}.detail`, worded(t, params, nameOf));
}

/** The terms of "input + output + margin = total of window". */
export function sumTerms({ input_tokens: input, output_reserve: output, margin, window }: Plan): Params {
  return { input, output, margin, reserved: output + margin, total: input + output + margin, window };
}

export function checkText(t: Translate, { against, used, needed, limit }: Check): string {
  return t(used + needed > limit ? 'check.over' : 'check.within', {
    against: t(`limits.${against}`),
    used,
    needed,
    total: used + needed,
    limit,
  });
}

export function promptCheckText(t: Translate, { promptCheck }: RunResult, ours: number): string {
  const { verdict, serverTokens = 0, difference, otherVocabulary } = promptCheck;
  if (otherVocabulary) return t('promptCheck.other_vocabulary', { ours, theirs: serverTokens });
  if (difference) return t('promptCheck.differs_at', { ours, theirs: serverTokens, index: difference.index });
  return t(`promptCheck.${verdict}`, { ours, theirs: serverTokens });
}

/** Time to first token and first answer token, speed, cache and finish reason; the unknown ones are left out. */
export function runFigures(
  t: Translate,
  { firstTokenMs, answer, tokensPerSecond, cachedTokens, finishReason }: RunResult,
): string[] {
  return [
    firstTokenMs === undefined ? [] : t('run.firstToken', { seconds: firstTokenMs / 1000 }),
    answer.startMs === undefined ? [] : t('run.firstAnswerToken', { seconds: answer.startMs / 1000 }),
    tokensPerSecond === undefined ? [] : t('run.rate', { rate: tokensPerSecond }),
    cachedTokens === undefined ? [] : t('run.cached', { tokens: cachedTokens }),
    finishReason === undefined ? [] : t('run.finish', { reason: finishReason }),
  ].flat();
}

type Worded<Item> = Item & { message: string };

export function planWithSentences(
  t: Translate,
  plan: Plan,
): Omit<Plan, 'decisions' | 'notices'> & { decisions: Worded<Decision>[]; notices: Worded<Notice>[] } {
  return {
    ...plan,
    decisions: plan.decisions.map((decision) => ({ ...decision, message: reasonText(t, decision) })),
    notices: plan.notices.map((notice) => ({ ...notice, message: noticeText(t, notice) })),
  };
}

const NAMES_SHOWN = 3;

export function namesText(t: Translate, ids: string[], nameOf: NameOf): string {
  const shown = ids.slice(0, NAMES_SHOWN);
  return t('steps.names', { names: shown.map((id) => nameOf(id)).join(', '), others: ids.length - shown.length });
}

export function overflowText(t: Translate, report: OverflowReport, nameOf: NameOf = String): string {
  const { result, input_before: before, input_after: after, brought_in, pushed_out } = report;
  return [
    t(`steps.results.${result}`, { before, after }),
    brought_in.length > 0 ? t('steps.broughtIn', { names: namesText(t, brought_in, nameOf) }) : [],
    pushed_out.length > 0 ? t('steps.pushedOut', { names: namesText(t, pushed_out, nameOf) }) : [],
  ]
    .flat()
    .join(' ');
}

export function helperText(
  t: Translate,
  { prompt, block, output, model }: HelperReport,
  nameOf: NameOf = String,
): string {
  const state =
    output === undefined ? t('steps.pending', { prompt }) : t('steps.answered', { prompt, model: model ?? '' });
  return block ? `${nameOf(block)}: ${state}` : state;
}

export function helperFailureText(t: Translate, { step, problem }: HelperFailure): string {
  return t('steps.failed', { step: t(`steps.helpers.${step}`), cause: causeText(t, problem) });
}

/** What changed since the next larger window. Empty when nothing did. */
export function windowStepText(t: Translate, step: WindowStep, previous?: WindowStep, nameOf: NameOf = String): string {
  const changes = (['lost', 'shortened', 'gained'] as const).flatMap((change) =>
    step[change].length > 0 ? t(`whatIf.${change}`, { names: namesText(t, step[change], nameOf) }) : [],
  );
  return [...changes, ...(step.status === previous?.status ? [] : [t(`whatIf.status.${step.status}`)])].join(' ');
}

export function citationText(t: Translate, { name, verdict, block = '' }: Citation, nameOf: NameOf = String): string {
  return t(`citations.${verdict}`, { name, block: nameOf(block) });
}

export const changeText = (t: Translate, { what, params }: Change): string => t(`fixes.what.${what}`, params);

export const pushesOutText = (t: Translate, { change, pushesOut }: Fix, nameOf: NameOf): string =>
  t('fixes.pushesOut', { fix: changeText(t, change), first: nameOf(pushesOut[0]!), others: pushesOut.length - 1 });
