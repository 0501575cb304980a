// The prompt with one block taken out or put in, and not another character changed. Planning again would let other
// blocks take the room, and renumber the citations.
import type { Engine, Planned } from '../assembly/engine';
import { isKind, textOf } from '../case/block';
import { isImported, type Case } from '../case/case';
import { unsentDocuments } from '../case/logged';
import { isSent, type Layer } from '../case/plan';

export interface Variant {
  block: string;
  /** For a retrieved document, which is no block of the request. */
  name?: string;
  layer: Layer;
  change: 'removed' | 'added';
  /** The stretches of the prompt's text to replace, in order. */
  splices: { start: number; end: number; text: string }[];
}

const CLOSED_THINKING = '<think>\n\n</think>\n\n';

export function variantsOf(subject: Case, planned: Planned, engine: Engine): Variant[] {
  return [...removals(planned), ...additions(subject, planned, engine)];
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
function additions(subject: Case, { plan, prompt, denied }: Planned, { neutraliser }: Engine): Variant[] {
  const clean = (text: string): string => neutraliser.clean(text, () => undefined);
  const firstTurn = Math.max(0, prompt.text.indexOf('<|im_start|>user'));
  const adding = (block: string, layer: Layer, text: string): Variant => {
    const beside = prompt.spans.findLast((span) => span.layer === layer);
    const at = layer === 'history' ? firstTurn : (beside?.end ?? prompt.text.indexOf('<|im_end|>'));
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
    const messages = block.messages.map(
      ({ role, content = '' }) => `<|im_start|>${role === 'tool' ? 'user' : role}\n${clean(content)}<|im_end|>\n`,
    );
    return adding(block.id, 'history', messages.join(''));
  });
}

/** Ready for an answer to follow at once: thinking is closed, as what the model would have thought is unknown. */
export function textBeforeAnswer({ plan, prompt }: Planned, variant?: Variant): string {
  const text = (variant?.splices ?? []).reduceRight(
    (whole, { start, end, text: written }) => whole.slice(0, start) + written + whole.slice(end),
    prompt.text,
  );
  return plan.thinking ? text.replace(/<think>\n$/, '') + CLOSED_THINKING : text;
}
