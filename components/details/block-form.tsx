import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isKnown, type Block, type KnownBlock } from '@/lib/case/block';
import { withBlockField } from '@/lib/case/block-edits';
import { parseJson, toPlain } from '@/lib/case/json';
import { valueAt } from '@/lib/case/paths';
import type catalogue from '@/messages/en.json';
import { editAssembled } from '../state/case-store';
import { select } from '../state/view-store';
import { listIn, TextField } from '../ui/fields';

type FieldName = keyof (typeof catalogue)['fields'];

const OWN_FIELDS: Record<KnownBlock['kind'], FieldName[]> = {
  document: ['document', 'source', 'pages', 'owner', 'trust', 'effective', 'expires', 'supersedes', 'found_by'],
  history: [],
  summary: ['made_from', 'made_at', 'made_by'],
  tool: ['group', 'keywords', 'returns'],
  guideline: ['group'],
  tool_result: ['tool', 'arguments', 'fetched_at', 'schema'],
};
const LISTS: FieldName[] = ['supersedes', 'made_from', 'keywords', 'scope'];
const JSON_FIELDS: FieldName[] = ['returns', 'schema', 'arguments'];
/** A half-typed restriction would deny the block, and take this form away with it. */
const SETTLED_ON_BLUR: FieldName[] = ['id', 'document', 'org', 'user', 'session', 'scope', 'made_from'];

function textOf(value: unknown, name: FieldName): string {
  if (LISTS.includes(name)) return ((value as string[] | undefined) ?? []).join(', ');
  return typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');
}

function valueIn(text: string, name: FieldName): unknown {
  if (!text.trim()) return undefined;
  if (LISTS.includes(name)) return listIn(text);
  const isJson = JSON_FIELDS.includes(name) || (['found_by', 'pages'].includes(name) && /^\s*[{[]/.test(text));
  return isJson ? toPlain(parseJson(text)) : text;
}

/** Everything about a block but its text. */
export function BlockForm({ block, index }: { block: Block; index: number }): ReactNode {
  const t = useTranslations('fields');
  const names: FieldName[] = [
    'title',
    'id',
    'priority',
    ...(isKnown(block) ? OWN_FIELDS[block.kind] : []),
    'org',
    'user',
    'session',
    'scope',
  ];
  const set = (name: FieldName, text: string): void =>
    editAssembled(
      (subject) => {
        const next = withBlockField(subject, index, name, valueIn(text, name));
        if (name === 'id') select({ block: next.blocks[index]!.id });
        return next;
      },
      SETTLED_ON_BLUR.includes(name) ? undefined : `block ${index} ${name}`,
    );
  return (
    <div className="grid grid-cols-[repeat(auto-fill,minmax(8rem,1fr))] gap-x-2 gap-y-1.5">
      {names.map((name) => (
        <TextField
          key={name}
          label={t(name)}
          field={name}
          className={JSON_FIELDS.includes(name) || name === 'found_by' ? 'col-span-2' : undefined}
          commitsOnBlur={SETTLED_ON_BLUR.includes(name)}
          value={textOf(valueAt(block, [name]), name)}
          onChange={(text) => set(name, text)}
        />
      ))}
    </div>
  );
}
