import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { AssembledCase } from '@/lib/case/case';
import type { Problem } from '@/lib/case/input-error';
import { Button } from '../ui/button';
import { INPUT } from '../ui/overlays';

export type Gaps = Pick<AssembledCase, 'variables' | 'now'>;

export const isGap = ({ code }: Problem): boolean => code === 'missing_variable' || code === 'missing_now';

/** Asks for the variable, or the time, that a prompt needs. */
export function GapForm({
  problem,
  onFill,
}: {
  problem: Problem;
  onFill(fill: (gaps: Gaps) => Gaps): void;
}): ReactNode {
  const t = useTranslations('banners');
  const [value, setValue] = useState('');
  const name = String(problem.params.name);
  if (problem.code === 'missing_now')
    return (
      <Button onClick={() => onFill(() => ({ now: `${new Date().toISOString().slice(0, 19)}Z` }))}>
        {t('useNow')}
      </Button>
    );
  if (problem.code !== 'missing_variable') return null;
  return (
    <form
      className="flex gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        onFill(({ variables }) => ({ variables: { ...variables, [name]: value } }));
        setValue('');
      }}
    >
      <input
        aria-label={t('valueOf', { name })}
        placeholder={t('valueOf', { name })}
        className={INPUT}
        value={value}
        onChange={({ target }) => setValue(target.value)}
      />
      <Button type="submit">{t('set')}</Button>
    </form>
  );
}
