// vLLM's request log. The lines of one request are joined by its id, among those of others.
import { LIMITS } from '../../case/limits';
import { closingQuote } from '../../case/quotes';
import type { Tokenizer } from '../../tokenizer/tokenizer';
import { spell } from '../../tokenizer/spell';
import type { Call, Payload } from './call';
import { isChatMl, readChatMl } from './chatml';
import { payloadOf, settingsOf } from './payload';
import { requestCall } from './request';
import { unescaped } from './shell-words';
import { listOf, nodeOf, numberOf, withoutUndefined } from './values';

const COLOURS = /\x1b\[[\d;]*m/g;
/** After any prefix of Docker's or a process's: the level, the time and the place in the source. */
const LINE = /^[^"{'\n]{0,120}?\b(?:INFO|DEBUG|WARNING|ERROR) (\d\d-\d\d \d\d:\d\d:\d\d)[.,\d]* \[?\S+\.py:\d+\]? /;
const EVENT =
  /^(?:Received request|Request|Generated response) (\S+?)(?: \((streaming \w+)\))?(?: (details|JSON body))?: /;
const SERVER_FACT = /Using max model len|max_seq_len=|non-default args:|served_model_name=/;
/** With more requests open than a server runs at once, the oldest will get no further line. */
const MAX_OPEN = 2000;

export const isVllmLine = (line: string): boolean => LINE.test(line.slice(0, 400).replace(COLOURS, ''));

function eventOf(written: string): { at: string; text: string; match: RegExpExecArray | null } {
  const line = written.replace(COLOURS, '').trimEnd();
  const [prefix = '', at = ''] = LINE.exec(line) ?? [];
  return { at, text: line.slice(prefix.length), match: prefix ? EVENT.exec(line.slice(prefix.length)) : null };
}

interface Group {
  line: number;
  lines: string[];
  chars: number;
  isDone: boolean;
}

/** Gathers each request's lines, and gives them up in the order in which the requests came. */
export class RequestLines {
  private readonly open = new Map<string, Group>();
  /** What the server said of its model and window when it last started. */
  private facts: string[] = [];
  private heldChars = 0;

  *add(line: string, number: number): Generator<{ text: string; line: number }> {
    const { text, match } = eventOf(line);
    if (!match && text.includes('non-default args:')) this.facts = [];
    if (!match && SERVER_FACT.test(text) && isVllmLine(line)) this.facts = [...this.facts.slice(-5), line];
    if (!match) return;
    const id = match[1]!.replace(/^(?:chatcmpl|cmpl)-/, '');
    const isReply = text.startsWith('Generated');
    const group =
      this.open.get(id) ?? (isReply ? undefined : { line: number, lines: [...this.facts], chars: 0, isDone: false });
    if (!group) return;
    group.lines.push(line);
    group.chars += line.length;
    this.heldChars += line.length;
    group.isDone = isReply && match[2] !== 'streaming delta' && !match[3];
    this.open.set(id, group);
    // A server that logs no replies would otherwise have all its long prompts held at once.
    yield* this.take(({ isDone }) => isDone || this.open.size > MAX_OPEN || this.heldChars > LIMITS.documentBytes);
  }

  *take(isReady: (group: Group) => boolean = () => true): Generator<{ text: string; line: number }> {
    for (const [id, group] of this.open) {
      if (!isReady(group)) return;
      this.open.delete(id);
      this.heldChars -= group.chars;
      yield { text: group.lines.join('\n'), line: group.line };
    }
  }
}

/** The string that Python printed at an offset, unless the line was cut inside it. */
function literalAt(text: string, start: number): { value: string; end: number } | undefined {
  if (text[start] !== "'" && text[start] !== '"') return undefined;
  const closing = closingQuote(text, start);
  const inside = text.slice(start + 1, closing);
  return closing < text.length && !inside.includes('\n') ? { value: unescaped(inside), end: closing + 1 } : undefined;
}

function pythonText(text: string, before: string): string | undefined {
  for (const { index, 0: label } of text.matchAll(new RegExp(before, 'g'))) {
    const literal = literalAt(text, index + label.length);
    if (literal) return literal.value;
  }
}

function stopsIn(params: string): string[] {
  const opening = /\bstop=\[/.exec(params);
  const stops: string[] = [];
  let literal = opening && literalAt(params, opening.index + opening[0].length);
  for (; literal; literal = literalAt(params, literal.end + ', '.length)) stops.push(literal.value);
  return stops;
}

function samplingIn(text: string): Payload['settings'] {
  const params = text.slice(text.lastIndexOf('SamplingParams('));
  const numbers = Object.fromEntries(
    [...params.matchAll(/\b(\w+)=(-?[\d.]+)[,)]/g)].map(([, name, value]) => [name, value]),
  );
  return settingsOf({ ...numbers, stop: stopsIn(params) });
}

/** One request's lines. Without a tokenizer, a prompt that was logged only as ids stays unread. */
export function readVllmLines(lines: string, tokenizer?: Tokenizer): Call[] {
  const events = lines.split('\n').map(eventOf);
  const facts = events.flatMap(({ text, match }) => (match ? [] : text)).join('\n');
  const asked = events.filter(({ text, match }) => match && !text.startsWith('Generated'));
  if (asked.length === 0) return [];
  const said = asked.flatMap(({ text, match }) => (match![3] === 'JSON body' ? [] : text)).join('\n');
  const body = asked.flatMap(({ text, match }) => (match![3] === 'JSON body' ? text.slice(match![0].length) : []))[0];
  const ids = listOf(
    /prompt_token_ids: (\[[\d, ]*\])/.exec(said.slice(said.lastIndexOf('prompt_token_ids: ')))?.[1],
  ) as number[];
  // Ids of another vocabulary would spell nonsense.
  const spelled =
    tokenizer && ids[0] === tokenizer.markers.get('<|im_start|>') ? spell(ids, tokenizer).text : undefined;
  const logged = pythonText(said, 'prompt: ');
  // `--max-log-len` cuts both to one length, and ids say more than as many characters.
  const prompt = (spelled?.length ?? 0) > (logged?.length ?? 0) ? spelled : logged;
  const read = prompt !== undefined && isChatMl(prompt) ? readChatMl(prompt, false) : { request: payloadOf(prompt) };
  if (prompt && !isChatMl(prompt)) read.request.gaps.push('other_template');

  const model = pythonText(facts, `(?:'model(?:_tag)?': |\\bmodel=)`);
  const request = { ...read.request, settings: { model, ...samplingIn(said), ...read.request.settings } };
  return [
    withoutUndefined({
      ...read,
      request,
      ...(body && requestCall(nodeOf(body), body)),
      source: 'vLLM log',
      at: asked[0]!.at,
      window: numberOf(/(?:Using max model len |max_seq_len=|'max_model_len': )(\d+)/.exec(facts)?.[1]),
      reply: replyIn(
        events.flatMap(({ text, match }) =>
          match && text.startsWith('Generated') && !match[3] ? { text, kind: match[2] } : [],
        ),
      ),
      usage: ids.length > 0 && !request.gaps.includes('cut_short') ? { input: ids.length } : undefined,
    }),
  ];
}

/** vLLM logs reasoning only in a stream's deltas, and tool calls in a notation of its own. */
function replyIn(lines: { text: string; kind?: string }[]): Call['reply'] {
  if (lines.length === 0) return undefined;
  const outputOf = ({ text }: { text: string }): string => pythonText(text, 'output: ') ?? '';
  const deltas = lines.filter(({ kind }) => kind === 'streaming delta').map(outputOf);
  const reasoning = deltas
    .map((delta) => (delta.endsWith(']') && /\[reasoning: ([^]*)\]$/.exec(delta)?.[1]) || '')
    .join('');
  const output =
    deltas.length > 0
      ? deltas
          .map((delta) => (delta.endsWith(']') ? delta.replace(/ ?\[(?:reasoning|tool_calls): [^]*$/, '') : delta))
          .join('')
      : outputOf(lines.at(-1)!);
  const calls = /^\[tool_calls: ([^]*)\]$/
    .exec(output)?.[1]
    ?.split(/(?<=\)), (?=[\w.-]+\()/)
    .map((call) => /^([^(]*)\(([^]*)\)$/.exec(call) ?? []);
  const reasons = lines.map(({ text }) => /finish_reason: (\w+)$/.exec(text)?.[1]);
  return withoutUndefined({
    content: (calls ? undefined : output) || undefined,
    reasoning: reasoning || undefined,
    tool_calls: calls?.map(([, name = '', given = '']) => ({ name, arguments: given })),
    finish_reason: reasons.findLast((reason) => reason !== 'None' && reason !== 'streaming_complete'),
  });
}
