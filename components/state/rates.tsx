import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { InputError } from '@/lib/case/input-error';
import { isRate } from '@/lib/comparison/cost';
import type { Rates } from '@/lib/comparison/usage';
import { TextField } from '../ui/fields';
import { Popover } from '../ui/overlays';

const RATE_NAMES = ['input', 'cached', 'output'] as const;

/** Prices are the user's, whichever case is open. */
const useTypedRates = create<Record<keyof Rates, string>>()(
  persist(() => ({ input: '', cached: '', output: '' }), { name: 'rates', version: 1 }),
);

function setRate(name: keyof Rates, text: string): void {
  if (text.trim() && !isRate(text)) throw new InputError('bad_rate', { rate: text });
  useTypedRates.setState({ [name]: text.trim() });
}

/** Undefined until all three are given. */
export function useRates(): Rates | undefined {
  const rates = useTypedRates();
  return RATE_NAMES.every((name) => rates[name]) ? rates : undefined;
}

export function RatesButton(): ReactNode {
  const t = useTranslations('cost');
  const rates = useTypedRates();
  const trigger = (
    <button type="button" className="rounded text-xs text-muted underline hover:text-ink">
      {t('rates')}
    </button>
  );
  return (
    <Popover label={t('rates')} trigger={trigger}>
      <p className="text-xs text-muted">{t('ratesNote')}</p>
      <div className="grid grid-cols-3 gap-2">
        {RATE_NAMES.map((name) => (
          <TextField key={name} label={t(name)} value={rates[name]} onChange={(typed) => setRate(name, typed)} />
        ))}
      </div>
    </Popover>
  );
}
