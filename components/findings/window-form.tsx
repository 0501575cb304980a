import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { tokenCount } from '@/lib/case/fields';
import { edit } from '../state/case-store';
import { Button } from '../ui/button';
import { INPUT } from '../ui/overlays';

/** Asks for the window that a log did not state. */
export function WindowForm(): ReactNode {
  const t = useTranslations();
  const [text, setText] = useState('');
  const window = text.trim() ? tokenCount.safeParse(text).data : undefined;
  return (
    <form
      className="flex gap-1.5"
      onSubmit={(event) => {
        event.preventDefault();
        if (window) edit((subject) => ({ ...subject, window }));
      }}
    >
      <input
        aria-label={t('findings.window')}
        placeholder={t('findings.window')}
        inputMode="numeric"
        className={`${INPUT} flex-1`}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <Button type="submit" disabled={!window}>
        {t('banners.set')}
      </Button>
    </form>
  );
}
