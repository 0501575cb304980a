// Renders a request as current vLLM does, unless the logged count shows that its server did otherwise.
import type { ImportedCase } from '../case/case';
import { InputError } from '../case/input-error';
import { parseJson, type JsonObject } from '../case/json';
import { loggedOutcome, type Outcome } from '../case/logged';
import { findModel, isSameModel, type Model } from '../case/models';
import type { Notice } from '../case/plan';
import { isMessage, type Conversation } from '../chat/conversation';
import { asObject, ifText } from '../chat/json-types';
import { readRequest, type ChatRequest } from '../chat/read-request';
import { plainText, type SourcedText } from '../chat/text';
import { counterFor, type Counter } from './counter';
import type { Engine } from './engine';

export type Behaviour =
  'developer_dropped' | 'reasoning_dropped' | 'tools_dropped' | 'thinking_off' | 'thinking_switch_honoured';

export interface Rendered {
  body: JsonObject;
  request: ChatRequest;
  counter: Counter;
  /** Whether the model behind the request is the one counted with, may be under another name, or surely is not. */
  kinship: 'ours' | 'unknown' | 'foreign';
  text: SourcedText;
  caveats: Notice[];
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

export function renderImported(subject: ImportedCase, engine: Engine): Rendered {
  const body = asObject(parseJson(subject.request), []);
  const mayBeEmpty = subject.logged?.gaps?.includes('no_messages');
  const name = subject.model ?? ifText(body.get('model'));
  if (name === undefined) {
    // A fault in the request itself is the more useful thing to be told.
    readRequest(body, mayBeEmpty);
    throw new InputError('no_model', {}, { path: ['model'] });
  }
  const counter = counterFor(name, subject, engine);
  const { format, tokenizer, model } = counter;
  const request = readRequest(body, mayBeEmpty, format);
  const outcome = loggedOutcome(subject);
  const kinship = kinshipOf(subject, request.model, model);
  const text = request.blocks.length > 0 ? format.render(request.conversation) : [];
  const current = { body, request, counter, kinship, outcome, text, caveats: counter.caveats(text) };

  // Another tokenizer's count says nothing about how the prompt was rendered.
  const logged = request.model !== undefined && kinship === 'ours' ? outcome?.usage?.input : undefined;
  const matches = (rendered: SourcedText): boolean => tokenizer.count(plainText(rendered)) === logged;
  if (logged === undefined || matches(text)) return current;
  for (const [behaviour, conversation] of variantsOf(request, body)) {
    const older = conversation && unlessRefused(() => format.render(conversation));
    if (older && matches(older)) return { ...current, request: { ...request, conversation }, text: older, behaviour };
  }
  return current;
}

function unlessRefused(render: () => SourcedText): SourcedText | undefined {
  try {
    return render();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

const OTHER_FAMILY =
  /gpt|claude|gemini|gemma|llama|mi[sx]tral|command-|grok|nova-|glm|exaone|solar|phi-?\d|(?:^|\/)o\d/i;

function kinshipOf({ logged }: ImportedCase, named: string | undefined, model: Model): Rendered['kinship'] {
  if (named === undefined) {
    const showsItsTemplate = (logged?.source === 'ChatML' || logged?.source === 'vLLM log') && !logged.gaps;
    return !logged || (showsItsTemplate && !model.isLoaded) ? 'ours' : 'unknown';
  }
  if (model.isLoaded ? isSameModel(named, model.id) : findModel(named)) return 'ours';
  const family = OTHER_FAMILY.exec(named)?.[0].toLowerCase();
  return family && !model.id.toLowerCase().includes(family) ? 'foreign' : 'unknown';
}
