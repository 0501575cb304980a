import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isKind } from '@/lib/case/block';
import type { Asker, AssembledCase } from '@/lib/case/case';
import { editAssembled } from '../state/case-store';
import { Button } from '../ui/button';
import { CheckField, TextField } from '../ui/fields';

const IDENTITY = ['org', 'user', 'session'] as const;
type Identity = Pick<Asker, (typeof IDENTITY)[number]>;

const MAX_PEOPLE = 12;
const MAX_CHECKBOXES = 200;

const documentsIn = ({ blocks }: AssembledCase): string[] =>
  blocks.flatMap((block) => (isKind(block, 'document') ? (block.document ?? block.id) : []));

/** A first asker starts with every document, so that naming one does not empty the prompt. */
function change(changes: Partial<Asker>, field?: string): void {
  editAssembled((subject) => {
    const asker = subject.asker ?? { documents: [...new Set(documentsIn(subject))] };
    return { ...subject, asker: { ...asker, ...changes } };
  }, field);
}

const nameOf = ({ user, org, session }: Identity): string =>
  [[user, org].filter(Boolean).join(' @ '), session].filter(Boolean).join(' · ');

export function AskerForm({ subject }: { subject: AssembledCase }): ReactNode {
  const t = useTranslations('asker');
  const { asker, blocks } = subject;
  const owners = blocks
    .filter(({ user, session }) => user && session)
    .map(({ org, user, session }) => ({ org, user, session }));
  const people = [...new Map(owners.map((owner) => [nameOf(owner), owner]))].slice(0, MAX_PEOPLE);
  return (
    <>
      <p className="text-xs text-muted">{t('note')}</p>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {people.map(([name, owner]) => (
          <Button
            key={name}
            small
            look={name === nameOf(asker ?? {}) ? 'primary' : 'plain'}
            onClick={() => change(owner)}
          >
            {name}
          </Button>
        ))}
      </div>
      <div className="grid grid-cols-3 gap-2">
        {IDENTITY.map((field) => (
          <TextField
            key={field}
            label={t(field)}
            field={field}
            value={asker?.[field] ?? ''}
            onChange={(text) => change({ [field]: text.normalize('NFC').trim() || undefined }, `asker ${field}`)}
          />
        ))}
      </div>
      <Grants
        field="documents"
        granted={asker ? (asker.documents ?? []) : documentsIn(subject)}
        known={documentsIn(subject)}
      />
      <Grants field="scopes" granted={asker?.scopes ?? []} known={blocks.flatMap(({ scope }) => scope ?? [])} />
    </>
  );
}

function Grants({
  field,
  granted,
  known,
}: {
  field: 'documents' | 'scopes';
  granted: string[];
  known: string[];
}): ReactNode {
  const t = useTranslations('asker');
  const names = [...new Set([...known, ...granted])].sort();
  const has = new Set(granted);
  if (names.length === 0) return null;
  return (
    <fieldset>
      <legend className="text-xs text-muted">{t(field)}</legend>
      <div className="grid grid-cols-2 gap-x-2">
        {names.slice(0, MAX_CHECKBOXES).map((name) => (
          <CheckField
            key={name}
            label={name}
            checked={has.has(name)}
            onChange={(checked) =>
              change({ [field]: checked ? [...has, name] : [...has].filter((other) => other !== name) })
            }
          />
        ))}
      </div>
      {names.length > MAX_CHECKBOXES && (
        <p className="text-xs text-muted">{t('more', { count: names.length - MAX_CHECKBOXES })}</p>
      )}
    </fieldset>
  );
}
