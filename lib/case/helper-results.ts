import type { SummaryBlock } from './block';
import type { AssembledCase, ModelOutput } from './case';

/** What a helper step adds to a case. Plain data, so that it can be applied to a later version of the case. */
export type HelperResult = { output: ModelOutput } | { summary: SummaryBlock };

export function withHelperResult(subject: AssembledCase, result: HelperResult): AssembledCase {
  if ('output' in result) return { ...subject, model_outputs: [...(subject.model_outputs ?? []), result.output] };
  const { id, org, user, session } = result.summary;
  // Another user's summary may have the same id.
  const at = subject.blocks.findIndex(
    (block) =>
      block.id === id &&
      block.kind === 'summary' &&
      block.org === org &&
      block.user === user &&
      block.session === session,
  );
  return { ...subject, blocks: at < 0 ? [...subject.blocks, result.summary] : subject.blocks.with(at, result.summary) };
}
