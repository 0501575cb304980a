import type catalogue from '../../messages/en.json';
import type { Params } from './codes';

export type Path = (string | number)[];
export type ErrorCode = keyof (typeof catalogue)['errors'];

export interface Place {
  file?: string;
  line?: number;
  column?: number;
  path?: Path;
}

/** An input error as plain data, which can cross a worker boundary or an HTTP response. */
export interface Problem {
  code: ErrorCode;
  params: Params;
  place: Place;
}

/** Something wrong with what the user gave us. The code names a message in the catalogue. */
export class InputError extends Error {
  readonly problem: Problem;

  constructor(code: ErrorCode, params: Params = {}, place: Place = {}) {
    super(`${code} ${JSON.stringify({ params, place })}`);
    this.problem = { code, params, place };
  }
}

/** Runs `work`, letting the caller add what it knows about where an input error lies. */
export function placing<Result>(refine: (place: Place) => Place, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) error.problem.place = refine(error.problem.place);
    throw error;
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof InputError) return error.problem;
  return { code: 'unexpected', params: { detail: error instanceof Error ? error.message : String(error) }, place: {} };
}

export function placeAt(text: string, offset: number): Place {
  const before = text.slice(0, offset);
  return { line: before.split('\n').length, column: offset - before.lastIndexOf('\n') };
}
