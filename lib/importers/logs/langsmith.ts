// LangSmith's runs: one, a tree of them, or the batch in which its client sends their starts and ends.
import type { Call, Importer, Retrieval } from './call';
import { documentsOf, idOf } from './documents';
import { outcomeOf, usageOf } from './outcome';
import { payloadOf, settingsOf, withTools } from './payload';
import { nodeOf, nodesOf, textOf, type Node } from './values';

function readRun(run: Node): (Call | Retrieval)[] {
  const trace = textOf(run.trace_id);
  const children = nodesOf(run.child_runs).flatMap(readRun);
  if (run.run_type === 'retriever') return [{ trace, documents: documentsOf(run.outputs) }, ...children];
  if (run.run_type !== 'llm') return children;
  const { metadata, invocation_params } = nodeOf(run.extra);
  const { ls_model_name, user_id, session_id, thread_id } = nodeOf(metadata);
  const payload = withTools(payloadOf(run.inputs), nodeOf(invocation_params).tools);
  const outcome = outcomeOf(run.outputs);
  const call: Call = {
    source: 'LangSmith',
    isTrace: true,
    trace,
    title: textOf(run.name),
    at: textOf(run.start_time),
    user: idOf(user_id),
    session: idOf(session_id, thread_id),
    request: { ...payload, settings: { model: ls_model_name, ...settingsOf(invocation_params), ...payload.settings } },
    reply: outcome.reply,
    usage: outcome.usage ?? usageOf(run),
    error: textOf(run.error),
  };
  return [call, ...children];
}

export const importLangSmith: Importer = (value) => {
  const root = nodeOf(value);
  if (typeof root.run_type === 'string') return readRun(root);
  const starts = nodesOf(root.post ?? root.runs);
  if (!starts.some((run) => typeof run.run_type === 'string')) return undefined;
  const ends = new Map(
    nodesOf(root.patch).map((end) => [end.id, Object.entries(end).filter(([, item]) => item !== null)]),
  );
  return starts.flatMap((start) => readRun({ ...start, ...Object.fromEntries(ends.get(start.id) ?? []) }));
};
