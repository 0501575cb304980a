import { useEffect } from 'react';
import { useTranslations } from 'use-intl';
import { named } from '../../ui/file-input';
import { addFiles } from './adding';
import { openSet, useSets } from './set-store';

/** While a set is shown, whatever is dropped or pasted joins it. */
export function useSetInput(): void {
  const t = useTranslations();
  useEffect(() => {
    const take = (event: Event, data: DataTransfer | null): void => {
      const files = [...(data?.files ?? [])].map(named);
      const text = data?.getData('text/plain').trim();
      const isInField = event.target instanceof Element && event.target.closest('input, textarea, [role=dialog]');
      if (event.defaultPrevented || (isInField && (files.length === 0 || text))) return;
      event.preventDefault();
      if (useSets.getState().progress?.work === 'running') return;
      // A spreadsheet puts a picture of the copied cells beside their text.
      const pasted = text && {
        blob: new Blob([text]),
        name: t('golden.pastedName', { after: openSet()?.rows.length ?? 0 }),
      };
      void addFiles(t, pasted && (event.type === 'paste' || files.length === 0) ? [pasted] : files);
    };
    const listening = new AbortController();
    document.addEventListener('drop', (event) => take(event, event.dataTransfer), listening);
    document.addEventListener('paste', (event) => take(event, event.clipboardData), listening);
    document.body.toggleAttribute('data-takes-files', true);
    return () => {
      listening.abort();
      document.body.toggleAttribute('data-takes-files', false);
    };
  }, [t]);
}
