// Turns drafts into conversations. Text that no block changes is built once, so that it is also counted once.
import type { Policies } from '../case/policies';
import { messagesOf, type Chain, type Conversation, type Exchanges, type Message } from '../chat/conversation';
import { framing, Rope, type SourcedText } from '../chat/text';
import type { Draft } from './draft';
import type { EvidenceWriter } from './evidence-writer';
import { fixedId, type Layout, type Section } from './layout';
import { simulatedCall } from './messages';
import type { Slot } from './variables';

interface Fixed {
  layout: Layout;
  evidenceWriter: EvidenceWriter;
  guidelinesIn: Policies['guidelines_in'];
  steps: Message[];
  thinking: boolean;
}

type RopedSection = (Rope | Slot)[];

const BLANK_LINE = framing('\n\n');
const GUIDELINES_CALL = { id: 'call_guidelines', name: 'get_guidelines', argumentsJson: '{}' };
const SYSTEM = { layer: 'system' } as const;
const CONTEXT = { layer: 'system', block: fixedId('context_template') } as const;
const QUESTION = { layer: 'question', block: fixedId('question') } as const;

export const historyOf = (chain: Chain<Message[]>): Exchanges => ({ chain, growsAt: 'start' });
export const resultsOf = (chain: Chain<Message[]>): Exchanges => ({ chain, growsAt: 'end' });

export function composer({
  layout,
  evidenceWriter,
  guidelinesIn,
  steps,
  thinking,
}: Fixed): (draft: Draft) => Conversation {
  const [system, beforeHistory, afterHistory, user] = [
    layout.system,
    layout.beforeHistory,
    layout.afterHistory,
    layout.user,
  ].map((sections) => sections.filter((section) => section.length > 0).map(withRopes)) as [
    RopedSection[],
    RopedSection[],
    RopedSection[],
    RopedSection[],
  ];
  const toolSection = layout.toolSection && withRopes(layout.toolSection);

  return (draft) => {
    const slots = { rag_context: evidenceWriter.text(draft.evidence), tool_definitions: draft.toolLines };
    const add = (content: SourcedText[], section: RopedSection): SourcedText[] => {
      const filled: SourcedText[] = [];
      for (const part of section) {
        const text = typeof part === 'string' ? slots[part] : part;
        if (text) filled.push(text);
      }
      if (filled.length > 0) content.push(content.length > 0 ? [BLANK_LINE, filled] : filled);
      return content;
    };
    const opening = system.reduce(add, []);
    if (draft.summaries) add(opening, [draft.summaries]);
    if (toolSection && draft.tools) add(opening, toolSection);
    if (draft.guidelines && guidelinesIn === 'system') add(opening, [draft.guidelines]);

    const messages: Conversation['messages'] = [{ role: 'system', content: opening, source: SYSTEM }];
    const [before, after] = [beforeHistory.reduce(add, []), afterHistory.reduce(add, [])];
    if (before.length > 0) messages.push({ role: 'user', content: before, source: CONTEXT });
    if (draft.turns) messages.push(historyOf(draft.turns));
    if (after.length > 0) messages.push({ role: 'system', content: after, source: CONTEXT });
    messages.push({ role: 'user', content: user.reduce(add, []), source: QUESTION });
    if (draft.guidelines && guidelinesIn === 'tool')
      messages.push(
        ...simulatedCall(GUIDELINES_CALL, draft.guidelines, { layer: 'guidelines', block: draft.firstGuideline }),
      );
    const results: Conversation['messages'] = draft.results ? [resultsOf(draft.results)] : [];
    return {
      messages: messages.concat(steps[0]?.role === 'tool' ? messagesOf(results) : results, steps),
      tools: layout.inlineTools ? undefined : draft.tools,
      thinking,
      ending: 'reply',
    };
  };
}

function withRopes(section: Section): RopedSection {
  const roped: RopedSection = [];
  for (const part of section) {
    const last = roped.at(-1);
    if (typeof part === 'string') roped.push(part);
    else if (last instanceof Rope) last.parts.push(part);
    else roped.push(new Rope([part]));
  }
  return roped;
}
