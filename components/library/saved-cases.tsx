import { Copy, Download, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { create } from 'zustand';
import { useCase } from '../state/case-store';
import { download, duplicate, openCase, remove, rename, titleOf, type Shelved } from '../state/library';
import { openSaved } from '../state/opening';
import { useSavedCases } from '../state/use-saved-cases';
import { Button, IconButton } from '../ui/button';
import { INPUT, PopoverClose } from '../ui/overlays';

export const ITEM = 'min-w-0 flex-1 rounded-md px-2 py-1.5 text-left hover:bg-sunken';
export const HEADING = 'px-2 pt-1 text-xs font-semibold text-muted';

interface Deleted {
  id: string;
  name: string;
  restore(): Promise<void>;
}

/** Outlives the menu, so that a case can be brought back until the tab is closed. */
const useDeleted = create<{ cases: Deleted[] }>(() => ({ cases: [] }));

export function SavedCases(): ReactNode {
  const t = useTranslations('library');
  const openId = useCase((state) => state.slot?.id);
  const deleted = useDeleted((state) => state.cases);
  const cases = useSavedCases();
  const restore = async (one: Deleted): Promise<void> => {
    await one.restore();
    useDeleted.setState((state) => ({ cases: state.cases.filter((other) => other !== one) }));
  };
  return (
    <>
      <h2 className={HEADING}>{t('saved')}</h2>
      <ul>
        {cases && !cases.some(({ id }) => id === openId) && <CaseRow shelved={openCase()} isOpen />}
        {cases?.map((saved) => (
          <CaseRow key={saved.id} shelved={saved} savedAtMs={saved.savedAtMs} isOpen={saved.id === openId} />
        ))}
      </ul>
      {deleted.map((one) => (
        <p key={one.id} role="status" className="flex items-center justify-between gap-2 px-2 text-xs text-muted">
          <span className="truncate">{t('deleted', { name: one.name })}</span>
          <Button small onClick={() => restore(one)}>
            {t('restore')}
          </Button>
        </p>
      ))}
    </>
  );
}

function CaseRow({ shelved, savedAtMs, isOpen }: { shelved: Shelved; savedAtMs?: number; isOpen: boolean }): ReactNode {
  const t = useTranslations('library');
  const format = useFormatter();
  const [isRenaming, setRenaming] = useState(false);
  const name = titleOf(shelved);
  const latest = (): Shelved => (isOpen ? openCase() : shelved);
  const onDelete = async (): Promise<void> => {
    const restore = await remove(shelved);
    useDeleted.setState(({ cases }) => ({ cases: [...cases, { id: shelved.id, name, restore }] }));
  };
  if (isRenaming) {
    return (
      <li className="flex h-12 items-center px-1">
        <input
          autoFocus
          aria-label={t('name')}
          className={`${INPUT} flex-1`}
          defaultValue={name}
          onFocus={({ target }) => target.select()}
          onKeyDown={({ key, currentTarget, nativeEvent }) =>
            key === 'Enter' && !nativeEvent.isComposing && currentTarget.blur()
          }
          onBlur={({ target }) => {
            setRenaming(false);
            if (target.value.trim() && target.value !== name) void rename(shelved, target.value.trim());
          }}
        />
      </li>
    );
  }
  return (
    <li className="flex items-center">
      <PopoverClose className={ITEM} aria-current={isOpen} onClick={() => isOpen || openSaved(shelved)}>
        <span className={`block truncate ${isOpen ? 'font-semibold' : ''}`}>{name}</span>
        <span className="text-xs text-muted">
          {savedAtMs === undefined
            ? t('notSavedYet')
            : format.dateTime(savedAtMs, { dateStyle: 'medium', timeStyle: 'short' })}
        </span>
      </PopoverClose>
      <IconButton label={t('rename', { name })} onClick={() => setRenaming(true)}>
        <Pencil />
      </IconButton>
      <IconButton label={t('duplicate', { name })} onClick={() => duplicate(latest(), t('copyOf', { name }))}>
        <Copy />
      </IconButton>
      <IconButton label={t('export', { name })} onClick={() => download(latest())}>
        <Download />
      </IconButton>
      <IconButton label={t('delete', { name })} disabled={savedAtMs === undefined} onClick={onDelete}>
        <Trash2 />
      </IconButton>
    </li>
  );
}
