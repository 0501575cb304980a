// What the reader of an assembled plan should know about it as a whole.
import { isKind, type Block } from '../case/block';
import type { AssembledCase } from '../case/case';
import type { NoticeCode, Params } from '../case/codes';
import { isRecord } from '../case/fields';
import { isSent, totalTokens, type HelperReport, type Notice } from '../case/plan';
import type { Policies } from '../case/policies';
import type { Prompt } from '../case/prompt';
import { taskNamed } from '../case/tasks';
import { extraNamesIn } from './evidence-formats';
import type { Packed } from './pack';
import type { Settings } from './settings';

export interface Assembly {
  subject: AssembledCase;
  prompt: Prompt;
  policies: Policies;
  settings: Settings;
  blocks: Block[];
  packed: Packed;
  helpers: HelperReport[];
}

const notice =
  (severity: Notice['severity']) =>
  (code: NoticeCode, params: Params = {}, block?: string): Notice => ({
    code,
    severity,
    params,
    ...(block && { block }),
  });
const [error, warning, note] = [notice('error'), notice('warning'), notice('note')];

const pendingSteps = (helpers: HelperReport[]): HelperReport['step'][] => [
  ...new Set(helpers.filter(({ output }) => output === undefined).map(({ step }) => step)),
];
const isSelection = (step: string): boolean => step.startsWith('select_');

/** Why the plan is over budget. */
export function excesses({ packed, settings }: Assembly): Notice[] {
  const broken = packed.brokenByFixedText.map(({ against, needed, limit }) =>
    error(against === 'window' ? 'fixed_over_window' : 'fixed_over_cap', {
      needed,
      limit: Math.max(0, limit),
      excess: needed - limit,
      cap: against,
    }),
  );
  // Only stuffing packs past the window.
  const excess = totalTokens(packed.layers) - settings.room;
  return broken.length === 0 && excess > 0 ? [error('request_overflows', { excess, window: settings.window })] : broken;
}

/** What the plan needs and does not have. */
export function shortfalls({ packed, prompt, helpers }: Assembly): Notice[] {
  return [
    ...packed.missing.map((id) => error('required_missing', { id }, id)),
    ...(prompt.evidence?.required && packed.draft.evidence.count === 0 ? [error('no_evidence')] : []),
    ...pendingSteps(helpers).flatMap((step) => (isSelection(step) ? error('selection_pending', { step }) : [])),
  ];
}

export function cautions(assembly: Assembly): Notice[] {
  const { subject, prompt, policies, settings, blocks, packed, helpers } = assembly;
  const { decisions } = packed;
  const documents = blocks.filter((block) => isKind(block, 'document'));
  const hasNoRoomToThink =
    settings.thinking &&
    policies.output === 'reserve' &&
    settings.maxTokensFor(0) &&
    settings.thinking_reserve === 0 &&
    settings.thinking_budget === undefined;
  const hasUncheckedDates =
    !subject.now && documents.some(({ expires, effective, supersedes }) => expires || (effective && supersedes));
  const tools = decisions.filter(({ layer }) => layer === 'tools');
  const matchesNoTool =
    tools.some(({ reason }) => reason === 'no_shared_words' || reason === 'other_group') &&
    !tools.some(({ reason }) => reason === 'ranked' || reason === 'in_group' || reason.startsWith('over_'));
  const printed = policies.evidence_format === 'template' ? extraNamesIn(policies.evidence_template) : [];
  const ignored = ignoredFields(assembly).filter((name) => !printed.includes(name));
  return [
    ...pendingSteps(helpers).flatMap((step) => (isSelection(step) ? [] : warning('helper_pending', { step }))),
    ...decisions.flatMap(({ id, reason, params }) =>
      reason === 'stale' ? warning('stale_summary', { id, of: params.id! }, id) : [],
    ),
    ...(hasNoRoomToThink ? [warning('no_thinking_reserve')] : []),
    ...(hasUncheckedDates ? [warning('dates_without_now')] : []),
    ...(matchesNoTool ? [warning('no_tool_matches')] : []),
    ...(policies.guidelines_in === 'system' &&
    decisions.some((decision) => decision.layer === 'guidelines' && isSent(decision))
      ? [warning('guidelines_in_system')]
      : []),
    ...(prompt.thinking?.enable_for_tasks ?? []).flatMap((name) =>
      taskNamed(name) ? [] : warning('unknown_task', { name }),
    ),
    ...[...new Set(printed)].flatMap((name) =>
      documents.length === 0 || documents.some(({ extra }) => extra && Object.hasOwn(extra, name))
        ? []
        : warning('unknown_metadata', { name }),
    ),
    ...(ignored.length > 0 ? [note('ignored_fields', { fields: ignored.join(', ') })] : []),
  ];
}

function ignoredFields({ subject, prompt, policies, blocks }: Assembly): string[] {
  const nested = [
    subject.policies?.shares,
    prompt.policies?.shares,
    policies.helper_prompts,
    ...Object.values(policies.shares ?? {}),
  ];
  const holders = [subject, prompt, ...Object.values(subject), ...Object.values(prompt), ...nested, ...blocks];
  const names = new Set<string>();
  for (const holder of holders)
    if (isRecord(holder) && isRecord(holder.extra)) for (const name of Object.keys(holder.extra)) names.add(name);
  return [...names].sort();
}
