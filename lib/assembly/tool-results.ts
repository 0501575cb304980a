// Encodes a case's tool results, and cuts each to `tool_result_max`.
import { isKind, textOf, type Block, type ToolResultBlock, type TurnMessage } from '../case/block';
import { fromPlain } from '../case/json';
import { losslessJson } from '../case/json-spelling';
import type { ResultReport } from '../case/plan';
import type { Policies } from '../case/policies';
import type { ResultWriter, WrittenResult } from '../results/result-writer';
import { excluded, type Candidate } from './candidate';
import { fixedId } from './layout';
import { callFor } from './messages';

interface Encoder {
  writer: ResultWriter;
  encoding: Policies['result_encoding'];
  maxTokens?: number;
}

export interface Encoded {
  candidates: Candidate[];
  steps: TurnMessage[];
  reports: ResultReport[];
}

/** Whose data it is, and of when, decides what it can be used for. */
function headingOf({ user, fetched_at }: ToolResultBlock): string | undefined {
  return [user && `user=${user}`, fetched_at && `fetched_at=${fetched_at}`].filter(Boolean).join(' ') || undefined;
}

export function encodeResults(
  candidates: Candidate[],
  steps: TurnMessage[],
  blocks: Block[],
  encoder: Encoder,
): Encoded {
  const { writer, maxTokens = Infinity } = encoder;
  const encoding = encoder.encoding ?? undefined;
  const reports: ResultReport[] = [];
  const schemas = new Map(
    blocks.flatMap((block) => (isKind(block, 'tool') ? [[block.definition.name, block.returns]] : [])),
  );
  const report = (id: string, tool: string, { text: _text, isOver: _isOver, ...rest }: WrittenResult): number =>
    reports.push({ id, tool, ...rest });

  const encodedBlocks = candidates.map((candidate): Candidate => {
    const { block } = candidate;
    if (!isKind(block, 'tool_result')) return candidate;
    const { name, argumentsJson } = callFor(block, String);
    const text = typeof block.result === 'object' ? losslessJson(fromPlain(block.result)) : textOf(block);
    // The call counts against the layer too.
    const room = Math.max(0, maxTokens - writer.count(`{"name": "${name}", "arguments": ${argumentsJson}}`));
    const written = writer.write(
      { text, schema: block.schema ?? schemas.get(name), heading: headingOf(block) },
      encoding,
      room,
    );
    report(block.id, name, written);
    const { rows, omitted, isOver } = written;
    return {
      ...candidate,
      block: { ...block, result: written.text },
      ruledOut: candidate.ruledOut ?? (isOver ? excluded('over_result_max', { limit: maxTokens }) : undefined),
      ifSent:
        omitted > 0
          ? { outcome: 'compressed', reason: 'rows_omitted', params: { rows, omitted, limit: maxTokens } }
          : candidate.ifSent,
    };
  });

  const calls = steps.flatMap(({ tool_calls = [] }) => tool_calls);
  let answered = 0;
  const encodedSteps = steps.map((message): TurnMessage => {
    if (message.role !== 'tool') return message;
    const inOrder = calls[answered++];
    const tool =
      message.name ?? (calls.find(({ id }) => id && id === message.tool_call_id) ?? inOrder)?.function.name ?? '';
    const written = writer.write({ text: message.content ?? '', schema: schemas.get(tool) }, encoding, maxTokens);
    report(fixedId('steps'), tool, written);
    return { ...message, content: written.text };
  });
  return { candidates: encodedBlocks, steps: encodedSteps, reports };
}
