// A set of cases and questions, and the case that each row stands for.
import type { Engine } from '../assembly/engine';
import { isKind, type Block } from '../case/block';
import { isImported, type AssembledCase, type Case } from '../case/case';
import { digestOf } from '../case/digest';
import { InputError } from '../case/input-error';
import { taskNamed } from '../case/tasks';
import { ROW_DOCUMENT, type Question } from '../importers/questions';
import type { Item } from '../importers/read-set';
import { byScore, indexed, queryOf } from '../relevance/rank';
import { assembled } from './variant';

export type SetRow = Item & {
  /** Stays the same when the row's expectations change, so that its answers and marks stay with it. */
  id: string;
  /** The file that it came from, or the saved case's name. */
  source: string;
};

export interface GoldenSet {
  /** What a question is asked with, unless it names a base case. Its variables also fill the gaps of every case. */
  setting: AssembledCase;
  rows: SetRow[];
  bases: Record<string, Case>;
  documents: Block[];
  /** How many passages a question with no evidence draws from the documents. */
  top: number;
}

export const DEFAULT_TOP = 5;
/** In the browser, which keeps every plan and answer of a set in memory. */
export const MAX_ROWS = 10_000;

/** Twins in one file are numbered. */
export function rowsOf(items: Item[], source: string): SetRow[] {
  const seen = new Map<string, number>();
  return items.map((item) => {
    const asked =
      'question' in item
        ? item.question.question
        : isImported(item.subject)
          ? item.subject.request
          : item.subject.question;
    const digest = digestOf(`${source}\n${asked}`).slice(0, 16);
    seen.set(digest, (seen.get(digest) ?? 0) + 1);
    return { ...item, source, id: `${digest}-${seen.get(digest)}` };
  });
}

/** A case, less everything that belongs to its own question. */
export function settingOf(subject: AssembledCase): AssembledCase {
  const { format, model, served_as, window, prompt, variables, now, sampling, chat_template } = subject;
  return {
    format,
    model,
    served_as,
    window,
    prompt,
    variables,
    now,
    sampling,
    chat_template,
    question: '',
    blocks: [],
  };
}

export const isRanked = (row: SetRow, { documents }: GoldenSet): boolean =>
  'question' in row && !row.question.base && row.question.evidence.length === 0 && documents.length > 0;

const indexes = new WeakMap<Block[], ReturnType<typeof indexed>>();

/** Any tools or guidelines among the documents go with every question. */
function topPassages(question: string, { documents, top }: GoldenSet): Block[] {
  const passages = documents.filter((block) => isKind(block, 'document'));
  const scoresOf =
    indexes.get(documents) ?? indexed(passages.map(({ title, text }) => (title ? `${title}\n${text}` : text)));
  indexes.set(documents, scoresOf);
  const scores = scoresOf(queryOf(question));
  const best = byScore(scores)
    .slice(0, top)
    .filter((index) => scores[index]! > 0);
  const others = documents.filter((block) => !isKind(block, 'document'));
  return [...best.map((index, rank) => ({ ...passages[index]!, priority: rank + 1 })), ...others];
}

function askedWith(base: AssembledCase, asked: Question, evidence: Block[]): AssembledCase {
  const { steps: _steps, title: _title, asker, ...rest } = base;
  const task = asked.task === undefined ? undefined : taskNamed(asked.task);
  return {
    ...rest,
    title: asked.name,
    question: asked.question,
    expect: asked.expect,
    variables: { ...base.variables, ...asked.variables },
    policies: (task ?? base.policies) && { ...base.policies, task },
    // The row's own evidence is meant for this asker.
    asker: asker && { ...asker, documents: [...(asker.documents ?? []), ROW_DOCUMENT] },
    blocks: [...evidence, ...base.blocks],
  };
}

export function caseOfRow(row: SetRow, set: GoldenSet, engine: Engine): Case {
  if ('subject' in row) return row.subject;
  const { base, evidence, question } = row.question;
  if (base !== undefined && !Object.hasOwn(set.bases, base)) throw new InputError('unknown_base', { base });
  return askedWith(
    base === undefined ? set.setting : assembled(set.bases[base]!, engine),
    row.question,
    isRanked(row, set) ? topPassages(question, set) : evidence,
  );
}

const baseKey = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/^.*[/\\]|\.(?:ya?ml|json)$/g, '')
    .trim();

/** By its title or its file's name, in any letter case. */
export function findBase(base: string, candidates: { source: string; subject: Case }[]): Case | undefined {
  const found = candidates.filter(({ source, subject }) =>
    [source, subject.title].some((name) => name !== undefined && baseKey(name) === baseKey(base)),
  );
  if (new Set(found.map(({ subject }) => JSON.stringify(subject))).size > 1)
    throw new InputError('ambiguous_base', { base });
  return found[0]?.subject;
}
