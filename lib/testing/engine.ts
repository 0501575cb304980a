import { readFileSync } from 'node:fs';
import { planCase } from '../assembly/engine';
import { withHelperResult } from '../case/helper-results';
import { parseCase } from '../case/case';
import { InputError } from '../case/input-error';
import { installedEngine } from '../cli/installation';
import { withCase } from '../importers/read-input';

export const engine = await installedEngine('prompts');
export const { tokenizer } = engine;
export const exampleText = readFileSync('public/examples/training-budget.yaml', 'utf8');

/** A small case, with whatever fields a test cares about. */
export const caseOf = (fields = {}) =>
  parseCase({ model: 'Qwen/Qwen3-8B', prompt: { layers: { persona: 'You help.' } }, question: 'Why?', ...fields });

export const planOf = (fields = {}) => planCase(caseOf(fields), engine);
export const planText = (text, using = engine) => withCase({ text, line: 1 }, (subject) => planCase(subject, using));
export const planRequest = (body) => planText(JSON.stringify({ model: 'Qwen/Qwen3-8B', ...body }));

/** The input error that `work` throws. */
export function problemFrom(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof InputError) return error.problem;
    throw error;
  }
  throw new Error('Nothing was refused.');
}

/** Answers a case's helper steps with whatever `reply(step, request)` makes up, as a light model might. */
export function withAnswers(subject, reply) {
  for (let calls = 0; calls < 100; calls++) {
    const [call] = planCase(subject, engine).calls;
    if (!call) return subject;
    const text = reply(call.step, JSON.parse(call.planned.plan.request));
    subject = withHelperResult(subject, call.accept({ text, model: 'test', madeAt: '2026-01-01T00:00:00Z' }));
  }
  throw new Error('The helper steps never end.');
}

export const decisionsOf = ({ plan }) => Object.fromEntries(plan.decisions.map(({ id, reason }) => [id, reason]));
export const messagesSent = ({ plan }) => JSON.parse(plan.request).messages;
