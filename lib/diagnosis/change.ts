// A fix as plain data, so that the worker can offer it and the page can apply it.
import type catalogue from '../../messages/en.json';
import { isImported, type Case } from '../case/case';
import type { Params } from '../case/codes';
import type { Path } from '../case/input-error';
import { withJsonAt, withoutItems, withoutJsonAt } from '../case/json-edit';
import { withValue } from '../case/paths';

export type FixCode = keyof (typeof catalogue)['fixes']['what'];

/** No `value` removes what is at the path. */
export type Edit =
  | { in: 'case' | 'request'; path: Path; value?: unknown; items?: undefined }
  | { in: 'request'; path: Path; items: number[] };

export interface Change {
  what: FixCode;
  params: Params;
  /** Where it has to be made for good. */
  where: 'request' | 'prompt' | 'retriever' | 'server';
  /** What makes it here. None for a change that only the server's operator can make. */
  edits: Edit[];
  /** For the server: the flags to start it with. */
  flags?: string;
}

export interface Fix {
  change: Change;
  /** The blocks that were sent, and would no longer be. */
  pushesOut: string[];
}

export const inCase = (path: Path, value?: unknown): Edit => ({ in: 'case', path, value });
export const inRequest = (path: Path, value?: unknown): Edit => ({ in: 'request', path, value });
export const removing = (path: Path, items: number[]): Edit => ({ in: 'request', path, items });

export function fix(what: FixCode, where: Change['where'], edits: Edit[], params: Params = {}): Fix {
  return { change: { what, where, edits, params }, pushesOut: [] };
}

export function serverFix(what: FixCode, flags: string, edits: Edit[] = [], params: Params = {}): Fix {
  return { change: { what, where: 'server', edits, params, flags }, pushesOut: [] };
}

function applied(subject: Case, edit: Edit): Case {
  if (edit.in === 'case') return withValue(subject, edit.path, edit.value);
  if (!isImported(subject)) return subject;
  const { request } = subject;
  if (edit.items) return { ...subject, request: withoutItems(request, edit.path, edit.items) };
  const { path, value } = edit;
  return {
    ...subject,
    request: value === undefined ? withoutJsonAt(request, path) : withJsonAt(request, path, JSON.stringify(value)),
  };
}

export const applyChange = (subject: Case, { edits }: Change): Case => edits.reduce(applied, subject);
