'use client';

import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useCase } from '../state/case-store';
import { Toggle } from '../ui/toggle';
import { Shell } from '../workbench/shell';
import { useChoices } from './drafts';
import { OneCase } from './one-case';

const SetPage = dynamic(() => import('./set/set-page'), { ssr: false });

export function ComparePage(): ReactNode {
  const t = useTranslations('compare');
  const scope = useChoices((state) => state.scope);
  const caseId = useCase((state) => state.slot?.id);
  const scopes = (
    <Toggle
      label={t('scope')}
      value={scope}
      choices={{ case: t('scopes.case'), set: t('scopes.set') }}
      onChange={(next) => useChoices.setState({ scope: next })}
    />
  );
  return (
    <Shell page="compare">
      <main className="flex min-h-0 flex-1 flex-col">
        {scope === 'set' ? <SetPage scopes={scopes} /> : <OneCase key={caseId} scopes={scopes} />}
      </main>
    </Shell>
  );
}
