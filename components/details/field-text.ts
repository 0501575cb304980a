// Reads and writes one editable text of a case.
import { isImported, parseCase, type Case } from '@/lib/case/case';
import { withRequestJson } from '@/lib/case/edits';
import { valueAt, withValue } from '@/lib/case/paths';
import { jsonSourceAt, parseJson, toPlain } from '@/lib/case/json';
import { indentJson } from '@/lib/case/json-spelling';
import { withText } from '@/lib/chat/content';
import { contentText } from '@/lib/chat/read-request';
import type { Field } from '@/lib/worker/block-views';
import type { Inspection } from '@/lib/worker/inspection';

export function readField(subject: Case, { path, isJson }: Field, defaults: Inspection['defaults']): string {
  if (!isImported(subject)) {
    const value = valueAt(subject, path) ?? valueAt(defaults, path);
    return isJson ? JSON.stringify(value ?? {}, null, 2) : String(value ?? '');
  }
  const source = jsonSourceAt(subject.request, path) ?? 'null';
  return isJson ? indentJson(source) : contentText(parseJson(source), '', path);
}

/** Throws an input error when the text should be JSON and is not. */
export function writeField(subject: Case, { path, isJson }: Field, text: string): Case {
  const json = isJson ? parseJson(text) : undefined;
  if (isImported(subject)) {
    if (isJson) return withRequestJson(subject, path, text.trim());
    // Only a list of parts has anything to keep.
    const source = jsonSourceAt(subject.request, path);
    return withRequestJson(
      subject,
      path,
      JSON.stringify(source?.startsWith('[') ? withText(JSON.parse(source), text) : text),
    );
  }
  return json === undefined
    ? withValue(subject, path, text)
    : parseCase({ ...withValue(subject, path, toPlain(json)) });
}
