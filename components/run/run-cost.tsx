import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { InputError, problemOf } from '@/lib/case/input-error';
import { costOf, costPerSuccess, isRate } from '@/lib/comparison/cost';
import type { Rates } from '@/lib/comparison/usage';
import { FactFinder } from '@/lib/diagnosis/facts';
import { usageOf } from '@/lib/inference/recorded-run';
import type { SavedRun } from '@/lib/storage/database';
import type { Translate } from '@/lib/wording/catalogue';
import { causeText } from '@/lib/wording/sentences';
import { useCase } from '../state/case-store';
import { useRuns } from '../state/run-store';
import { TextField } from '../ui/fields';
import { Popover } from '../ui/overlays';

const RATE_NAMES = ['input', 'cached', 'output'] as const;
const finder = new FactFinder();

/** Prices are the user's, whichever case is open. */
const useRates = create<Record<keyof Rates, string>>()(
  persist(() => ({ input: '', cached: '', output: '' }), { name: 'rates', version: 1 }),
);

function setRate(name: keyof Rates, text: string): void {
  if (text.trim() && !isRate(text)) throw new InputError('bad_rate', { rate: text });
  useRates.setState({ [name]: text.trim() });
}

/** A success is an answer that holds every expected fact. Runs of other plans are not counted. */
function pricedText(t: Translate, run: SavedRun, runs: SavedRun[], facts: string[][], rates: Rates): string {
  const cost = costOf(usageOf(run.result), rates);
  if (cost === undefined) return t('cost.unknown');
  if (facts.length === 0) return t('cost.ofRun', { cost });
  const outcomes = runs
    .filter(({ plan, result }) => plan.digest === run.plan.digest && result.status === 'done')
    .map(({ result }) => ({
      cost: costOf(usageOf(result), rates),
      succeeded: facts.every((fact) => finder.has(result.answer.text, fact)),
    }));
  const each = costPerSuccess(outcomes);
  const counts = { runs: outcomes.length, successes: outcomes.filter(({ succeeded }) => succeeded).length };
  return `${t('cost.ofRun', { cost })} · ${t('cost.perSuccess', { ...counts, cost: each.cost ?? t(`cost.${each.because}`) })}`;
}

export default function RunCost({ run }: { run: SavedRun }): ReactNode {
  const t = useTranslations();
  const rates = useRates();
  const runs = useRuns((state) => state.runs);
  const facts = useCase((state) => state.subject?.expect?.facts);
  const { input, output } = usageOf(run.result);
  let text: string;
  try {
    text = RATE_NAMES.every((name) => rates[name])
      ? pricedText(t, run, runs, facts ?? [], rates)
      : t('cost.perThousand', {
          tokens: input == null || output == null ? -1 : 1000 * (input + output),
          seconds: run.result.elapsedMs,
        });
  } catch (error) {
    text = causeText(t, problemOf(error));
  }
  const trigger = (
    <button type="button" className="rounded underline hover:text-ink">
      {t('cost.rates')}
    </button>
  );
  return (
    <p className="text-xs text-muted">
      <span className="mr-2">{text}</span>
      <Popover label={t('cost.rates')} trigger={trigger}>
        <p className="text-xs text-muted">{t('cost.ratesNote')}</p>
        <div className="grid grid-cols-3 gap-2">
          {RATE_NAMES.map((name) => (
            <TextField
              key={name}
              label={t(`cost.${name}`)}
              value={rates[name]}
              onChange={(typed) => setRate(name, typed)}
            />
          ))}
        </div>
      </Popover>
    </p>
  );
}
