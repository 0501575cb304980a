import { ChevronUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Denial } from '@/lib/assembly/access';
import { isImported } from '@/lib/case/case';
import { useSubject } from '../state/case-store';
import { Popover } from '../ui/overlays';
import { AskerForm } from './asker-form';

/** The only place where denied blocks are named. They are drawn only once asked for, as a screen may be shared. */
export function AskerFooter({ denied }: { denied: Denial[] }): ReactNode {
  const subject = useSubject();
  const t = useTranslations();
  const [isShown, setShown] = useState(false);
  if (isImported(subject)) return null;
  const { user, org } = subject.asker ?? {};
  const who = [user, org].filter(Boolean).join(' @ ');
  const trigger = (
    <button
      type="button"
      title={t('asker.title')}
      className="mr-3 inline-flex items-center gap-0.5 rounded text-left hover:text-ink"
    >
      {who ? t('blocks.askingAs', { who }) : t(subject.asker ? 'asker.unnamed' : 'asker.none')}
      <ChevronUp className="size-3.5 shrink-0" />
    </button>
  );
  const nearMatches = denied.filter(({ isNearMatch }) => isNearMatch).length;
  return (
    <footer className="max-h-[40%] shrink-0 overflow-y-auto border-t px-3.5 py-2.5 text-muted">
      <Popover label={t('asker.title')} align="start" trigger={trigger}>
        <AskerForm subject={subject} />
      </Popover>
      {subject.asker && (
        <button
          type="button"
          aria-expanded={isShown}
          onClick={() => setShown(!isShown)}
          className="rounded underline hover:text-ink"
        >
          {t(isShown ? 'blocks.hideDenied' : 'blocks.showDenied')}
        </button>
      )}
      {nearMatches > 0 && <p className="mt-1 text-xs text-warn">{t('blocks.nearMatches', { count: nearMatches })}</p>}
      {isShown && (
        <ul className="mt-2 space-y-1.5">
          {denied.map(({ index, id, reason }) => (
            <li key={index}>
              <span className="block truncate text-ink">{subject.blocks[index]?.title ?? id}</span>
              <span className="text-xs">{t(`denials.${reason}`)}</span>
            </li>
          ))}
          <li className="text-xs">{t(denied.length > 0 ? 'blocks.deniedNote' : 'blocks.noneDenied')}</li>
        </ul>
      )}
    </footer>
  );
}
