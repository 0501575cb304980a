import { memo, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { OverflowReport, Plan, Revision } from '@/lib/case/plan';
import { helperText, overflowText, type NameOf } from '@/lib/wording/sentences';
import type { Inspection } from '@/lib/worker/inspection';
import { useBlocks } from '../state/derived';
import { useHelperEndpoint, useHelpers } from '../state/helper-store';
import { setPolicy } from '../state/policy-edits';
import { endpointLabel } from '../state/server-queries';
import { RunHelpersButton } from '../state/run-helpers-button';
import { select, useView } from '../state/view-store';
import { Badge, type Tone } from '../ui/badge';
import { BeforeAfter } from '../ui/before-after';
import { Button } from '../ui/button';
import { EncodingCosts } from '../ui/encoding-costs';
import { Select } from '../ui/select';

/** The rest are each a click away, on their blocks. */
const MAX_SHOWN = 20;
const TONES: Record<OverflowReport['result'], Tone> = {
  applied: 'good',
  awaiting_model: 'warn',
  no_effect: 'neutral',
  not_needed: 'neutral',
};

function Group({ title, note, children }: { title: string; note: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="space-y-2.5 border-b px-4 py-3 last:border-b-0">
      <div>
        <h3 className="font-semibold">{title}</h3>
        <p className="text-xs text-muted">{note}</p>
      </div>
      {children}
    </section>
  );
}

export const StepsView = memo(function StepsView({
  inspection: { plan, blocks },
}: {
  inspection: Inspection;
}): ReactNode {
  const t = useTranslations();
  const { nameOf } = useBlocks(blocks);
  const { overflow = [], helpers = [], tool_results: results = [] } = plan;
  return (
    <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto">
      {helpers.length > 0 && <HelperSteps plan={plan} nameOf={nameOf} />}
      {results.length > 0 && (
        <Group title={t('steps.encodingsTitle')} note={t('steps.encodingsNote')}>
          {results.slice(0, MAX_SHOWN).map((report, index) => (
            <div key={index} className="space-y-1">
              <h4 className="font-mono text-xs">{report.tool}</h4>
              <EncodingCosts report={report} onChoose={(encoding) => setPolicy(['result_encoding'], encoding)} />
            </div>
          ))}
          <More count={results.length - MAX_SHOWN} />
        </Group>
      )}
      <Group
        title={t('policies.sections.overflow')}
        note={t(overflow.length > 0 ? 'steps.overflowNote' : 'steps.noOverflow')}
      >
        {overflow.length === 0 && (
          <Button onClick={() => useView.setState({ side: 'policies' })}>{t('steps.showPolicies')}</Button>
        )}
        <ol className="space-y-3">
          {overflow.map((report, index) => (
            <li key={report.step} className="space-y-1.5">
              <h4 className="flex items-center gap-2 font-semibold">
                {t('steps.numbered', { number: index + 1, step: t(`steps.overflow.${report.step}`) })}
                <Badge tone={TONES[report.result]}>{t(`steps.badges.${report.result}`)}</Badge>
              </h4>
              {report.result !== 'not_needed' && <p className="text-muted">{overflowText(t, report, nameOf)}</p>}
              {report.revisions.slice(0, MAX_SHOWN).map((revision) => (
                <RevisionView key={revision.ids[0]} revision={revision} nameOf={nameOf} />
              ))}
              <More count={report.revisions.length - MAX_SHOWN} />
            </li>
          ))}
        </ol>
      </Group>
    </div>
  );
});

function More({ count }: { count: number }): ReactNode {
  const t = useTranslations('steps');
  return count > 0 && <p className="text-xs text-muted">{t('more', { count })}</p>;
}

function RevisionView({ revision, nameOf }: { revision: Revision; nameOf: NameOf }): ReactNode {
  const t = useTranslations('steps');
  const { ids, tokens_before: before, tokens_after: after } = revision;
  const [first, last] = [nameOf(ids[0]!), nameOf(ids.at(-1)!)];
  return (
    <div className="space-y-0.5">
      <p className="flex justify-between gap-2 text-xs">
        <button
          type="button"
          className="truncate rounded font-semibold hover:underline"
          onClick={() => select({ block: ids[0] })}
        >
          {ids.length > 1 ? t('range', { first, last }) : first}
        </button>
        <span className="shrink-0 text-muted">{t('change', { before, after })}</span>
      </p>
      <BeforeAfter revision={revision} />
    </div>
  );
}

function HelperSteps({ plan, nameOf }: { plan: Plan; nameOf: NameOf }): ReactNode {
  const t = useTranslations();
  const { all, chosen } = useHelperEndpoint();
  const helpers = plan.helpers!;
  return (
    <Group title={t('steps.helpersTitle')} note={t('steps.helpersNote')}>
      <ul className="space-y-1.5">
        {helpers.slice(0, MAX_SHOWN).map((helper, index) => (
          <li key={index}>
            <b className="mr-2 font-semibold">{t(`steps.helpers.${helper.step}`)}</b>
            <span className="text-muted">{helperText(t, helper, nameOf)}</span>
            {helper.output && helper.step !== 'compress' && (
              <code className="mt-0.5 block rounded bg-sunken px-2 py-1 font-mono text-xs">{helper.output}</code>
            )}
          </li>
        ))}
      </ul>
      <More count={helpers.length - MAX_SHOWN} />
      {plan.task && <p>{t('steps.byTask', { task: t(`tasks.${plan.task}`), thinking: String(plan.thinking) })}</p>}
      {helpers.some(({ output }) => output === undefined) && (
        <div className="flex flex-wrap items-center gap-2">
          <RunHelpersButton />
          {chosen && all.length > 1 ? (
            <Select
              label={t('steps.endpoint')}
              value={chosen.name}
              choices={all.map(({ name }) => ({ value: name, label: endpointLabel(t, name) }))}
              onChange={(endpoint) => useHelpers.setState({ endpoint })}
            />
          ) : (
            <span className="flex-1 text-xs text-muted">{t('steps.noLight')}</span>
          )}
        </div>
      )}
    </Group>
  );
}
