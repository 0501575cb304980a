import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { sentModelName } from '@/lib/case/edits';
import { shortName } from '@/lib/case/models';
import { SIDES, type Side } from '@/lib/comparison/sides';
import { disagreementWith } from '@/lib/inference/served-models';
import { newId } from '@/lib/storage/database';
import { causeText } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import type { SideBySide } from '@/lib/worker/version-service';
import { RunReport } from '../run/run-report';
import { stopRun, stream, useRuns } from '../state/run-store';
import { useEndpoints } from '../state/server-queries';
import { Button } from '../ui/button';
import { Panel } from '../ui/panel';
import { useDrafts } from './drafts';

/** Each side's latest run, and the digest of the plan that it was made from. */
export type Started = Partial<Record<Side, { id: string; digest?: string }>>;

interface AnswersProps {
  compared: SideBySide;
  isOutdated: boolean;
  started: Started;
  onStart(started: Started): void;
}

/** Both runs are kept with the case, like any other. */
export function Answers({ compared, isOutdated, started, onStart }: AnswersProps): ReactNode {
  const t = useTranslations();
  const { all, chosen } = useEndpoints();
  const drafts = useDrafts();
  const runs = useRuns((state) => state.runs);
  const [isRunning, setRunning] = useState(false);
  const ready = SIDES.filter((side) => compared[side].plan.request !== undefined);
  const endpointOf = (side: Side): typeof chosen => all.find(({ name }) => name === drafts[side].endpoint) ?? chosen;
  const disagreementOf = (side: Side): ReturnType<typeof disagreementWith> =>
    disagreementWith(endpointOf(side)?.models ?? [], compared[side].plan, sentModelName(compared[side].subject));
  const runSide = async (side: Side, id: string): Promise<void> => {
    const { value } = await inspector().versions.asServed(compared[side].subject, disagreementOf(side)?.name);
    await stream(id, value ?? compared[side], drafts[side].endpoint);
  };
  const runBoth = async (): Promise<void> => {
    const fresh = Object.fromEntries(ready.map((side) => [side, { id: newId(), digest: compared[side].plan.digest }]));
    onStart(fresh);
    setRunning(true);
    await Promise.all(ready.map((side) => runSide(side, fresh[side]!.id)));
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
          const run = runs.find(({ id }) => id === started[side]?.id);
          const { problem } = endpointOf(side) ?? {};
          const differs = disagreementOf(side);
          const idle = !ready.includes(side)
            ? t('errors.plan_not_ready', { status: plan.status })
            : problem
              ? causeText(t, problem)
              : t('compare.notRun');
          return (
            <div
              key={side}
              role="group"
              aria-label={t('compare.answerOf', { side: t(`compare.sides.${side}`) })}
              className="flex min-w-0 flex-col gap-2"
            >
              <h3 className="font-semibold">{t(`compare.sides.${side}`)}</h3>
              {differs?.name && (differs.model || !differs.isKnown) && (
                <p className="text-xs text-warn">
                  {t('compare.otherModel', { planned: shortName(plan.model), served: differs.name })}
                </p>
              )}
              {run ? (
                <RunReport
                  run={run}
                  isLive={isRunning && run.result.status === 'streaming'}
                  isCurrent={started[side]?.digest === plan.digest}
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
