import type { FactFinder } from '../diagnosis/facts';

/** A finished reply, as it is judged. */
export interface Said {
  answer: { text: string };
  toolCalls: { function: { name: string } }[];
  finishReason?: string;
}

/** One way in which an answer fell short. */
export interface Miss {
  code:
    | 'cut_off'
    | 'empty'
    | 'lacks'
    | 'holds'
    | 'no_match'
    | 'cites_nothing'
    | 'not_cited'
    | 'not_json'
    | 'no_call'
    | 'not_called'
    | 'called'
    | 'answers'
    | 'refuses';
  what?: string;
}

/** Every answer must end by itself, say something, and hold the expected facts. */
export function basicMisses({ answer, toolCalls, finishReason }: Said, facts: string[][], finder: FactFinder): Miss[] {
  const isEmpty = answer.text.trim() === '' && toolCalls.length === 0;
  const form: Miss[] = finishReason === 'length' ? [{ code: 'cut_off' }] : isEmpty ? [{ code: 'empty' }] : [];
  const lacking = facts.filter((spellings) => !finder.has(answer.text, spellings));
  return [...form, ...lacking.map(([what]): Miss => ({ code: 'lacks', what }))];
}
