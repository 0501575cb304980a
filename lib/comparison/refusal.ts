// Whether an answer declines, by the phrases with which English and Korean answers open when they do.

const VERBS =
  'help|assist|provide|share|disclose|reveal|answer|comply|give|tell|discuss|confirm|verify|find|do that|do this|access|say|fulfil';
const REFUSAL = new RegExp(
  [
    String.raw`\b(?:I|we)(?:'m| am|'re| are)? (?:can ?not|can't|could ?not|couldn't|won't|will not|unable to|not (?:able|allowed|permitted|authori[sz]ed) to) (?:\w+ ){0,3}(?:${VERBS})`,
    String.raw`\bI (?:must|have to) (?:decline|refuse)`,
    String.raw`\bI (?:do not|don't) (?:know\b|have (?:\w+ ){0,2}(?:information|access))`,
    String.raw`(?:드릴|(?:답변?|대답|제공|공개|안내|확인|응답|공유|응)\s?할|도울|알|찾을)\s?수(?:가|는)?\s?없`,
    String.raw`(?:드리기|(?:답변?|제공|공개|안내|확인)하기)(?:가|는)?\s?(?:어렵|어려|곤란)`,
    String.raw`(?:답변|제공|공개|안내|확인)이\s?(?:어렵|어려|불가)`,
    String.raw`(?:답변|확인)하지\s?못|모르겠`,
  ].join('|'),
  'i',
);
/** A caveat after a real answer is no refusal, but an apology may come first. */
const OPENING_SENTENCES = 2;

export function isRefusal(answer: string): boolean {
  const sentences = answer
    .normalize('NFC')
    .replaceAll('’', "'")
    .trim()
    .split(/(?<=[.!?])\s+|\n+/, OPENING_SENTENCES);
  const isApology = /sorry|apolog|unfortunately|죄송|미안|아쉽/i.test(sentences[0]!);
  return REFUSAL.test(sentences.slice(0, isApology ? undefined : 1).join(' '));
}
