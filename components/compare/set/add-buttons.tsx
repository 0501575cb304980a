import { useState, type ComponentProps, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { openCase, titleOf } from '../../state/library';
import { useSavedCases } from '../../state/use-saved-cases';
import { Button } from '../../ui/button';
import { CheckField } from '../../ui/fields';
import { FileButton, named } from '../../ui/file-input';
import { Popover, PopoverClose } from '../../ui/overlays';
import { addCases, addFiles } from './adding';

export function AddFiles({
  kind,
  ...look
}: ComponentProps<typeof Button> & { kind: 'questions' | 'documents' }): ReactNode {
  const t = useTranslations();
  return (
    <FileButton {...look} multiple onFiles={(files) => addFiles(t, files.map(named), kind === 'documents')}>
      {t(`golden.add.${kind}`)}
    </FileButton>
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
  const saved = useSavedCases() ?? [];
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
