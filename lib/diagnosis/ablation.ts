// The prompt with one block taken out or put in, and not another character changed. Planning again would let other
// blocks take the room, and renumber the citations.
import type { Planned } from '../assembly/engine';
import { cleanMessages } from '../assembly/messages';
import { isKind, textOf, type TurnMessage } from '../case/block';
import { isImported, type Case } from '../case/case';
import { unsentDocuments } from '../case/logged';
import { isSent, type Layer } from '../case/plan';
import { piece, piecesOf, plainText } from '../chat/text';
import { firstTurnSpan, turnStart } from './turns';

export interface Variant {
  block: string;
  /** For a retrieved document, which is no block of the request. */
  name?: string;
  layer: Layer;
  change: 'removed' | 'added';
  /** The stretches of the prompt's text to replace, in order. */
  splices: { start: number; end: number; text: string }[];
}

export function variantsOf(subject: Case, planned: Planned): Variant[] {
  return [...removals(planned), ...additions(subject, planned)];
}

function removals({ prompt: { spans }, imported }: Planned): Variant[] {
  const parts = new Set(imported?.blocks.filter(({ id, whole }) => id !== whole.id).map(({ id }) => id));
  const found = new Map<string, Variant>();
  for (const { block, layer } of spans)
    if (block !== undefined && layer !== 'template' && layer !== 'question' && !found.has(block))
      found.set(block, { block, layer, change: 'removed', splices: [] });
  for (const { block, layer, start, end } of spans) {
    const variant = found.get(block!);
    // A turn goes with its framing. A part of a message shares its framing with the other parts.
    if (variant && (layer !== 'template' || (variant.layer === 'history' && !parts.has(block!))))
      variant.splices.push({ start, end, text: '' });
  }
  return [...found.values()];
}

/** Never a denied block: it has no decision. */
function additions(subject: Case, planned: Planned): Variant[] {
  const { plan, prompt, denied, counter } = planned;
  const clean = (text: string): string => counter.neutraliser.clean(text, () => undefined);
  const firstTurn = turnStart(planned, firstTurnSpan(prompt));
  const instructionsEnd = prompt.spans.findLast(({ layer, end }) => layer !== 'template' && end <= firstTurn)?.end;
  const adding = (block: string, layer: Layer, text: string): Variant => {
    const beside = prompt.spans.findLast((span) => span.layer === layer);
    const at = layer === 'history' ? firstTurn : (beside?.end ?? instructionsEnd ?? firstTurnSpan(prompt)?.end ?? 0);
    const written = layer === 'history' ? text : `\n\n${clean(text)}\n\n`;
    return { block, layer, change: 'added', splices: [{ start: at, end: at, text: written }] };
  };
  if (isImported(subject))
    return unsentDocuments(subject.logged, prompt.text).map(({ id, title, text }) => ({
      ...adding(id, 'evidence', text),
      name: title,
    }));
  const deniedAt = new Set(denied.map(({ index }) => index));
  const permitted = new Map(subject.blocks.flatMap((block, index) => (deniedAt.has(index) ? [] : [[block.id, block]])));
  return plan.decisions.flatMap((decision) => {
    const block = permitted.get(decision.id);
    if (isSent(decision) || !block || !decision.layer) return [];
    if (!isKind(block, 'history'))
      return adding(block.id, decision.layer === 'history' ? 'system' : decision.layer, textOf(block));
    return adding(block.id, 'history', framedTurn(block.messages, planned, clean));
  });
}

/** A turn as the template prints it between the instructions and a question. */
function framedTurn(turn: TurnMessage[], { counter }: Planned, clean: (text: string) => string): string {
  const source = { layer: 'history', block: 'turn' } as const;
  const [system, question] = (['system', 'user'] as const).map((role) => {
    const own = { layer: 'system', block: role } as const;
    return { role, content: piece(role, own), source: own };
  });
  const messages = [system!, ...cleanMessages(turn, source, clean), question!];
  const pieces = piecesOf(counter.format.render({ messages, ending: 'reply' }));
  return plainText(pieces.filter(({ block }) => block === source.block));
}

/** Ready for an answer to follow at once: thinking is closed, as what the model would have thought is unknown. */
export function textBeforeAnswer({ plan, prompt, counter }: Planned, variant?: Variant): string {
  const text = (variant?.splices ?? []).reduceRight(
    (whole, { start, end, text: written }) => whole.slice(0, start) + written + whole.slice(end),
    prompt.text,
  );
  const { think } = counter.model.markers;
  if (!plan.thinking || !think) return text;
  const before = text.trimEnd().endsWith(think.open) ? text.slice(0, text.lastIndexOf(think.open)) : text;
  return `${before}${think.open}\n\n${think.close}\n\n`;
}
