// Checks what an answer cites against what the model was given.
import { visit } from 'jsonc-parser';
import { LIMITS } from '../case/limits';
import { isSent, type Citable, type Citation } from '../case/plan';

interface Mention {
  start: number;
  end: number;
  /** When it is not the text between `start` and `end`: a number inside a range. */
  name?: string;
  /** It is a citation by its place, even if it names nothing that we know. */
  isCertain: boolean;
}

const LABEL = String.raw`(?:자료|근거|문서|출처|참고|资料|資料|来源|出典|source|doc(?:ument)?|evidence|ref)`;
const NUMBERED = new RegExp(String.raw`^(?:${LABEL}\s*[:#.]?\s*|\^)?(\d{1,3})$`, 'i');
const LABELLED = new RegExp(String.raw`^${LABEL}\s*:\s*`, 'i');
const RANGE = new RegExp(String.raw`^(?:${LABEL}\s*)?(\d{1,3})\s*[-–~]\s*(\d{1,3})$`, 'i');
/** A file name, or an id such as `leave#2` or `ruf_03a1`. Other bracketed words are just words. */
const LOOKS_LIKE_NAME = /^[^\s@]*\p{L}[^\s@]*(?:\.[a-z][a-z\d]{1,4}|[#_~-][\w#~-]*\d\w*)$/iu;
const MARKS =
  /(?<code>```[^]*?(?:```|$)|`[^`\n]*`)|[[【［](?<inner>[^[\]【】［］\n]{1,200})[\]】］](?!\((?:https?:|\/|#))|(?<bare>(?:근거|자료) ?\d{1,3})(?![\d,.]*\s?[개건가만천%\d])/g;
const CITING_KEY =
  /cit(?:ation|e)|evidence|source|^ref|support|(?:chunk|doc|document|block)_?ids?$|^ids$|근거|출처|인용/i;
const MAX_RANGE = 20;

const plain = (name: string): string => name.normalize('NFC').trim().toLowerCase();

function mentionsInText(text: string, offset: number, isKnown: (name: string) => boolean): Mention[] {
  return [...text.matchAll(MARKS)].flatMap(({ groups, index }): Mention[] => {
    const { inner, bare } = groups!;
    const at = offset + index;
    if (bare) return [{ start: at, end: at + bare.length, isCertain: true }];
    if (!inner) return [];
    const items = [...inner.matchAll(isKnown(inner) ? /\S(?:.*\S)?/g : /[^,;，、\s](?:[^,;，、]*[^,;，、\s])?/g)];
    return items.flatMap(({ 0: item, index: within }) => {
      const label = NUMBERED.test(item) ? '' : (LABELLED.exec(item)?.[0] ?? '');
      const place = { start: at + 1 + within + label.length, end: at + 1 + within + item.length };
      const [, from, to] = (isKnown(item) ? undefined : RANGE.exec(item))?.map(Number) ?? [];
      if (from !== undefined && to! > from && to! - from < MAX_RANGE)
        return Array.from({ length: to! - from + 1 }, (_, step) => ({
          ...place,
          name: String(from + step),
          isCertain: true,
        }));
      return { ...place, isCertain: label !== '' || NUMBERED.test(item) || LOOKS_LIKE_NAME.test(item) };
    });
  });
}

/** Where the JSON of an answer starts, if that is what it is. It may stand in a fence. */
export function jsonStartOf(answer: string): number | undefined {
  const opening = /^\s*(?:```(?:json)?\s*)?(?=\{\s*"|\[\s*\{)/i.exec(answer);
  return opening?.[0].length;
}

/** A model that loops can nest without end, which would overflow the parser's stack. */
function endOfShallowPart(answer: string): number {
  let depth = 0;
  for (const { 0: bracket, index } of answer.matchAll(/[[\]{}]/g)) {
    depth = '[{'.includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > LIMITS.nesting) return index;
  }
  return answer.length;
}

/** Values under a key such as `citations` or `evidence_ids`, and marks inside the other texts. */
function mentionsInJson(answer: string, from: number, isKnown: (name: string) => boolean): Mention[] {
  const mentions: Mention[] = [];
  visit(answer.slice(from, endOfShallowPart(answer)), {
    onLiteralValue(value: unknown, offset, length, _line, _column, pathOf) {
      const keys = pathOf().filter((key) => typeof key === 'string');
      const isCiting =
        CITING_KEY.test(keys.at(-1) ?? '') ||
        (/^(?:id|n)$/i.test(keys.at(-1) ?? '') && CITING_KEY.test(keys.at(-2) ?? ''));
      const start = from + offset;
      if (typeof value === 'number' && isCiting && Number.isInteger(value))
        mentions.push({ start, end: start + length, isCertain: true });
      if (typeof value !== 'string') return;
      const inText = mentionsInText(answer.slice(start + 1, start + length - 1), start + 1, isKnown);
      // A quotation under `evidence` is no id.
      const isName =
        isCiting && value.trim() !== '' && (isKnown(value) || !/\s/.test(value.trim()) || NUMBERED.test(value));
      if (isName && !value.startsWith('['))
        mentions.push({ start: start + 1, end: start + length - 1, name: value, isCertain: true });
      else for (const mention of inText) mentions.push(mention);
    },
  });
  return mentions;
}

/** The citations of an answer, in order. A denied block is in no plan, so citing one is `unknown`. */
export function citationsIn(answer: string, sources: Citable[]): Citation[] {
  const byName = new Map<string, Citable[]>();
  const expressions = new Map<string, string>();
  for (const source of sources) {
    const files = source.names?.flatMap((name) => [name, name.split(/[/\\]/).at(-1)!]) ?? [];
    for (const name of new Set([source.id, ...files].map(plain)))
      (byName.get(name) ?? byName.set(name, []).get(name)!).push(source);
    for (const id of source.expressions ?? []) expressions.set(plain(id), source.id);
  }
  const byNumber = new Map(sources.map((source) => [source.citation, source]));
  const isKnown = (name: string): boolean => byName.has(plain(name)) || expressions.has(plain(name));

  const judge = (name: string): Pick<Citation, 'verdict' | 'block'> => {
    const expression = expressions.get(plain(name.replace(/^검색표현\s*|\s*·.*$/g, '')));
    if (expression) return { verdict: 'not_citable', block: expression };
    const numbered = byNumber.get(Number(NUMBERED.exec(name.trim())?.[1]));
    const named = numbered ? [numbered] : (byName.get(plain(name)) ?? []);
    const citable = named.filter(({ layer }) => layer === 'evidence' || layer === 'tool_results');
    const best = citable.find(isSent) ?? citable[0] ?? named[0];
    if (!best) return { verdict: 'unknown' };
    return { verdict: citable.length === 0 ? 'not_citable' : isSent(best) ? 'ok' : 'excluded', block: best.id };
  };

  const json = jsonStartOf(answer);
  const mentions = json === undefined ? mentionsInText(answer, 0, isKnown) : mentionsInJson(answer, json, isKnown);
  return mentions.flatMap(({ start, end, name = answer.slice(start, end), isCertain }) => {
    const judged = judge(name);
    return isCertain || judged.verdict !== 'unknown' ? { start, end, name, ...judged } : [];
  });
}
