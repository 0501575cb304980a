import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { BudgetView } from '../budget/budget-view';
import { CallsView } from '../calls/calls-view';
import { CapacityView } from '../capacity/capacity-view';
import { CaseTextView } from '../case-text/case-text-view';
import { DecisionsView } from '../decisions/decisions-view';
import { DetailsPane } from '../details/details-pane';
import { RequestView } from '../request/request-view';
import { useInspection, useIsImported, useSubject } from '../state/case-store';
import { useLog } from '../state/log-store';
import { showTab, TABS, useView, type Tab } from '../state/view-store';
import { StepsView } from '../steps/steps-view';
import { TokenToolbar } from '../tokens/token-toolbar';
import { TokenView } from '../tokens/token-view';
import { PANEL, TAB, TAB_CONTENT } from '../ui/panel';
import { WhatIfView } from '../what-if/what-if-view';

/** Nothing is chosen or cut in an imported request. */
const FOR_ASSEMBLED: Tab[] = ['steps', 'whatIf'];

function BudgetTab(): ReactNode {
  return <BudgetView inspection={useInspection()} subject={useSubject()} />;
}

function View({ tab }: { tab: Tab }): ReactNode {
  const inspection = useInspection();
  const views: Record<Tab, ReactNode> = {
    calls: <CallsView />,
    tokens: <TokenView inspection={inspection} />,
    decisions: <DecisionsView inspection={inspection} />,
    steps: <StepsView inspection={inspection} />,
    whatIf: <WhatIfView inspection={inspection} />,
    yaml: <CaseTextView />,
    budget: <BudgetTab />,
    capacity: <CapacityView plan={inspection.plan} />,
    request: <RequestView inspection={inspection} />,
  };
  return views[tab];
}

export function MainTabs(): ReactNode {
  const t = useTranslations('tabs');
  const hasLog = useLog((state) => state.file !== undefined);
  const isImported = useIsImported();
  const tabs = TABS.filter((name) => (name === 'calls' ? hasLog : !isImported || !FOR_ASSEMBLED.includes(name)));
  const tab = useView((state) => (tabs.includes(state.tab) ? state.tab : 'tokens'));
  return (
    <Tabs.Root value={tab} onValueChange={(next) => showTab(next as Tab)} className={PANEL}>
      <div className="relative flex min-h-10 shrink-0 flex-wrap items-center justify-end gap-x-1 border-b pr-2 pl-1.5">
        <Tabs.List
          aria-label={t('label')}
          className="mr-auto flex h-10 max-w-full shrink-0 max-lg:overflow-x-auto max-lg:overflow-y-hidden"
        >
          {tabs.map((name) => (
            <Tabs.Trigger key={name} value={name} className={TAB}>
              {t(name)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {tab === 'tokens' && (
          <div className="flex h-10 items-center gap-1.5">
            <TokenToolbar />
          </div>
        )}
      </div>
      {tabs.map((name) => (
        <Tabs.Content key={name} value={name} className={TAB_CONTENT}>
          <View tab={name} />
        </Tabs.Content>
      ))}
      <DetailsPane />
    </Tabs.Root>
  );
}
