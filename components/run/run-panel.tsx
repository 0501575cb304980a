import dynamic from 'next/dynamic';
import { useState, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { isImported } from '@/lib/case/case';
import { findModel } from '@/lib/case/models';
import { hasDigest } from '@/lib/case/plan-digest';
import { BROWSER_ENDPOINT, isLocalEndpoint, REPLAY_ENDPOINT } from '@/lib/inference/local-endpoints';
import { causeText } from '@/lib/wording/sentences';
import { useInspected, useInspection } from '../state/case-store';
import { useRuns } from '../state/run-store';
import { useEndpoints } from '../state/server-queries';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { Panel } from '../ui/panel';
import { Select } from '../ui/select';
import { BrowserModelNote, ReplayNote, WithoutServer } from './local-runs';
import { LoggedCall } from './logged-call';
import { RunReport } from './run-report';
import { HowToStart, ServerDisagreement } from './server-notes';

const AttributionDialog = dynamic(() => import('./attribution-dialog'), { ssr: false });

export function RunPanel(): ReactNode {
  const inspection = useInspection();
  const subject = useInspected();
  const t = useTranslations();
  const format = useFormatter();
  const { runs, shownId, liveId } = useRuns();
  const { chosen } = useEndpoints();
  const { plan } = inspection;
  const run = runs.find(({ id }) => id === shownId);
  const isCurrent = hasDigest(plan, run?.plan.digest);
  const [isAttributing, setAttributing] = useState(false);
  const logged = isImported(subject) ? subject.logged : undefined;
  const answer = run?.result.answer.text || logged?.reply?.content;
  const choices = runs.map(({ id, startedAtMs }, index) => ({
    value: id,
    label: t('run.numbered', {
      number: index + 1,
      time: format.dateTime(startedAtMs, { dateStyle: 'medium', timeStyle: 'short' }),
    }),
  }));
  const isUnreachable = (run ? run.result.error : chosen?.problem)?.code === 'server_unreachable' && !chosen?.models;
  return (
    <Panel
      title={t('run.title')}
      className="flex-1"
      aside={
        runs.length > 0 && (
          <Select
            compact
            label={t('run.choose')}
            value={run?.id ?? t('run.choose')}
            choices={choices.reverse()}
            onChange={(id) => useRuns.setState({ shownId: id })}
          />
        )
      }
    >
      <div tabIndex={0} className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto p-3 *:shrink-0">
        {plan.request === undefined && (
          <Callout tone="warn">{t('errors.plan_not_ready', { status: plan.status })}</Callout>
        )}
        {chosen?.name === REPLAY_ENDPOINT && plan.request && <ReplayNote plan={plan} isShown={isCurrent} />}
        {chosen?.name === BROWSER_ENDPOINT && <BrowserModelNote />}
        {chosen?.models &&
          !(chosen.name === BROWSER_ENDPOINT && findModel(chosen.models[0]!.id) && findModel(plan.model)) && (
            <ServerDisagreement models={chosen.models} inspection={inspection} />
          )}
        {logged && <LoggedCall logged={logged} isAsLogged={inspection.isAsLogged} isOpen={!run} />}
        {run ? (
          <RunReport key={run.id} run={run} isLive={run.id === liveId} isCurrent={isCurrent} />
        ) : (
          chosen?.name !== REPLAY_ENDPOINT && (
            <p className="text-muted">{chosen?.problem ? causeText(t, chosen.problem) : t('run.none')}</p>
          )
        )}
        {isUnreachable && <WithoutServer plan={plan} />}
        {isUnreachable && <HowToStart plan={plan} />}
        {chosen?.models && !isLocalEndpoint(chosen.name) && answer && !liveId && (
          <Button small className="self-start" onClick={() => setAttributing(true)}>
            {t('attribution.title')}
          </Button>
        )}
      </div>
      {isAttributing && (
        <AttributionDialog
          subject={subject}
          inspection={inspection}
          answer={answer ?? ''}
          onClose={() => setAttributing(false)}
        />
      )}
    </Panel>
  );
}
