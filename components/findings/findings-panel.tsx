import { useState, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useInspected, useInspection } from '../state/case-store';
import { useBlocks } from '../state/derived';
import { Panel } from '../ui/panel';
import { FactForm } from './fact-form';
import { FindingItem } from './finding-item';
import { FixDialog, type Previewed } from './fix-dialog';

const MAX_SHOWN = 50;

export function FindingsPanel(): ReactNode {
  const { findings, blocks } = useInspection();
  const subject = useInspected();
  const t = useTranslations();
  const format = useFormatter();
  const [previewed, setPreviewed] = useState<Previewed>();
  const named = useBlocks(blocks);
  const firstPending = findings.findIndex(({ code }) => code === 'helper_pending' || code === 'selection_pending');
  return (
    <Panel
      title={t('findings.title')}
      aside={
        <>
          <span className="text-muted">{format.number(findings.length)}</span>
          <FactForm />
        </>
      }
      className="max-h-[50%] shrink-0"
    >
      {findings.length === 0 && <p className="px-3 py-2.5 text-muted">{t('findings.none')}</p>}
      <ul
        tabIndex={findings.length > 0 ? 0 : undefined}
        aria-label={t('findings.title')}
        className="divide-y overflow-y-auto"
      >
        {findings.slice(0, MAX_SHOWN).map((finding, index) => (
          <FindingItem
            key={index}
            {...named}
            finding={finding}
            subject={subject}
            offersHelpers={index === firstPending}
            onPreview={setPreviewed}
          />
        ))}
        {findings.length > MAX_SHOWN && (
          <li className="px-3 py-2 text-muted">{t('findings.more', { count: findings.length - MAX_SHOWN })}</li>
        )}
      </ul>
      {previewed && <FixDialog {...previewed} nameOf={named.nameOf} onClose={() => setPreviewed(undefined)} />}
    </Panel>
  );
}
