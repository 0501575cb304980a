import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { itemsOf, messagesOf, type Conversation } from './conversation';
import { loopsOverContent } from './jinja/content-format';
import { evaluateTemplate } from './jinja/evaluator';
import { globalsWith, Refusal } from './jinja/globals';
import { cut, plain, stripped, type Str } from './jinja/strings';
import { parseTemplate, type Statement } from './jinja/syntax';
import { TemplateVariables } from './template-variables';
import { piecesOf } from './text';

/** transformers finds where the last message ends by adding this to it. */
const CONTINUE_TAG = 'CONTINUE_FINAL_MESSAGE_TAG ';
const MAX_DETAIL_CHARS = 300;

function worded(error: unknown, code: 'template_unreadable' | 'template_failed'): InputError {
  if (error instanceof InputError) return error;
  if (error instanceof RangeError) return new InputError('template_endless');
  const detail = (error as Error).message.slice(0, MAX_DETAIL_CHARS).replace(/\.?\s*$/, '');
  return new InputError(error instanceof Refusal ? 'template_refuses' : code, { detail });
}

/** Some templates go over all the messages for each one. */
function stepsAllowed({ messages, tools }: Conversation): number {
  const all = messagesOf(messages);
  const texts = [
    ...piecesOf([all.map(({ content }) => content), itemsOf(tools)]).map(({ text }) => text),
    ...all.flatMap(({ reasoning = '', toolCalls = [] }) => [reasoning, ...toolCalls.map((call) => call.argumentsJson)]),
  ];
  const size = all.length ** 2 + texts.reduce((sum, { length }) => sum + length, 0);
  return Math.min(LIMITS.templateSteps.most, LIMITS.templateSteps.least + 20 * size);
}

function upToTag(text: Str): Str {
  const at = plain(text).lastIndexOf(CONTINUE_TAG.trim());
  if (at < 0) throw new InputError('template_drops_last_message');
  // Where the tag has lost its space, the template trims.
  return plain(text).startsWith(CONTINUE_TAG, at) ? cut(text, 0, at) : stripped(cut(text, 0, at), 'right');
}

/** A model's own Jinja template. */
export class ChatTemplate {
  readonly takesParts: boolean;
  private readonly body: Statement[];
  private readonly variables: TemplateVariables;

  /** `specialTokens` are `bos_token` and its like. */
  constructor(
    readonly source: string,
    private readonly specialTokens: Record<string, string>,
  ) {
    if (source.length > LIMITS.templateChars)
      throw new InputError('template_too_long', { limit: LIMITS.templateChars });
    try {
      this.body = parseTemplate(source);
      this.takesParts = loopsOverContent(this.body);
    } catch (error) {
      throw worded(error, 'template_unreadable');
    }
    this.variables = new TemplateVariables(this.takesParts);
  }

  /** `now` is asked only by a template that prints the date. */
  render(conversation: Conversation, now: () => string): Str {
    const tag = conversation.ending === 'continue' ? CONTINUE_TAG : '';
    try {
      const variables = new Map([
        ...globalsWith(now),
        ...Object.entries(this.specialTokens),
        ...this.variables.of(conversation, tag),
      ]);
      const text = evaluateTemplate(this.body, variables, stepsAllowed(conversation));
      return tag ? upToTag(text) : text;
    } catch (error) {
      throw worded(error, 'template_failed');
    }
  }
}
