import type { Engine, Planned } from '../assembly/engine';
import { isImported, type Case } from '../case/case';
import type { NoticeCode } from '../case/codes';
import type { Outcome } from '../case/logged';
import type { Notice } from '../case/plan';
import { checkPrefixCache } from './cache-findings';
import { fix, inCase } from './change';
import { checkContamination } from './contamination';
import { checkBoilerplate, checkDuplicates } from './evidence-findings';
import { Examination, type Check, type Finding } from './examination';
import { factFindings } from './fact-findings';
import type { FactFinder } from './facts';
import { Inclusion, wantingBlock } from './inclusion';
import { checkRendering } from './message-findings';
import { checkCitations, checkCutAnswer, checkError, checkRepetition } from './reply-findings';
import { checkControlTokens, checkEscapes, checkGarble, checkPlaceholders } from './text-findings';
import { checkThinkingInHistory, checkThinkingInReply, checkThinkingSwitch } from './thinking-findings';
import { checkArguments, checkCallInContent, checkFormatWithTools, checkPairing } from './tool-findings';
import { checkLength, checkTools, checkTruncation, checkWindow } from './window-findings';

/** Within a severity, a cause comes before what it leads to. */
const CHECKS: Check[] = [
  checkContamination,
  checkWindow,
  checkTruncation,
  checkRendering,
  checkControlTokens,
  checkThinkingSwitch,
  checkRepetition,
  checkThinkingInReply,
  checkCallInContent,
  checkArguments,
  checkPairing,
  checkFormatWithTools,
  checkPlaceholders,
  checkGarble,
  checkCutAnswer,
  checkCitations,
  checkError,
  checkTools,
  checkDuplicates,
  checkBoilerplate,
  checkEscapes,
  checkThinkingInHistory,
  checkPrefixCache,
  checkLength,
];

/** Notices of the plan that a check says more about. */
const SUPERSEDED: NoticeCode[] = [
  'request_overflows',
  'fixed_over_window',
  'arguments_dropped',
  'unknown_role',
  'server_truncates',
];
const SEVERITIES: Notice['severity'][] = ['error', 'warning', 'note'];
/** Each fix costs a new plan, on every keystroke. */
const MAX_BLOCKS_WITH_FIXES = 3;

/** The name under which `diagnose` prints a code. */
export const publicCode = (code: NoticeCode): string => code.replaceAll('_', '-');

/** Everything that is wrong with a call, and the fate of each expected fact, worst first. */
export function findingsOf(
  subject: Case,
  planned: Planned,
  engine: Engine,
  finder: FactFinder,
  ran?: Outcome,
): Finding[] {
  const exam = new Examination(subject, planned, engine, ran);
  const notices = noticeFindings(exam);
  const isCaveat = ({ code }: Finding): boolean => code === 'log_incomplete';
  return [
    ...notices.filter(isCaveat),
    ...factFindings(exam, finder),
    ...CHECKS.flatMap((check) => check(exam)),
    ...notices.filter((notice) => !isCaveat(notice)),
  ].sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

function noticeFindings({ subject, plan, planned, engine }: Examination): Finding[] {
  const deniedAt = new Set(planned.denied.map(({ index }) => index));
  let searches = 0;
  return plan.notices
    .filter(({ code }) => !SUPERSEDED.includes(code))
    .map((notice): Finding => {
      const { code, params, block } = notice;
      if (code === 'fixed_over_cap')
        return {
          ...notice,
          fixes: [fix('cap', 'prompt', [inCase(['budget', params.cap!], params.needed)], { tokens: params.needed! })],
        };
      if (code !== 'required_missing' || isImported(subject) || searches++ >= MAX_BLOCKS_WITH_FIXES)
        return { ...notice, fixes: [] };
      const index = subject.blocks.findIndex(({ id }, at) => id === block && !deniedAt.has(at));
      return { ...notice, fixes: new Inclusion(subject, plan, engine).fixesFor(wantingBlock(index, block!)) };
    });
}
