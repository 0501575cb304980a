'use client';

import type { ReactNode } from 'react';
import { CaseTextView } from '../case-text/case-text-view';
import { FindingsPanel } from '../findings/findings-panel';
import { RunPanel } from '../run/run-panel';
import { useCase } from '../state/case-store';
import { PANEL } from '../ui/panel';
import { Totals } from '../window-bar/totals';
import { CaseHeader } from './case-header';
import { MainTabs } from './main-tabs';
import { Shell } from './shell';
import { SidePanel } from './side-panel';

export function Workbench(): ReactNode {
  return (
    <Shell page="workbench">
      <OpenCase />
    </Shell>
  );
}

export function OpenCase(): ReactNode {
  const hasPlan = useCase((state) => state.inspection !== undefined);
  const hasProblem = useCase((state) => state.problem !== undefined);
  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <CaseHeader>{hasPlan && <Totals />}</CaseHeader>
      {/* A saved case that no longer plans can still be mended. */}
      {!hasPlan && hasProblem && (
        <div className={`${PANEL} m-4 flex-1`}>
          <CaseTextView />
        </div>
      )}
      {hasPlan && (
        <div className="grid min-h-0 flex-1 grid-cols-1 gap-3 px-2 py-3 max-lg:*:max-h-[85dvh] max-lg:*:not-last:h-[70dvh] max-lg:*:first:order-last lg:grid-cols-[minmax(216px,23%)_minmax(0,1fr)_minmax(272px,26%)] lg:px-4 2xl:grid-cols-[340px_minmax(0,1fr)_420px]">
          <SidePanel />
          <MainTabs />
          <div className="flex min-h-0 flex-col gap-3">
            <FindingsPanel />
            <RunPanel />
          </div>
        </div>
      )}
    </main>
  );
}
