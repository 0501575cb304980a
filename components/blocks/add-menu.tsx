import { FileUp, Plus } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { LAYER_OF_KIND, type KnownBlock } from '@/lib/case/block';
import { newBlock, withBlocks } from '@/lib/case/block-edits';
import { addFiles } from '../state/adding';
import { editAssembled } from '../state/case-store';
import { select } from '../state/view-store';
import { IconButton } from '../ui/button';
import { FileInput, named } from '../ui/file-input';
import { Swatch } from '../ui/layer';
import { Popover, PopoverClose } from '../ui/overlays';

const ITEM = 'grid grid-cols-[1rem_1fr] items-center gap-x-1.5 rounded-md px-2 py-1.5 text-left hover:bg-sunken';
const ABOUT = 'col-start-2 text-xs text-muted';

function add(kind: KnownBlock['kind']): void {
  editAssembled((current) => {
    const { subject, added } = withBlocks(current, [newBlock(current, kind)]);
    if (added[0]) select({ block: added[0].id, layer: LAYER_OF_KIND[kind] });
    return subject;
  });
}

export function AddMenu(): ReactNode {
  const t = useTranslations('add');
  const picker = useRef<HTMLInputElement>(null);
  const trigger = (
    <IconButton label={t('title')}>
      <Plus />
    </IconButton>
  );
  return (
    <>
      <Popover label={t('title')} align="start" trigger={trigger}>
        <div className="flex flex-col">
          {(Object.keys(LAYER_OF_KIND) as KnownBlock['kind'][]).map((kind) => (
            <PopoverClose key={kind} className={ITEM} onClick={() => add(kind)}>
              <Swatch layer={LAYER_OF_KIND[kind]} />
              {t(`kinds.${kind}`)}
              <span className={ABOUT}>{t(`about.${kind}`)}</span>
            </PopoverClose>
          ))}
          <PopoverClose className={ITEM} onClick={() => picker.current?.click()}>
            <FileUp className="size-3.5" />
            {t('files')}
            <span className={ABOUT}>{t('aboutFiles')}</span>
          </PopoverClose>
        </div>
      </Popover>
      <FileInput ref={picker} multiple onFiles={(files) => addFiles(files.map(named))} />
    </>
  );
}
