import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Problem } from '@/lib/case/input-error';
import type { Variant } from '@/lib/comparison/variant';
import { causeText, problemText } from '@/lib/wording/sentences';
import { Banner } from '../ui/badge';
import { Button } from '../ui/button';
import { INPUT } from '../ui/overlays';

export type Gaps = NonNullable<Variant['fallback']>;

export const isGap = ({ code }: Problem): boolean => code === 'missing_variable' || code === 'missing_now';

/** A value that a side's prompt needs is asked for once, and then serves every case. */
export function SideProblem({
  problem,
  gaps,
  onFill,
}: {
  problem: Problem;
  gaps: Gaps;
  onFill(gaps: Gaps): void;
}): ReactNode {
  const t = useTranslations();
  const [value, setValue] = useState('');
  const name = String(problem.params.name);
  return (
    <Banner tone="bad" text={(isGap(problem) ? causeText : problemText)(t, problem)}>
      {problem.code === 'missing_variable' && (
        <form
          className="flex gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            onFill({ ...gaps, variables: { ...gaps.variables, [name]: value } });
            setValue('');
          }}
        >
          <input
            aria-label={t('banners.valueOf', { name })}
            placeholder={t('banners.valueOf', { name })}
            className={INPUT}
            value={value}
            onChange={({ target }) => setValue(target.value)}
          />
          <Button type="submit">{t('banners.set')}</Button>
        </form>
      )}
      {problem.code === 'missing_now' && (
        <Button onClick={() => onFill({ ...gaps, now: `${new Date().toISOString().slice(0, 19)}Z` })}>
          {t('banners.useNow')}
        </Button>
      )}
    </Banner>
  );
}
