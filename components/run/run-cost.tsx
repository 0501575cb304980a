import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { problemOf } from '@/lib/case/input-error';
import { costOf, costPerSuccess } from '@/lib/comparison/cost';
import type { Rates } from '@/lib/comparison/usage';
import { FactFinder } from '@/lib/diagnosis/facts';
import { usageOf } from '@/lib/inference/recorded-run';
import type { SavedRun } from '@/lib/storage/database';
import type { Translate } from '@/lib/wording/catalogue';
import { causeText } from '@/lib/wording/sentences';
import { useCase } from '../state/case-store';
import { RatesButton, useRates } from '../state/rates';
import { useRuns } from '../state/run-store';

const finder = new FactFinder();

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
    text = rates
      ? pricedText(t, run, runs, facts ?? [], rates)
      : t('cost.perThousand', {
          tokens: input == null || output == null ? -1 : 1000 * (input + output),
          seconds: run.result.elapsedMs,
        });
  } catch (error) {
    text = causeText(t, problemOf(error));
  }
  return (
    <p className="text-xs text-muted">
      <span className="mr-2">{text}</span>
      <RatesButton />
    </p>
  );
}
