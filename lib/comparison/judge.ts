// Holds an answer to a case's expectations.
import { RE2JS } from 're2js';
import type { Expectations } from '../case/expectations';
import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';
import type { Citable } from '../case/plan';
import { citationsIn } from '../diagnosis/citations';
import type { FactFinder } from '../diagnosis/facts';
import { basicMisses, type Miss, type Said } from './misses';
import { isRefusal } from './refusal';

const FLAGS: Record<string, number> = { i: RE2JS.CASE_INSENSITIVE, m: RE2JS.MULTILINE, s: RE2JS.DOTALL };

/** RE2 takes linear time on any pattern, so no row can hang the page. */
export function patternOf(written: string): RE2JS {
  const [, source = written, flags = ''] = /^\/(.+)\/([gimsu]*)$/s.exec(written) ?? [];
  if (source.length > LIMITS.patternChars) throw new InputError('long_pattern', { limit: LIMITS.patternChars });
  try {
    const bits = [...flags].reduce((all, letter) => all | (FLAGS[letter] ?? 0), 0);
    return RE2JS.compile(RE2JS.translateRegExp(source.normalize('NFC')), bits);
  } catch {
    throw new InputError('bad_pattern', { pattern: written });
  }
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function citationMisses(text: string, wanted: Expectations['cites'], citables: Citable[]): Miss[] {
  if (!wanted) return [];
  const cited = new Set(citationsIn(text, citables).flatMap(({ verdict, block }) => (verdict === 'ok' ? block! : [])));
  if (wanted === true) return cited.size > 0 ? [] : [{ code: 'cites_nothing' }];
  const plain = (name: string | number | undefined): string => String(name).normalize('NFC').toLowerCase();
  const names = citables
    .filter(({ id }) => cited.has(id))
    .flatMap(({ id, citation, names = [] }) => [id, citation, ...names]);
  return wanted.filter((name) => !names.map(plain).includes(plain(name))).map((what) => ({ code: 'not_cited', what }));
}

function callMisses({ toolCalls }: Said, wanted: Expectations['calls_tool']): Miss[] {
  const called = toolCalls.map((call) => call.function.name);
  if (wanted === false) return called.map((what) => ({ code: 'called', what }));
  if (wanted === true) return called.length > 0 ? [] : [{ code: 'no_call' }];
  const isCalled = (name: string): boolean => called.some((each) => each.toLowerCase() === name.toLowerCase());
  return (wanted ?? []).filter((name) => !isCalled(name)).map((what) => ({ code: 'not_called', what }));
}

/** None when it passes. Thinking is not judged. */
export function missesOf(said: Said, expect: Expectations, citables: Citable[], finder: FactFinder): Miss[] {
  const text = said.answer.text.normalize('NFC').trim();
  const { facts = [], not_contains = [], pattern = [], refuses } = expect;
  const unless = (holds: boolean, code: Miss['code'], what?: string): Miss[] => (holds ? [] : [{ code, what }]);
  return [
    ...basicMisses(said, facts, finder),
    ...not_contains.flatMap((what) => unless(!finder.has(text, [what]), 'holds', what)),
    ...pattern.flatMap((what) => unless(patternOf(what).test(text), 'no_match', what)),
    ...citationMisses(text, expect.cites, citables),
    ...unless(!expect.valid_json || isJson(text), 'not_json'),
    ...callMisses(said, expect.calls_tool),
    ...unless(refuses === undefined || refuses === isRefusal(text), refuses ? 'answers' : 'refuses'),
  ];
}
