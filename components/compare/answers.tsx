import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { newId } from '@/lib/storage/database';
import { causeText } from '@/lib/wording/sentences';
import type { SideBySide } from '@/lib/worker/side-by-side';
import { RunReport } from '../run/run-report';
import { stopRun, stream, useRuns } from '../state/run-store';
import { useEndpoints } from '../state/server-queries';
import { Button } from '../ui/button';
import { Panel } from '../ui/panel';
import { SIDES, type Side } from './drafts';

/** Both runs are kept with the case, like any other. */
export function Answers({ compared, isOutdated }: { compared: SideBySide; isOutdated: boolean }): ReactNode {
  const t = useTranslations();
  const { chosen } = useEndpoints();
  const runs = useRuns((state) => state.runs);
  const [ids, setIds] = useState<Partial<Record<Side, string>>>({});
  const [isRunning, setRunning] = useState(false);
  const ready = SIDES.filter((side) => compared[side].plan.request !== undefined);
  const runBoth = async (): Promise<void> => {
    const fresh = Object.fromEntries(ready.map((side) => [side, newId()]));
    setIds(fresh);
    setRunning(true);
    await Promise.all(ready.map((side) => stream(fresh[side]!, compared[side])));
    setRunning(false);
  };
  return (
    <Panel
      title={t('compare.answers')}
      className="col-span-2"
      aside={
        <Button
          small
          look="primary"
          disabled={!isRunning && (isOutdated || ready.length === 0)}
          onClick={isRunning ? stopRun : runBoth}
        >
          {t(isRunning ? 'actions.stop' : 'compare.runBoth')}
        </Button>
      }
    >
      <div className="grid grid-cols-2 gap-6 p-3">
        {SIDES.map((side) => {
          const { plan } = compared[side];
          const run = runs.find(({ id }) => id === ids[side]);
          const idle = !ready.includes(side)
            ? t('errors.plan_not_ready', { status: plan.status })
            : chosen?.problem
              ? causeText(t, chosen.problem)
              : t('compare.notRun');
          return (
            <div
              key={side}
              role="group"
              aria-label={t('compare.answerOf', { side: t(`compare.sides.${side}`) })}
              className="flex min-w-0 flex-col gap-2"
            >
              <h3 className="font-semibold">{t(`compare.sides.${side}`)}</h3>
              {run ? (
                <RunReport
                  run={run}
                  isLive={isRunning && run.result.status === 'streaming'}
                  isCurrent={run.plan.digest === plan.digest}
                  isReadOnly
                />
              ) : (
                <p className="text-muted">{idle}</p>
              )}
            </div>
          );
        })}
      </div>
    </Panel>
  );
}
