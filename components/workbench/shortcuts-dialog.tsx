import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Dialog } from '../ui/overlays';
import { PlainTable } from '../ui/plain-table';

const SHORTCUTS = {
  run: 'Ctrl + Enter',
  undo: 'Ctrl + Z',
  redo: 'Ctrl + Shift + Z, Ctrl + Y',
  paste: 'Ctrl + V',
  escape: 'Esc',
  tokens: '← ↑ ↓ →',
  steps: '← →, Page Up, Page Down',
  help: '?',
} as const;

export function ShortcutsDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useTranslations('shortcuts');
  const rows = (Object.keys(SHORTCUTS) as (keyof typeof SHORTCUTS)[]).map((name) => [SHORTCUTS[name], t(name)]);
  return (
    <Dialog title={t('title')} description={t('description')} onClose={onClose}>
      <PlainTable title={t('title')} head={[t('keys'), t('does')]} rows={rows} className="text-sm!" />
    </Dialog>
  );
}
