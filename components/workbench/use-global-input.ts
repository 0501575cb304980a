import { useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import { addFiles } from '../state/adding';
import { redo, undo } from '../state/case-store';
import { takeModelFiles } from '../state/model-store';
import { openSource, pasted } from '../state/opening';
import { startRun } from '../state/run-store';
import { select, useView } from '../state/view-store';

const isWithin = ({ target }: Event, selector: string): boolean =>
  target instanceof Element && target.closest(selector) !== null;
const TEXT_FIELDS = 'input:not([type=range], [type=checkbox]), textarea';

function onKeyDown(event: KeyboardEvent, canRun: boolean): void {
  if (event.isComposing || isWithin(event, '[role=dialog]')) return;
  if (event.key === 'Escape') return select(undefined);
  if (event.key === '?' && !isWithin(event, `${TEXT_FIELDS}, [contenteditable]`))
    return useView.setState({ dialog: 'shortcuts' });
  if (!event.ctrlKey && !event.metaKey) return;
  // A Korean layout reports the letter ㅋ for this key.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace('Key', '').toLowerCase();
  const travel = letter === 'y' || (letter === 'z' && event.shiftKey) ? redo : letter === 'z' ? undo : undefined;
  const action =
    event.key === 'Enter' ? startRun : isWithin(event, `${TEXT_FIELDS}, [data-own-undo]`) ? undefined : travel;
  if (!action || (action === startRun && !canRun)) return;
  event.preventDefault();
  void action();
}

/** Paste or drop anywhere, and the keyboard shortcuts. True while a file is held over the page. */
export function useGlobalInput(canRun: boolean): boolean {
  const pastedName = useTranslations('open')('pastedName');
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = <Name extends keyof DocumentEventMap>(
      name: Name,
      listener: (event: DocumentEventMap[Name]) => void,
    ): void => document.addEventListener(name, listener, { signal: listening.signal, capture: true });
    const take = (event: Event, data: DataTransfer | null): void => {
      const files = [...(data?.files ?? [])].map((each) => ({ blob: each, name: each.name, isDropped: true }));
      const [file] = files;
      const text = data?.getData('text/plain');
      if (isWithin(event, '[data-takes-files]')) return;
      if (!file && (!text?.trim() || isWithin(event, `${TEXT_FIELDS}, [contenteditable]`))) return;
      event.preventDefault();
      event.stopPropagation();
      if (takeModelFiles([...(data?.files ?? [])])) return;
      const isForBlocks = files.length > 1 || (file && event.type === 'drop' && isWithin(event, '[data-adds-files]'));
      void (isForBlocks ? addFiles(files) : openSource(file ?? pasted(text!, pastedName)));
    };
    on('keydown', (event) => onKeyDown(event, canRun));
    on('paste', (event) => take(event, event.clipboardData));
    on('dragover', (event) => {
      event.preventDefault();
      setDragging(event.dataTransfer?.types.includes('Files') ?? false);
    });
    on('dragleave', (event) => event.relatedTarget ?? setDragging(false));
    on('drop', (event) => {
      setDragging(false);
      take(event, event.dataTransfer);
    });
    return () => listening.abort();
  }, [pastedName, canRun]);
  return isDragging;
}
