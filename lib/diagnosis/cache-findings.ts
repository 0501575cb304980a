// The prefix cache reuses a prompt only up to its first changed token.
import { inEitherForm } from '../chat/hangul-forms';
import { fix, type Edit } from './change';
import { finding, offered, quoted, withoutCode, type Check, type Examination } from './examination';
import { firstTurnSpan, turnStart } from './turns';

const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
const CLOCK = String.raw`\d\d?(?::|시 ?)\d\d`;
/** A time to the second, or a time or an id under a label that says that it is this request's. */
const VOLATILE = inEitherForm(
  new RegExp(
    [
      String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:(?!00(?:[^.]|$))\d\d`,
      String.raw`(?:\bnow\b|current(?:ly)?\b|today|timestamp|\btime\b[ :]*(?:is|:)|현재|지금|오늘)[^\n]{0,50}?(?:${CLOCK}|\b1\d{9})`,
      String.raw`(?:request|trace|run|message|correlation|요청)[ _-]?id[^\n]{0,6}?(?:${UUID}|[\w-]*\d[\w-]{7,})`,
      String.raw`^${UUID}`,
    ].join('|'),
    'im',
  ),
);
/** Less than this is prefilled in no time. */
const WORTH_CACHING_TOKENS = 256;
const OPENING_LAYERS = ['persona', 'rules', 'system'];

/** The line goes to the end of the question, after all that later requests will share. */
function movingToEnd(exam: Examination, id: string | undefined, line: string): Edit[] {
  const question = exam.blocks.findLast(({ label }) => label === 'user');
  if (!question) return [];
  return exam.rewriting((block) => {
    if (block.id === id) return block.text.replace(`${line}\n`, '').replace(line, '');
    return block === question ? `${block.text}\n\n${line}` : block.text;
  });
}

export const checkPrefixCache: Check = (exam) => {
  const { prompt, plan, outcome } = exam;
  const question = exam.spans.findLast(({ layer }) => layer === 'question');
  const [firstTurn, questionStart] = [
    turnStart(exam.planned, firstTurnSpan(prompt)),
    turnStart(exam.planned, question),
  ];
  for (const span of exam.spans.filter(({ layer, start }) => OPENING_LAYERS.includes(layer) && start < firstTurn)) {
    const text = exam.textOf(span);
    const match = VOLATILE.exec(withoutCode(text));
    if (!match) continue;
    const pointer = exam.within(span, match.index, match.index + match[0].length);
    // Evidence that was assembled for this question would not have been shared anyway, nor anything after it.
    const ownEvidence = exam.isImported ? undefined : exam.spans.find(({ layer }) => layer === 'evidence')?.start;
    const shared = exam.within(
      span,
      0,
      Math.min(ownEvidence ?? Infinity, Math.max(questionStart, firstTurn)) - span.start,
    ).tokens![1];
    const cost = shared - pointer.tokens![1];
    const wasCached = (outcome.usage?.cached ?? 0) > pointer.tokens![1] + cost / 2;
    if (cost < WORTH_CACHING_TOKENS || wasCached) return [];
    const lineStart = text.lastIndexOf('\n', match.index) + 1;
    const line = text.slice(lineStart).split('\n')[0]!;
    const isOwnLine = line.length < 2 * match[0].length + 60;
    return [
      finding(
        'prefix_cache_broken',
        'warning',
        { text: quoted(match[0]), at: pointer.tokens![0], tokens: cost, share: cost / plan.input_tokens },
        {
          ...pointer,
          cost,
          fixes: offered(isOwnLine && fix('move_volatile', 'prompt', movingToEnd(exam, span.block, line))),
        },
      ),
    ];
  }
  return [];
};
