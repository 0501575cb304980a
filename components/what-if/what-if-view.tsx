import { keepPreviousData, useQuery } from '@tanstack/react-query';
import dynamic from 'next/dynamic';
import { memo, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { Case } from '@/lib/case/case';
import { windowStepText } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import type { Inspection } from '@/lib/worker/inspection';
import { edit, useInspected } from '../state/case-store';
import { useBlocks } from '../state/derived';
import { useSettled } from '../state/use-settled';
import { Baseline } from './baseline';

const ShrinkChart = memo(dynamic(() => import('./shrink-chart'), { ssr: false }));

const versions = new WeakMap<Case, number>();
let latestVersion = 0;
/** A key for the query that does not need the whole case hashed. */
const versionOf = (subject: Case): number =>
  versions.get(subject) ?? versions.set(subject, ++latestVersion).get(subject)!;

const setWindow = (window: number): void => edit((current) => ({ ...current, window }));

export function WhatIfView({ inspection }: { inspection: Inspection }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { nameOf } = useBlocks(inspection.blocks);
  const latest = useInspected();
  const subject = useSettled(latest, inspection);
  const { data, isFetching } = useQuery({
    queryKey: ['what-if', versionOf(subject)],
    queryFn: async () => (await inspector().whatIf(subject)).value ?? null,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!data)
    return (
      <p role="status" className="m-auto text-muted">
        {isFetching && t('whatIf.working')}
      </p>
    );
  const changes = data.steps.flatMap((step, index) => {
    const text = windowStepText(t, step, data.steps[index - 1], nameOf);
    return text ? { window: step.window, text } : [];
  });
  return (
    <div aria-busy={isFetching || subject !== latest} className="min-h-0 flex-1 space-y-5 overflow-y-auto p-4">
      <Baseline plan={inspection.plan} stuffed={data.stuffed} />
      <section aria-label={t('whatIf.shrinkTitle')}>
        <h3 className="font-semibold">{t('whatIf.shrinkTitle')}</h3>
        <p className="text-xs text-muted">{t('whatIf.shrinkNote')}</p>
        <ShrinkChart steps={data.steps} />
        <ol className="mt-1">
          {changes.map(({ window, text }) => (
            <li key={window}>
              <button
                type="button"
                title={t('whatIf.use', { window })}
                onClick={() => setWindow(window)}
                className="grid w-full grid-cols-[4rem_1fr] gap-3 rounded-md px-1 py-1 text-left hover:bg-sunken"
              >
                <span className="text-right font-semibold">{format.number(window)}</span>
                {text}
              </button>
            </li>
          ))}
        </ol>
      </section>
    </div>
  );
}
