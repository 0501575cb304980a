import { useLiveQuery } from 'dexie-react-hooks';
import { useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { database } from '@/lib/storage/database';
import { openCase, titleOf } from '../../state/library';
import { Button } from '../../ui/button';
import { CheckField } from '../../ui/fields';
import { Popover, PopoverClose } from '../../ui/overlays';
import { addCases, addFiles } from './adding';

export function AddFiles({
  kind,
  ...look
}: ComponentProps<typeof Button> & { kind: 'questions' | 'documents' }): ReactNode {
  const t = useTranslations();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...look} onClick={() => picker.current!.click()}>
        {t(`golden.add.${kind}`)}
      </Button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void addFiles(
            t,
            [...target.files!].map((file) => ({ blob: file, name: file.name })),
            kind === 'documents',
          );
          target.value = '';
        }}
      />
    </>
  );
}

export function AddCases(): ReactNode {
  const t = useTranslations('golden.add');
  return (
    <Popover label={t('cases')} trigger={<Button>{t('cases')}</Button>}>
      <CasePicker />
    </Popover>
  );
}

function CasePicker(): ReactNode {
  const t = useTranslations();
  const [open] = useState(openCase);
  const saved =
    useLiveQuery(() =>
      database.cases
        .orderBy('savedAtMs')
        .reverse()
        .toArray()
        .catch(() => []),
    ) ?? [];
  const cases = [open, ...saved.filter(({ id }) => id !== open.id)];
  const [unwanted, setUnwanted] = useState<string[]>([]);
  const chosen = cases.filter(({ id }) => !unwanted.includes(id));
  return (
    <>
      <div className="min-h-0 overflow-y-auto">
        {cases.map((each) => (
          <CheckField
            key={each.id}
            label={titleOf(each)}
            checked={!unwanted.includes(each.id)}
            onChange={(isWanted) =>
              setUnwanted(isWanted ? unwanted.filter((id) => id !== each.id) : [...unwanted, each.id])
            }
          />
        ))}
      </div>
      <PopoverClose asChild>
        <Button look="primary" disabled={chosen.length === 0} onClick={() => addCases(t, chosen)}>
          {t('golden.add.chosen', { count: chosen.length })}
        </Button>
      </PopoverClose>
    </>
  );
}
