// Where turns start in a prompt's text, whatever the template.
import type { Planned } from '../assembly/engine';
import type { PromptTokens, Span } from '../chat/prompt-tokens';

/** The first text that is the conversation's, and not the instructions'. */
export const firstTurnSpan = ({ spans }: PromptTokens): Span | undefined =>
  spans.find(({ layer }) => layer === 'history' || layer === 'question');

/** Where the turn that holds a span opens: at the framing that its message begins with. With no span, at the end. */
export function turnStart({ prompt: { spans, text }, counter }: Planned, span: Span | undefined): number {
  if (!span) return text.length;
  const { turn } = counter.model.markers;
  const opening = spans.findLast(
    ({ layer, start, end }) =>
      layer === 'template' && end <= span.start && turn.some((marker) => text.slice(start, end).includes(marker)),
  );
  return opening?.block === undefined ? (opening?.end ?? span.start) : opening.start;
}
