// Renders a request as current vLLM does, unless the logged count shows that its server did otherwise.
import type { ImportedCase } from '../case/case';
import { InputError } from '../case/input-error';
import { parseJson, type JsonObject } from '../case/json';
import { loggedOutcome, type Outcome } from '../case/logged';
import { findModel, requireModel, type Model } from '../case/models';
import { isMessage, type Conversation } from '../chat/conversation';
import { Qwen3ChatMl } from '../chat/qwen3-chatml';
import { readRequest, type ChatRequest } from '../chat/read-request';
import { plainText, type SourcedText } from '../chat/text';
import type { Tokenizer } from '../tokenizer/tokenizer';

export type Behaviour =
  'developer_dropped' | 'reasoning_dropped' | 'tools_dropped' | 'thinking_off' | 'thinking_switch_honoured';

export interface Rendered {
  body: JsonObject;
  request: ChatRequest;
  model: Model;
  text: SourcedText;
  /** What the log recorded, for as long as the request is the logged one. */
  outcome?: Outcome;
  behaviour?: Behaviour;
}

function variantsOf({ conversation, unmerged }: ChatRequest, body: JsonObject): [Behaviour, Conversation | false][] {
  const { messages, tools, thinking } = conversation;
  const hasReasoning = messages.some((message) => isMessage(message) && message.reasoning);
  const withoutReasoning = messages.map((message) => ({ ...message, reasoning: undefined }));
  const isAsked = body.get('enable_thinking') === false || body.has('extra_body');
  return [
    ['developer_dropped', unmerged !== messages && { ...conversation, messages: unmerged }],
    ['reasoning_dropped', hasReasoning && { ...conversation, messages: withoutReasoning }],
    ['tools_dropped', !!tools && body.get('tool_choice') === 'none' && { ...conversation, tools: undefined }],
    [
      isAsked ? 'thinking_switch_honoured' : 'thinking_off',
      thinking === undefined && { ...conversation, thinking: false },
    ],
  ];
}

export function renderImported(subject: ImportedCase, tokenizer: Tokenizer): Rendered {
  const body = parseJson(subject.request) as JsonObject;
  const request = readRequest(body, subject.logged?.gaps?.includes('no_messages'));
  const name = subject.model ?? request.model;
  if (name === undefined) throw new InputError('no_model', {}, { path: ['model'] });
  const model = requireModel(name);
  const format = new Qwen3ChatMl(model.template);
  const outcome = loggedOutcome(subject);
  const current = {
    body,
    request,
    model,
    outcome,
    text: request.blocks.length > 0 ? format.render(request.conversation) : [],
  };

  // Another tokenizer's count says nothing about how the prompt was rendered.
  const logged = request.model !== undefined && findModel(request.model) ? outcome?.usage?.input : undefined;
  const matches = (text: SourcedText): boolean => tokenizer.count(plainText(text)) === logged;
  if (logged === undefined || matches(current.text)) return current;
  for (const [behaviour, conversation] of variantsOf(request, body)) {
    const text = conversation && format.render(conversation);
    if (text && matches(text)) return { ...current, request: { ...request, conversation }, text, behaviour };
  }
  return current;
}

/** Whether the model behind a request is one of ours, may be one under another name, or surely is not. */
export function kinshipOf({ logged }: ImportedCase, named: string | undefined): 'ours' | 'unknown' | 'foreign' {
  if (named === undefined) {
    const showsItsTemplate = (logged?.source === 'ChatML' || logged?.source === 'vLLM log') && !logged.gaps;
    return !logged || showsItsTemplate ? 'ours' : 'unknown';
  }
  if (findModel(named)) return 'ours';
  return /gpt|claude|gemini|gemma|llama|mi[sx]tral|command-|grok|nova-|glm|exaone|solar|phi-?\d|(?:^|\/)o\d/i.test(
    named,
  )
    ? 'foreign'
    : 'unknown';
}
