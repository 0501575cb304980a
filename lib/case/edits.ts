// The changes that a user can make to a case. Each returns a new case and shares the rest with the old one.
import { wordOf } from './fields';
import type { TurnMessage } from './block';
import { newBlock } from './block-edits';
import { isImported, type Case, type ImportedCase } from './case';
import type { Path } from './input-error';
import { jsonSourceAt } from './json';
import { withFields, withJsonAt } from './json-edit';
import { findModel, isSameModel } from './models';
import { withValue } from './paths';

export function withRequestJson(subject: ImportedCase, path: Path, json: string): ImportedCase {
  return { ...subject, request: withJsonAt(subject.request, path, json) };
}

/** The model name that the request carries. */
export function sentModelName(subject: Case): string | undefined {
  if (!isImported(subject)) return subject.served_as ?? subject.model;
  return JSON.parse(subject.request)?.model ?? undefined;
}

/** A request that names no model, or one that `find` does not know, is counted with a stand-in. */
export function withStandIn(subject: Case, model: string, find: (name: string) => unknown = findModel): Case {
  return !isImported(subject) || subject.model || find(wordOf(sentModelName(subject)))
    ? subject
    : { ...subject, model };
}

/**
 * Counts with another model than `counted`. A name that is a server's alias is still sent; a model's own name follows
 * the change.
 */
export function withModel(subject: Case, model: string, counted = subject.model): Case {
  const sent = sentModelName(subject);
  const isAlias = sent !== undefined && !findModel(sent) && !(counted !== undefined && isSameModel(sent, counted));
  return withNames(subject, model, isAlias ? sent : model);
}

export function withNames(subject: Case, model: string, sent: string): Case {
  if (!isImported(subject)) return withValue({ ...subject, model }, ['served_as'], sent === model ? undefined : sent);
  return withValue(
    { ...subject, request: withFields(subject.request, { model: sent }) },
    ['model'],
    sent === model ? undefined : model,
  );
}

export function withThinking(subject: Case, thinking: boolean | 'by_task'): Case {
  if (!isImported(subject)) return { ...subject, thinking };
  return withRequestJson(subject, ['chat_template_kwargs', 'enable_thinking'], String(thinking));
}

export function withOutputLimit(subject: ImportedCase, limit: number | undefined): ImportedCase {
  const hasNewerField = jsonSourceAt(subject.request, ['max_completion_tokens']) !== undefined;
  const fields = hasNewerField ? { max_completion_tokens: limit, max_tokens: undefined } : { max_tokens: limit };
  return { ...subject, request: withFields(subject.request, fields) };
}

/** Adds messages after the last one: a reply's tool calls with their results. */
export function withSteps(subject: Case, messages: TurnMessage[]): Case {
  if (!isImported(subject)) return { ...subject, steps: [...(subject.steps ?? []), ...messages] };
  const earlier = jsonSourceAt(subject.request, ['messages'])!.slice(0, -1).trimEnd();
  return withRequestJson(subject, ['messages'], `${earlier}, ${JSON.stringify(messages).slice(1)}`);
}

/** Moves the question and its answer into the history, and asks the next question. */
export function withNextQuestion(subject: Case, answer: string, question: string): Case {
  const reply: TurnMessage = { role: 'assistant', content: answer };
  if (isImported(subject)) return withSteps(subject, [reply, { role: 'user', content: question }]);
  // What was expected, and the task, belonged to the old question.
  const { steps = [], expect: _expect, ...rest } = subject;
  const messages: TurnMessage[] = [{ role: 'user', content: subject.question }, ...steps, reply];
  const turn = { ...newBlock(subject, 'history'), messages };
  const next = { ...rest, question, blocks: [...subject.blocks, turn] };
  return subject.policies?.task ? withValue(next, ['policies', 'task'], undefined) : next;
}
