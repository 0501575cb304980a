import type { ReactNode } from 'react';
import { isImported } from '@/lib/case/case';
import { CaseMenu } from '../library/case-menu';
import { useCase, useSubject } from '../state/case-store';
import { WindowBar } from '../window-bar/window-bar';
import { Banners } from './banners';
import { CaseSettings } from './case-settings';

/** The open case's name, settings, window and banners. `children` go under the window bar. */
export function CaseHeader({ children }: { children?: ReactNode }): ReactNode {
  const subject = useSubject();
  const inspection = useCase((state) => state.inspection);
  return (
    <>
      <div className="shrink-0 space-y-2 border-b bg-panel px-4 pt-2.5 pb-2">
        <div className="flex items-center gap-2 *:not-first:shrink-0 max-lg:flex-wrap">
          <div className="mr-auto flex min-w-0">
            <CaseMenu />
          </div>
          {inspection && <CaseSettings subject={subject} inspection={inspection} />}
        </div>
        {inspection && <WindowBar plan={inspection.plan} isImported={isImported(subject)} />}
        {children}
      </div>
      <Banners subject={subject} />
    </>
  );
}
