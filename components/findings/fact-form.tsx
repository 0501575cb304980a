import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { withValue } from '@/lib/case/paths';
import { edit } from '../state/case-store';
import { INPUT } from '../ui/overlays';

export const editFacts = (change: (facts: string[][]) => string[][]): void =>
  edit((subject) => withValue(subject, ['expect', 'facts'], change(subject.expect?.facts ?? [])));

/** The fact is kept with the case, and traced again after every edit. */
export function FactForm(): ReactNode {
  const t = useTranslations('findings');
  const [text, setText] = useState('');
  return (
    <form
      className="ml-auto flex min-w-0 flex-1"
      onSubmit={(event) => {
        event.preventDefault();
        const fact = text.trim();
        if (fact) editFacts((facts) => [[fact], ...facts.filter((known) => known.length > 1 || known[0] !== fact)]);
        setText('');
      }}
    >
      <input
        aria-label={t('fact')}
        placeholder={t('fact')}
        title={t('factHint')}
        enterKeyHint="search"
        className={`${INPUT} h-7! w-full text-xs`}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </form>
  );
}
