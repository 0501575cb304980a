import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { problemText } from '@/lib/wording/sentences';
import { cancelOpening, loadModelFor, openSource, pasted, useOpening } from '../state/opening';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { FileButton, named } from '../ui/file-input';
import { Dialog, INPUT } from '../ui/overlays';

export function OpenDialog(): ReactNode {
  const t = useTranslations();
  const { failure, isBusy } = useOpening();
  const [text, setText] = useState(failure?.source?.text ?? '');
  const { problem, source } = failure ?? {};
  const file = source?.text === undefined ? source?.name : undefined;
  return (
    <Dialog title={t('open.title')} description={t('open.description')} onClose={cancelOpening}>
      <textarea
        aria-label={t('open.textLabel')}
        placeholder={t('open.placeholder')}
        spellCheck={false}
        className={`${INPUT} h-56 shrink-0 p-2.5 font-mono text-xs`}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {problem && (
        <Callout tone="bad" role="alert" className="space-y-2">
          <p>{problemText(t, { ...problem, place: { file, ...problem.place } })}</p>
          <p className="text-xs">{t('open.unchanged')}</p>
          {problem.code === 'unknown_model' && source && (
            <Button small className="text-ink" onClick={() => loadModelFor(source, String(problem.params.model))}>
              {t('models.loadNamed')}
            </Button>
          )}
        </Callout>
      )}
      <div className="flex items-center justify-between gap-2">
        <FileButton onFiles={([file]) => openSource(named(file!))}>{t('open.chooseFile')}</FileButton>
        <Button
          look="primary"
          disabled={isBusy || !text.trim()}
          onClick={() => openSource(pasted(text, t('open.pastedName')))}
        >
          {t(isBusy ? 'open.reading' : 'open.open')}
        </Button>
      </div>
    </Dialog>
  );
}
