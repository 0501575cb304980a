import escapeStringRegexp from 'escape-string-regexp';
import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { create } from 'zustand';
import { tokenAtOrAfter, type PromptTokens } from '@/lib/chat/prompt-tokens';
import { useInspection } from '../state/case-store';
import type { TokenMode, TokenRange } from '../token-text/rows';
import { Toggle } from '../ui/toggle';

export const useTokenOptions = create<{ mode: TokenMode; found?: TokenRange }>(() => ({ mode: 'text' }));

/** The browser's own search sees only the rows in view. */
function matchesOf({ text }: PromptTokens, query: string): [start: number, end: number][] {
  if (!query) return [];
  const forms = [...new Set([query.normalize('NFC'), query.normalize('NFD')])].map(escapeStringRegexp);
  return Array.from(text.matchAll(new RegExp(forms.join('|'), 'gi')), (match) => [
    match.index,
    match.index + match[0].length,
  ]);
}

function Finder(): ReactNode {
  const t = useTranslations('tokens');
  const { prompt } = useInspection();
  const [search, setSearch] = useState({ query: '', step: 0 });
  const matches = useMemo(() => matchesOf(prompt, search.query), [prompt, search.query]);
  const index = ((search.step % matches.length) + matches.length) % matches.length;

  const showMatch = useEffectEvent(() => {
    const match = matches[index];
    const found = match && {
      start: tokenAtOrAfter(prompt.starts, match[0] + 1) - 1,
      end: tokenAtOrAfter(prompt.starts, match[1]),
    };
    useTokenOptions.setState({ found });
  });
  useEffect(() => {
    showMatch();
    return () => useTokenOptions.setState({ found: undefined });
  }, [search]);

  // It grows over the tabs while in use, so that the row does not wrap.
  return (
    <span className="relative h-7 w-20">
      <label className="absolute right-0 flex h-7 w-20 items-center gap-1.5 rounded-md border border-strong-line bg-panel px-2 text-xs text-muted outline-focus focus-within:w-56 focus-within:outline-2">
        <Search className="size-3 shrink-0" />
        <input
          aria-label={t('findLabel')}
          placeholder={t('find')}
          className="w-0 flex-1 text-ink outline-none placeholder:text-muted"
          value={search.query}
          onChange={(event) => setSearch({ query: event.target.value, step: 0 })}
          onKeyDown={({ key, shiftKey, nativeEvent }) => {
            if (key === 'Enter' && !nativeEvent.isComposing)
              setSearch({ ...search, step: search.step + (shiftKey ? -1 : 1) });
          }}
        />
        {search.query && (
          <span role="status" className="shrink-0">
            {t('matches', { count: matches.length, index: index + 1 })}
          </span>
        )}
      </label>
    </span>
  );
}

export function TokenToolbar(): ReactNode {
  const t = useTranslations('tokens');
  const mode = useTokenOptions((state) => state.mode);
  return (
    <>
      <Finder />
      <Toggle
        label={t('show')}
        value={mode}
        choices={{ text: t('text'), ids: t('ids') }}
        onChange={(next) => useTokenOptions.setState({ mode: next })}
      />
    </>
  );
}
