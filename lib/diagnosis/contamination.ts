// Context of another user or session that reached the model.
import { isKind, textOf } from '../case/block';
import { isImported } from '../case/case';
import { otherOwnerOf } from '../case/logged';
import { finding, type Check, type Examination } from './examination';

/** A shorter text may be in two people's contexts by chance. */
const MIN_CHARS = 24;
const OWNER_LINE = /\b(user|session)_?id["']?\s*[:=]\s*["']?([\w@.-]*\w)/gi;

interface Foreign {
  text: string;
  owner: 'user' | 'session';
}

/** What is known to be someone else's: denied blocks, or retrieved documents that name another owner. */
function foreignTexts({ subject, planned }: Examination): Foreign[] {
  if (isImported(subject)) {
    const { logged = {} } = subject;
    return (logged.retrieved ?? []).flatMap((document) => {
      const owner = otherOwnerOf(document, logged);
      return owner && document.text ? { text: document.text, owner } : [];
    });
  }
  const deniedAt = new Set(planned.denied.map(({ index }) => index));
  const ownTurns = new Set(
    subject.blocks.flatMap((block, index) =>
      isKind(block, 'history') && !deniedAt.has(index) ? block.messages.map(({ content }) => content) : [],
    ),
  );
  return planned.denied.flatMap(({ index, reason }): Foreign[] => {
    const block = subject.blocks[index]!;
    // An assistant says the same to many, so only what the other user said is theirs.
    const texts = isKind(block, 'history')
      ? block.messages.flatMap(({ role, content = '' }) =>
          role === 'user' && !ownTurns.has(content) && content !== subject.question ? content : [],
        )
      : [textOf(block)];
    return reason === 'user' || reason === 'session' ? texts.map((text) => ({ text, owner: reason })) : [];
  });
}

/** It names the block that was sent, and nothing of a denied one. */
export const checkContamination: Check = (exam) => {
  const logged = isImported(exam.subject) ? exam.subject.logged : undefined;
  const asker = { user: logged?.user ?? exam.body.user, session: logged?.session };
  const found = new Map<string | undefined, ReturnType<typeof finding>>();
  const report = (at: number, length: number, owner: string): void => {
    const span = exam.spans.find(({ end }) => end > at)!;
    const pointer = exam.within(span, at - span.start, at - span.start + length);
    found.set(
      span.block,
      found.get(span.block) ?? finding('contamination', 'error', { owner, id: span.block ?? '' }, pointer),
    );
  };
  for (const { text, owner } of foreignTexts(exam)) {
    const at = text.trim().length >= MIN_CHARS ? exam.prompt.text.indexOf(text.trim()) : -1;
    if (at >= 0) report(at, text.trim().length, owner);
  }
  for (const span of exam.isImported && (asker.user ?? asker.session)
    ? exam.spans.filter(({ layer }) => layer === 'evidence')
    : []) {
    for (const { 0: whole, 1: field, 2: value, index } of exam.textOf(span).matchAll(OWNER_LINE)) {
      const owner = field!.toLowerCase() as 'user' | 'session';
      if (asker[owner] && asker[owner] !== value) report(span.start + index, whole.length, owner);
    }
  }
  return [...found.values()];
};
