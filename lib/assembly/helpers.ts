// The steps that ask the light model. Planning never calls it: it looks up stored answers, and lists what is missing.
import type { DocumentBlock, GuidelineBlock, HistoryBlock, SummaryBlock, ToolBlock } from '../case/block';
import { CASE_FORMAT, type AssembledCase } from '../case/case';
import { TASKS, type HelperStep, type Task } from '../case/codes';
import { digestOf } from '../case/digest';
import type { HelperResult } from '../case/helper-results';
import { InputError } from '../case/input-error';
import { requireModel } from '../case/models';
import type { HelperReport } from '../case/plan';
import { HELPER_PROMPTS, type Policies } from '../case/policies';
import { tokenizerFor } from './counter';
import type { Engine, Planned } from './engine';
import { badAnswer, choiceFormat, readChoices } from './helper-answers';
import { revisionOf } from './history-rules';
import { withoutReasoning } from './messages';
import { SHIPPED } from './prompts';
import { SOFT_SWITCH } from './settings';

/** An answer as it arrived. */
export interface HelperAnswer {
  text: string;
  model: string;
  /** ISO 8601. */
  madeAt: string;
}

/** A request to the light model that has no stored answer yet. */
export interface HelperCall {
  step: HelperStep;
  planned: Planned;
  /** Throws when the answer is of no use. */
  accept(answer: HelperAnswer): HelperResult;
}

interface Ask {
  variables: Record<string, string>;
  maxTokens?: number;
  format?: Record<string, unknown>;
  block?: string;
}

const MAX_DESCRIPTION_CHARS = 160;
const EARLIER_QUESTIONS = 2;
const SUMMARY_TITLE = 'Summary of the earlier conversation';

const oneLine = (text = ''): string => text.replace(/\s+/g, ' ').trim();

export function transcriptOf(turns: HistoryBlock[]): string {
  const lines = turns.flatMap(({ messages }) =>
    messages.map((message) => {
      const calls = (message.tool_calls ?? []).map(
        ({ function: { name, arguments: given = '' } }) =>
          ` ${name}(${typeof given === 'string' ? given : JSON.stringify(given)})`,
      );
      return `${message.role}: ${withoutReasoning(message)}${calls.join('')}`;
    }),
  );
  return lines.join('\n');
}

export class Helpers {
  readonly calls: HelperCall[] = [];
  readonly reports: HelperReport[] = [];
  private readonly seen = new Set<string>();

  constructor(
    private readonly subject: AssembledCase,
    private readonly policies: Policies,
    private readonly earlierQuestions: string[],
    private readonly engine: Engine,
    private readonly planHelper: (subject: AssembledCase) => Planned,
  ) {}

  classify(): Task | undefined {
    return this.ask(
      'classify',
      { variables: this.conversation(), format: choiceFormat([...TASKS], 'one') },
      (answer) => {
        const tasks = readChoices('classify', answer, [...TASKS]);
        if (tasks.length !== 1) throw badAnswer('classify', answer);
        return tasks[0] as Task;
      },
    )?.value;
  }

  /** The names of the tools to offer, the most useful first. */
  chooseTools(tools: ToolBlock[]): string[] | undefined {
    const choices = tools.map(({ definition: { name, description } }): [string, string] => [
      name,
      [...oneLine(description)].slice(0, MAX_DESCRIPTION_CHARS).join(''),
    ]);
    return this.choose('select_tools', choices, this.policies.tool_limit);
  }

  /** The model sees the conditions, and never the contents. */
  chooseGuidelines(guidelines: GuidelineBlock[]): string[] | undefined {
    const choices = guidelines.map(({ id, condition }): [string, string] => [id, oneLine(condition)]);
    return this.choose('select_guidelines', choices, this.policies.guideline_limit);
  }

  compress({ id, text }: DocumentBlock, tokens: number): { value: string; model: string } | undefined {
    const tokenizer = tokenizerFor(this.subject.model, this.engine);
    const whole = tokenizer.count(text);
    const variables = { ...this.conversation(), passage: text, tokens: String(tokens) };
    return this.ask('compress', { variables, maxTokens: whole, block: id }, (answer) => {
      if (tokenizer.count(answer) >= whole) throw new InputError('helper_not_shorter', { id });
      return answer;
    });
  }

  /** Asks for `previous` to be brought up to date with further turns, and stored under `id`. */
  summarize(turns: HistoryBlock[], previous: SummaryBlock | undefined, id: string): void {
    const { summary_max: maxTokens } = this.policies;
    const variables = { summary: previous?.text ?? '', turns: transcriptOf(turns), tokens: String(maxTokens) };
    const planned = this.plan('summarize', { variables, maxTokens }, '');
    const { org, user, session } = this.subject.asker ?? {};
    this.reports.push({ step: 'summarize', prompt: planned.plan.prompt! });
    this.calls.push({
      step: 'summarize',
      planned,
      accept: ({ text, model, madeAt }) => ({
        summary: {
          ...previous,
          ...{ id, kind: 'summary', title: previous?.title ?? SUMMARY_TITLE, org, user, session, text },
          made_from: [...(previous?.made_from ?? []), ...turns.map((turn) => turn.id)],
          revisions: {
            ...previous?.revisions,
            ...Object.fromEntries(turns.map((turn) => [turn.id, revisionOf(turn)])),
          },
          made_at: madeAt,
          made_by: `${model}, ${planned.plan.prompt}`,
        },
      }),
    });
  }

  private conversation(): Record<string, string> {
    return { earlier: this.earlierQuestions.slice(-EARLIER_QUESTIONS).map(oneLine).join('\n') };
  }

  private choose(step: HelperStep, choices: [name: string, about: string][], limit: number): string[] | undefined {
    const names = choices.map(([name]) => name);
    const variables = {
      ...this.conversation(),
      choices: choices.map(([name, about]) => `- ${name}: ${about}`).join('\n'),
      limit: String(limit),
    };
    return this.ask(step, { variables, format: choiceFormat(names, limit) }, (answer) =>
      readChoices(step, answer, names).slice(0, limit),
    )?.value;
  }

  private plan(step: HelperStep, { variables, maxTokens, format }: Ask, question: string): Planned {
    const { helper_model, helper_prompts } = this.policies;
    const { prompts } = this.engine;
    const usual = HELPER_PROMPTS[step];
    const name =
      helper_prompts?.[step] ?? (prompts.files.some((file) => file.name === usual) ? usual : SHIPPED + usual);
    const resolved = prompts.resolve(name);
    const planned = this.planHelper({
      format: CASE_FORMAT,
      model:
        this.engine.models.idOf(helper_model) ?? requireModel(helper_model, { path: ['policies', 'helper_model'] }).id,
      served_as: helper_model,
      prompt: { ...resolved.prompt, response_format: format ?? resolved.prompt.response_format },
      variables,
      question: question.replace(SOFT_SWITCH, ''),
      blocks: [],
      budget: maxTokens === undefined ? undefined : { response_reserve: maxTokens },
      thinking: false,
      sampling: { temperature: 0 },
    });
    return { ...planned, plan: { ...planned.plan, prompt: resolved.reference ?? usual } };
  }

  private ask<Value>(
    step: HelperStep,
    ask: Ask,
    read: (answer: string) => Value,
  ): { value: Value; model: string } | undefined {
    const planned = this.plan(step, ask, this.subject.question);
    const { org, user, session, documents, scopes } = this.subject.asker ?? {};
    // One asker must never be given what was made for another.
    const key = digestOf(
      JSON.stringify([planned.plan.digest, org, user, session, documents?.toSorted(), scopes?.toSorted()]),
    );
    const stored = this.subject.model_outputs?.findLast((output) => output.key === key);
    const model = stored?.model ?? this.policies.helper_model;
    if (!this.seen.has(key)) {
      this.seen.add(key);
      this.reports.push({
        step,
        prompt: planned.plan.prompt!,
        block: ask.block,
        output: stored?.text,
        model: stored && model,
      });
      const accept = ({ text, ...answer }: HelperAnswer): HelperResult => {
        read(text);
        return { output: { key, step, model: answer.model, made_at: answer.madeAt, text } };
      };
      if (!stored) this.calls.push({ step, planned, accept });
    }
    return stored && { value: read(stored.text), model };
  }
}
