import { FileDiff, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isImported, type Case } from '@/lib/case/case';
import { applyChange } from '@/lib/diagnosis/change';
import type { Finding } from '@/lib/diagnosis/examination';
import { isHubId } from '@/lib/case/model-files';
import { changeText, noticeText, pushesOutText, reasonText } from '@/lib/wording/sentences';
import { edit } from '../state/case-store';
import type { useBlocks } from '../state/derived';
import { openModels } from '../state/model-store';
import { ReplanButton } from '../state/replan-button';
import { RunHelpersButton } from '../state/run-helpers-button';
import { select, showTab, useView } from '../state/view-store';
import { Badge, SEVERITY_TONES } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { editFacts } from './fact-form';
import type { Previewed } from './fix-dialog';
import { WindowForm } from './window-form';

interface FindingItemProps extends ReturnType<typeof useBlocks> {
  finding: Finding;
  subject: Case;
  offersHelpers: boolean;
  onPreview(previewed: Previewed): void;
}

export function FindingItem({ finding, subject, byId, nameOf, offersHelpers, onPreview }: FindingItemProps): ReactNode {
  const t = useTranslations();
  const { code, severity, tokens, cost, fact, suggestions = [], fixes } = finding;
  const block = finding.block === undefined ? undefined : byId.get(finding.block);
  const isSelected = useView((state) => !!block && state.selection?.block === block.id);
  const decision = block?.decision?.outcome !== 'kept' && severity === 'error' ? block?.decision : undefined;
  const title = t(`notices.${code}.title`);
  const point = (): void => {
    const range = tokens && { start: tokens[0], end: tokens[1] };
    select({ block: block?.id, layer: block?.layer, token: range?.start, range });
    if (range) showTab('tokens');
  };
  return (
    <li className={`space-y-1.5 px-3 py-2.5 ${isSelected ? 'bg-focus/8' : ''}`}>
      <div className="flex items-start gap-1.5">
        <h3 className="mr-auto flex items-baseline gap-1.5 font-semibold">
          <Badge tone={code === 'fact_sent' ? 'good' : SEVERITY_TONES[severity]} title={code.replaceAll('_', '-')}>
            {t(`severities.${severity}`)}
          </Badge>
          {(block ?? tokens) ? (
            <button type="button" className="rounded text-left hover:underline" onClick={point}>
              {title}
            </button>
          ) : (
            title
          )}
        </h3>
        {!!cost && <span className="shrink-0 pt-px text-xs text-muted">{t('findings.cost', { tokens: cost })}</span>}
        {fact !== undefined && (
          <span className="-my-1">
            <IconButton label={t('findings.forget')} onClick={() => editFacts((facts) => facts.toSpliced(fact, 1))}>
              <X />
            </IconButton>
          </span>
        )}
      </div>
      <p className="wrap-anywhere text-muted">
        {noticeText(t, finding, nameOf)} {decision && reasonText(t, decision, nameOf)}
      </p>
      {(code === 'window_assumed' || finding.params.certainty === 'assumed') && <WindowForm />}
      {suggestions.length > 0 && (
        <p className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
          {t('findings.nearMatches')}
          {suggestions.map((near) => (
            <Button
              key={near}
              small
              className="max-w-full text-left text-ink"
              onClick={() => editFacts((facts) => facts.with(fact!, [near]))}
            >
              {near}
            </Button>
          ))}
        </p>
      )}
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {offersHelpers && <RunHelpersButton />}
        {code === 'counted_as' && isHubId(String(finding.params.named)) && (
          <Button onClick={() => openModels({ id: String(finding.params.named) })}>{t('models.loadServed')}</Button>
        )}
        {fixes.map((fix, rank) => {
          const { change } = fix;
          const look = rank === 0 ? 'primary' : 'plain';
          const preview = (): void => onPreview({ subject, fix, code });
          if (change.what === 'replan')
            return isImported(subject) && <ReplanButton key={rank} look={look} subject={subject} />;
          return (
            <span key={rank} className="flex max-w-full items-center gap-0.5">
              <Button
                look={look}
                className="shrink! text-left"
                onClick={change.edits.length > 0 ? () => edit((current) => applyChange(current, change)) : preview}
              >
                {changeText(t, change)}
              </Button>
              <IconButton label={t('fixes.preview', { fix: changeText(t, change) })} onClick={preview}>
                <FileDiff />
              </IconButton>
            </span>
          );
        })}
      </div>
      {fixes.map(
        (fix, rank) =>
          fix.pushesOut.length > 0 && (
            <p key={rank} className="text-xs text-muted">
              {pushesOutText(t, fix, nameOf)}
            </p>
          ),
      )}
    </li>
  );
}
