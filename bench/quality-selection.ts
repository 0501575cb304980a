// Plans each question over a whole catalogue, and looks for the right tool in the request.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { planCase, type Engine } from '../lib/assembly/engine';
import { withBlocks } from '../lib/case/block-edits';
import { parseCase, type AssembledCase } from '../lib/case/case';
import { readBlocks } from '../lib/importers/read-blocks';
import type { Score } from './quality';

interface Trial {
  /** The user's messages, of which the last is the question. */
  asked: string[];
  tool: string;
}

interface Request {
  messages: { role: string; content: string; tool_calls?: { function: { name: string } }[] }[];
}

const linesOf = <Line>(file: string): Line[] =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function score(name: string, catalogue: string, trials: Trial[], engine: Engine): Score {
  const prompt = { layers: { persona: 'Help.' }, policies: { tool_selection: 'lexical', tool_limit: 8 } };
  const empty = parseCase({ model: 'Qwen/Qwen3-8B', prompt, question: '' }) as AssembledCase;
  const { subject } = withBlocks(
    empty,
    readBlocks('tools.jsonl', readFileSync(catalogue), () => 0),
  );
  const hits = trials.filter(({ asked, tool }) => {
    const turns = asked
      .slice(0, -1)
      .map((content, index) => ({ id: `turn ${index}`, kind: 'history', messages: [{ role: 'user', content }] }));
    const { plan } = planCase({ ...subject, question: asked.at(-1)!, blocks: [...subject.blocks, ...turns] }, engine);
    return JSON.parse(plan.request!).tools?.some(
      (offered: { function: { name: string } }) => offered.function.name === tool,
    );
  });
  return { what: `${name}: 8 of ${subject.blocks.length} tools`, hits: hits.length, total: trials.length };
}

export function selectionQuality(shared: string, engine: Engine): Score[] {
  const bfcl = path.join(shared, 'data/corpus/bfcl_multiple.jsonl');
  const answers = linesOf<{ ground_truth: object[] }>(bfcl.replace('.jsonl', '.answers.jsonl'));
  const english = linesOf<{ question: { content: string }[][] }>(bfcl).map(({ question }, index) => ({
    asked: question[0]!.map(({ content }) => content),
    tool: Object.keys(answers[index]!.ground_truth[0]!)[0]!,
  }));

  // Each distinct point at which a conversation calls a tool.
  const functionChat = path.join(shared, 'data/conformance/functionchat.requests.jsonl');
  const korean = new Map<string, Trial>();
  for (const { messages } of linesOf<Request>(functionChat)) {
    messages.forEach(({ tool_calls: [call] = [] }, index) => {
      const asked = messages.slice(0, index).flatMap(({ role, content }) => (role === 'user' ? content : []));
      if (call) korean.set(asked.join('\n'), { asked, tool: call.function.name });
    });
  }
  return [
    { ...score('BFCL', bfcl, english, engine), target: 97 },
    score('FunctionChat', functionChat, [...korean.values()], engine),
  ];
}
