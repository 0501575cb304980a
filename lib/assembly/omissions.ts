import { isSent, type Decision, type Notice } from '../case/plan';
import type { PromptTokens } from '../chat/prompt-tokens';

/** Blocks that are in the request, and that the model's own template leaves out, as many do with tools. */
export function omissions(decisions: Decision[], { spans }: PromptTokens): Notice[] {
  const printed = new Set(spans.filter(({ layer }) => layer !== 'template').map(({ block }) => block));
  const isMeant = (decision: Decision): boolean =>
    decision.reason === 'not_rendered' ? decision.layer === 'tools' : isSent(decision) && decision.reason !== 'as_sent';
  const lost = decisions.filter((decision) => isMeant(decision) && !printed.has(decision.id));
  return [...new Set(lost.map(({ layer }) => layer!))].map((layer) => {
    const own = lost.filter((decision) => decision.layer === layer);
    return { code: 'template_omits', severity: 'warning', params: { layer, count: own.length }, block: own[0]!.id };
  });
}
