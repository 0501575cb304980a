import { createTwoFilesPatch } from 'diff';
import { Document } from 'yaml';
import { isImported, type Case } from '../case/case';
import { indentJson } from '../case/json-spelling';
import { valueAt } from '../case/paths';
import { yamlText } from '../case/yaml-text';
import { applyChange, type Change } from './change';

/** The texts are laid out alike, so that only what the fix changes differs. Numbers keep their spelling. */
const laidOut = (json: string): string => `${indentJson(json)}\n`;

/** Only the fields that the edits touch: a diff is made to be passed on, and its context must not quote a denied block. */
function touched(subject: Case, { edits }: Change): string {
  const fields: Record<string, unknown> = {};
  const blocks: unknown[] = [];
  for (const { path } of edits) {
    if (path[0] !== 'blocks') fields[path[0]!] = valueAt(subject, path.slice(0, 1));
    else blocks.push({ id: valueAt(subject, [...path.slice(0, 2), 'id']), [path[2]!]: valueAt(subject, path) });
  }
  const excerpt = JSON.parse(JSON.stringify({ ...fields, blocks: blocks.length > 0 ? blocks : undefined }));
  return Object.keys(excerpt).length > 0 ? yamlText(new Document(excerpt), { lineWidth: 120 }) : '';
}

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
    : patch('case.yaml', touched(subject, change), touched(changed, change));
}
