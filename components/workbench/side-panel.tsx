import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isImported } from '@/lib/case/case';
import { AddMenu } from '../blocks/add-menu';
import { BlockList } from '../blocks/block-list';
import { VariablesButton } from '../blocks/variables-button';
import { PoliciesView } from '../policies/policies-view';
import { useInspection, useIsImported, useSubject } from '../state/case-store';
import { ReplanButton } from '../state/replan-button';
import { SIDES, useView, type Side } from '../state/view-store';
import { Panel, PANEL, TAB, TAB_CONTENT } from '../ui/panel';

/** What can be done with the case as a whole. */
function CaseAction(): ReactNode {
  const subject = useSubject();
  return isImported(subject) ? (
    <ReplanButton small className="ml-auto" subject={subject} />
  ) : (
    <VariablesButton subject={subject} />
  );
}

function PoliciesTab(): ReactNode {
  const [inspection, subject] = [useInspection(), useSubject()];
  return !isImported(subject) && <PoliciesView inspection={inspection} subject={subject} />;
}

/** What goes into the plan. It stays beside the views, so that a change can be watched. */
export function SidePanel(): ReactNode {
  const t = useTranslations();
  const side = useView((state) => state.side);
  if (useIsImported())
    return (
      <Panel title={t('sides.blocks')} aside={<CaseAction />}>
        <BlockList />
      </Panel>
    );
  return (
    <Tabs.Root asChild value={side} onValueChange={(next) => useView.setState({ side: next as Side })}>
      <section aria-label={t(`sides.${side}`)} data-adds-files className={PANEL}>
        <div className="flex h-10 shrink-0 items-center border-b px-1.5">
          <Tabs.List aria-label={t('sides.label')} className="mr-auto flex h-full">
            {SIDES.map((name) => (
              <Tabs.Trigger key={name} value={name} className={TAB}>
                {t(`sides.${name}`)}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <CaseAction />
          <AddMenu />
        </div>
        <Tabs.Content value="blocks" className={TAB_CONTENT}>
          <BlockList />
        </Tabs.Content>
        <Tabs.Content value="policies" className={TAB_CONTENT}>
          <PoliciesTab />
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
