// What a helper step may answer. Anything else is a failure, and is never stored.
import type { HelperStep } from '../case/codes';
import { isRecord } from '../case/fields';
import { InputError } from '../case/input-error';

const QUOTED_CHARS = 200;

export function badAnswer(step: HelperStep, answer: string): InputError {
  return new InputError('helper_bad_answer', { step, answer: answer.slice(0, QUOTED_CHARS).toWellFormed() });
}

/** A schema that lets the server produce nothing but some of the choices, or exactly one. */
export function choiceFormat(choices: string[], limit: number | 'one'): Record<string, unknown> {
  const item = { type: 'string', enum: [...new Set(choices)] };
  const choice = limit === 'one' ? item : { type: 'array', items: item, maxItems: limit };
  const schema = { type: 'object', properties: { choice }, required: ['choice'], additionalProperties: false };
  return { type: 'json_schema', json_schema: { name: 'choice', schema } };
}

function namesIn(answer: string): unknown[] {
  const bare = answer.replace(/^\s*```\w*|```\s*$/g, '').trim();
  try {
    const value: unknown = JSON.parse(bare);
    return [isRecord(value) ? value.choice : value].flat();
  } catch {
    // A server that ignores the schema lets the model answer in words.
    return bare.split(/[,\n]/).map((name) => name.replace(/^[-*\s"'`]+|[.\s"'`]+$/g, ''));
  }
}

/** The choices that an answer names, in its order. */
export function readChoices(step: HelperStep, answer: string, choices: string[]): string[] {
  const named = namesIn(answer).map(
    (name) =>
      choices.find((choice) => choice === name) ??
      choices.find((choice) => choice.toLowerCase() === String(name).toLowerCase()),
  );
  if (named.includes(undefined)) throw badAnswer(step, answer);
  return [...new Set(named as string[])];
}
