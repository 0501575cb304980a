import { useState, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { Case } from '@/lib/case/case';
import type { NoticeCode } from '@/lib/case/codes';
import { applyChange, type Change } from '@/lib/diagnosis/change';
import { causeText } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import type { Trial } from '@/lib/worker/experiment-service';
import { keepRun, useRuns } from '../state/run-store';
import { useEndpoints } from '../state/server-queries';
import { useExperiment } from '../state/use-experiment';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Select } from '../ui/select';

const SIDES = ['before', 'after'] as const;
type Side = (typeof SIDES)[number];
const REPEATS = [1, 3, 5, 10];
const TONES = { passed: 'good', failed: 'bad', error: 'warn' } as const;

/** Runs the case without the fix and with it, turn about, so that a cancelled proof still compares like with like. */
export function Proof({ subject, change, code }: { subject: Case; change: Change; code: NoticeCode }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { chosen } = useEndpoints();
  const { isRunning, start, stop } = useExperiment();
  const [repeats, setRepeats] = useState(3);
  const [trials, setTrials] = useState<(Trial & { side: Side })[]>([]);
  const facts = (subject.expect?.facts ?? []).map(([spelling]) => spelling!);

  const prove = async (signal: AbortSignal): Promise<void> => {
    setTrials([]);
    const cases = { before: subject, after: applyChange(subject, change) };
    for (const side of Array.from({ length: repeats }, () => SIDES).flat()) {
      const { value } = await inspector().experiments.trial(cases[side], useRuns.getState().endpoint, code);
      if (value?.run.result.firstTokenMs !== undefined) await keepRun(value.run);
      if (!value || signal.aborted) return;
      setTrials((earlier) => [...earlier, { ...value, side }]);
    }
  };
  return (
    <section aria-label={t('proof.title')} className="space-y-2 border-t pt-3">
      <div className="flex items-center gap-2 *:not-first:shrink-0">
        <div className="mr-auto">
          <h3 className="font-semibold">{t('proof.title')}</h3>
          <p className="text-xs text-muted">
            {chosen?.problem
              ? causeText(t, chosen.problem)
              : t('proof.rule', { count: facts.length, facts: format.list(facts) })}
          </p>
        </div>
        <Select
          label={t('proof.repeats')}
          value={String(repeats)}
          choices={REPEATS.map((count) => ({ value: String(count), label: format.number(count) }))}
          lockedBecause={isRunning ? t('run.waiting') : undefined}
          onChange={(count) => setRepeats(Number(count))}
        />
        <Button disabled={!isRunning && !chosen?.models} onClick={isRunning ? stop : () => start(prove)}>
          {isRunning
            ? t('cancelAt', { done: trials.length, total: 2 * repeats })
            : t('proof.start', { calls: 2 * repeats })}
        </Button>
      </div>
      {trials.length > 0 && (
        <div className="grid grid-cols-2 gap-3">
          {SIDES.map((side) => (
            <Column key={side} side={side} trials={trials.filter((trial) => trial.side === side)} />
          ))}
        </div>
      )}
    </section>
  );
}

function Column({ side, trials }: { side: Side; trials: Trial[] }): ReactNode {
  const t = useTranslations();
  const count = (wanted: Trial['verdict']): number => trials.filter(({ verdict }) => verdict === wanted).length;
  const [passed, errors] = [count('passed'), count('error')];
  return (
    <section aria-label={t(`proof.${side}`)} className="min-w-0 space-y-1.5">
      <h4 aria-live="polite">
        <b className="font-semibold">{t(`proof.${side}`)}</b>{' '}
        {t('proof.tally', { passed, answered: trials.length - errors, errors })}
      </h4>
      {trials.map(({ verdict, run: { result } }, index) => {
        const calls = result.toolCalls.map((call) => t('run.toolCall', { name: call.function.name }));
        const reply = [result.answer.text.trim(), ...calls].filter(Boolean).join('\n');
        return (
          <p
            key={index}
            tabIndex={0}
            className="max-h-32 overflow-y-auto rounded-lg border px-2.5 py-1.5 whitespace-pre-wrap"
          >
            <Badge tone={TONES[verdict]} className="mr-1.5">
              {t(`proof.verdicts.${verdict}`)}
            </Badge>
            {result.error
              ? causeText(t, result.error)
              : reply || t('run.empty.answer', { finish: result.finishReason ?? 'none' })}
          </p>
        );
      })}
    </section>
  );
}
