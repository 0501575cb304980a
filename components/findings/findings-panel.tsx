import { memo, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { Finding } from '@/lib/diagnosis/findings';
import { applyChange, type Change } from '@/lib/diagnosis/fixes';
import type { Translate } from '@/lib/wording/catalogue';
import { noticeText, reasonText } from '@/lib/wording/sentences';
import type { Inspection } from '@/lib/worker/inspection';
import { edit } from '../state/case-store';
import { useBlocks } from '../state/derived';
import { RunHelpersButton } from '../state/run-helpers-button';
import { select, useView } from '../state/view-store';
import { Badge, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { Panel } from '../ui/panel';

const TONE: Record<Finding['severity'], Tone> = { error: 'bad', warning: 'warn', note: 'neutral' };
const MAX_SHOWN = 50;

function changeText(t: Translate, change: Change): string {
  return t(`fixes.${change.kind}`, { tokens: 'tokens' in change ? change.tokens : 0 });
}

export const FindingsPanel = memo(function FindingsPanel({
  inspection: { findings, blocks },
}: {
  inspection: Inspection;
}): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const selected = useView((state) => state.selection?.block);
  const { byId, nameOf } = useBlocks(blocks);
  const firstPending = findings.findIndex(({ code }) => code === 'helper_pending' || code === 'selection_pending');
  return (
    <Panel
      title={t('findings.title')}
      aside={<span className="text-muted">{format.number(findings.length)}</span>}
      className="max-h-[45%] shrink-0"
    >
      {findings.length === 0 && <p className="px-3 py-2.5 text-muted">{t('findings.none')}</p>}
      <ul
        tabIndex={findings.length > 0 ? 0 : undefined}
        aria-label={t('findings.title')}
        className="divide-y overflow-y-auto"
      >
        {findings.slice(0, MAX_SHOWN).map((finding, index) => {
          const block = finding.block === undefined ? undefined : byId.get(finding.block);
          const decision =
            block?.decision?.outcome !== 'kept' && finding.severity === 'error' ? block?.decision : undefined;
          const title = t(`notices.${finding.code}.title`);
          return (
            <li key={index} className={`space-y-1.5 px-3 py-2.5 ${block && block.id === selected ? 'bg-focus/8' : ''}`}>
              <h3 className="flex items-baseline gap-1.5 font-semibold">
                <Badge tone={finding.code === 'fact_sent' ? 'good' : TONE[finding.severity]} title={finding.code}>
                  {t(`severities.${finding.severity}`)}
                </Badge>
                {block ? (
                  <button
                    type="button"
                    className="rounded text-left hover:underline"
                    onClick={() => select({ block: block.id, layer: block.layer })}
                  >
                    {title}
                  </button>
                ) : (
                  title
                )}
              </h3>
              <p className="text-muted">
                {noticeText(t, finding, nameOf)} {decision && reasonText(t, decision, nameOf)}
              </p>
              <div className="flex flex-wrap gap-1.5 empty:hidden">
                {index === firstPending && <RunHelpersButton />}
                {finding.fixes.map(({ change }, rank) => (
                  <Button
                    key={change.kind}
                    look={rank === 0 ? 'primary' : 'plain'}
                    onClick={() => edit((subject) => applyChange(subject, change))}
                  >
                    {changeText(t, change)}
                  </Button>
                ))}
              </div>
              {finding.fixes.map(
                ({ change, pushesOut }) =>
                  pushesOut.length > 0 && (
                    <p key={change.kind} className="text-xs text-muted">
                      {t('fixes.pushesOut', {
                        fix: changeText(t, change),
                        first: nameOf(pushesOut[0]!),
                        others: pushesOut.length - 1,
                      })}
                    </p>
                  ),
              )}
            </li>
          );
        })}
        {findings.length > MAX_SHOWN && (
          <li className="px-3 py-2 text-muted">{t('findings.more', { count: findings.length - MAX_SHOWN })}</li>
        )}
      </ul>
    </Panel>
  );
});
