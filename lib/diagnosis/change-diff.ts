import { createTwoFilesPatch } from 'diff';
import { isImported, type Case } from '../case/case';
import { caseText } from '../case/case-text';
import { indentJson } from '../case/json-spelling';
import { applyChange, type Change } from './change';

/** The texts are laid out alike, so that only what the fix changes differs. Numbers keep their spelling. */
const laidOut = (json: string): string => `${indentJson(json)}\n`;

/** A fix as a unified diff of the request, of the case, or of the server's flags. */
export function changeDiff(subject: Case, change: Change): string {
  const patch = (file: string, before: string, after: string): string =>
    createTwoFilesPatch(file, file, before, after, undefined, undefined, { context: 2 }).replace(
      /^(?:Index.*\n)?=+\n/,
      '',
    );
  if (change.flags) return patch('vllm-flags', '', `${change.flags}\n`);
  const changed = applyChange(subject, change);
  return isImported(subject) && isImported(changed) && subject.request !== changed.request
    ? patch('request.json', laidOut(subject.request), laidOut(changed.request))
    : patch('case.yaml', caseText(subject), caseText(changed));
}
