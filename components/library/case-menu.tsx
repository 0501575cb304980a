import { ChevronDown, Download, FilePlus } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useCase } from '../state/case-store';
import { download, openCase } from '../state/library';
import { EXAMPLES, openBlank, openExample } from '../state/opening';
import { Button } from '../ui/button';
import { Popover, PopoverClose } from '../ui/overlays';
import { HEADING, ITEM, SavedCases } from './saved-cases';

export const CaseMenu = memo(function CaseMenu(): ReactNode {
  const t = useTranslations('library');
  const name = useCase(({ subject, slot }) => subject?.title ?? slot?.name ?? '');
  const trigger = (
    <button
      type="button"
      title={t('title')}
      className="-ml-1.5 flex min-w-0 items-center gap-1 rounded-md px-1.5 py-1 text-base font-semibold hover:bg-sunken"
    >
      <span className="truncate">{name}</span>
      <ChevronDown className="size-4 shrink-0" />
    </button>
  );
  return (
    <Popover label={t('title')} align="start" trigger={trigger} wide>
      <div className="grid grid-cols-2 gap-2">
        <PopoverClose asChild>
          <Button onClick={() => openBlank(t('untitled'), t('blankPersona'))}>
            <FilePlus className="size-3.5" />
            {t('new')}
          </Button>
        </PopoverClose>
        <Button onClick={() => download(openCase())}>
          <Download className="size-3.5" />
          {t('download')}
        </Button>
      </div>
      <SavedCases />
      <h2 className={HEADING}>{t('examples')}</h2>
      <div className="flex flex-col">
        {(Object.keys(EXAMPLES) as (keyof typeof EXAMPLES)[]).map((key) => (
          <PopoverClose key={key} className={ITEM} onClick={() => openExample(EXAMPLES[key])}>
            {t(key)}
          </PopoverClose>
        ))}
      </div>
    </Popover>
  );
});
