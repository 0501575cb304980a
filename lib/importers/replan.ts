// Turns a request as it was sent into a case whose evidence, tools and turns the assembler may choose among.
import type { Planned } from '../assembly/engine';
import type { ImportedBlock } from '../assembly/imported-blocks';
import { parseCase, type AssembledCase, type ImportedCase } from '../case/case';
import { isRecord } from '../case/fields';
import { toPlain } from '../case/json';
import { unsentDocuments } from '../case/logged';
import type { Prompt } from '../case/prompt';
import { citedAs } from '../chat/segments';

type Node = Record<string, unknown>;

const DEFAULT_RESERVE = 1024;
const SAMPLING = ['temperature', 'top_p', 'top_k', 'min_p', 'presence_penalty', 'seed'];

/** The usual format would print our own ids where the titles go. */
const UNTITLED = { evidence_format: 'template', evidence_template: '[{n}] {text}' };

const joined = (blocks: ImportedBlock[]): string =>
  blocks
    .map(({ text }) => text.trim())
    .filter(Boolean)
    .join('\n\n');

/** Without its marker, as the evidence format writes one of its own. */
function documentOf({ id, text, marker = '' }: ImportedBlock): Node {
  const body = text.trim().startsWith(marker) ? text.trim().slice(marker.length) : text;
  const bare = marker.startsWith('<') ? body.replace(/(?:<\/\w+>\s*){1,2}$/, '') : body;
  const title = citedAs(marker).names.find((name) => !/^\D{0,10}\d{1,3}$/.test(name));
  return { id, kind: 'document', title, text: bare.trim() || text };
}

function messageOf({ whole }: ImportedBlock, written: Node): Node {
  const { role, tool_calls, tool_call_id, reasoning, reasoning_content } = written;
  return { role, content: whole.text, tool_calls, tool_call_id, reasoning: reasoning ?? reasoning_content };
}

/** `under` lends its budget and policies. The request's own instructions stay. */
export function replanned(subject: ImportedCase, { plan, prompt, imported }: Planned, under?: Prompt): AssembledCase {
  const { blocks, request } = imported!;
  const body = toPlain(imported!.body) as Node;
  const writtenAt = ({ path: [list, index] }: ImportedBlock): Node => (body[list] as Node[])[index]!;
  const parts = blocks.filter(({ path }) => path[0] === 'messages');
  const asked = parts.findLast(({ whole }) => whole.layer === 'question')?.path[1] ?? Infinity;
  const isInTurn = ({ label, path }: ImportedBlock): boolean =>
    ['user', 'assistant', 'tool'].includes(label) && path[1] !== asked;
  const loose = parts.filter((block) => !isInTurn(block));
  const inLayers = (...layers: string[]): ImportedBlock[] => loose.filter(({ layer }) => layers.includes(layer));

  const turns: Node[][] = [];
  const steps: Node[] = [];
  for (const block of parts.filter((each) => isInTurn(each) && each.start === 0)) {
    const message = messageOf(block, writtenAt(block));
    if (block.path[1] > asked) steps.push(message);
    else if (block.label === 'user' || (block.label === 'assistant' && turns.length === 0)) turns.push([message]);
    // A result that nothing called cannot open a turn, and the model read it as the user's.
    else if (turns.length === 0) turns.push([{ role: 'user', content: message.content }]);
    else turns.at(-1)!.push(message);
  }

  const unsent = unsentDocuments(subject.logged, prompt.text).map((document) => ({ ...document, kind: 'document' }));
  const tools = blocks
    .filter(({ path }) => path[0] === 'tools')
    .map((block) => ({ id: block.id, kind: 'tool', definition: writtenAt(block) }));
  const documents = inLayers('evidence').map(documentOf);
  const hasTitles = documents.some(({ title }) => title);
  const instructions = loose.filter(({ layer }) => !['evidence', 'question', 'rules'].includes(layer));
  const texts = Object.entries({ persona: joined(instructions), rules: joined(inLayers('rules')) });
  // A layer is a template and logged text is not, so text with braces goes in as a variable.
  const variables = texts.filter(([, text]) => text.includes('{'));
  const layers = texts
    .filter(([name, text]) => text || name === 'persona')
    .map(([name, text]) => [name, text.includes('{') ? `{${name}}` : text]);
  const reserve = plan.output_reserve > 0 && plan.output_reserve < plan.window ? plan.output_reserve : DEFAULT_RESERVE;

  const made = {
    model: plan.model,
    served_as: request.model === plan.model || imported!.kinship === 'foreign' ? undefined : request.model,
    window: plan.window,
    chat_template: subject.chat_template,
    thinking: plan.thinking,
    sampling: Object.fromEntries(SAMPLING.flatMap((name) => (body[name] == null ? [] : [[name, body[name]]]))),
    prompt: {
      budget: under?.budget ?? { response_reserve: Math.min(reserve, plan.window >> 1) },
      policies: { ...(!hasTitles && UNTITLED), ...under?.policies },
      response_format: isRecord(body.response_format) ? body.response_format : undefined,
      layers: Object.fromEntries(layers),
    },
    variables: variables.length > 0 ? Object.fromEntries(variables) : undefined,
    question: joined(inLayers('question')),
    steps: steps.length > 0 ? steps : undefined,
    blocks: [
      ...documents,
      ...unsent,
      ...tools,
      ...turns.map((messages, index) => ({ id: `turn-${index + 1}`, kind: 'history', messages })),
    ],
    expect: subject.expect,
  };
  return parseCase(JSON.parse(JSON.stringify(made))) as AssembledCase;
}
