'use client';

import { useEffect, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isImported } from '@/lib/case/case';
import { problemOf } from '@/lib/case/input-error';
import { problemText } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import { CaseTextView } from '../case-text/case-text-view';
import { FindingsPanel } from '../findings/findings-panel';
import { CaseMenu } from '../library/case-menu';
import { OpenDialog } from '../library/open-dialog';
import { RunPanel } from '../run/run-panel';
import { useCase } from '../state/case-store';
import { cancelOpening, takePrompts, useOpening } from '../state/opening';
import { saveEdits } from '../state/saving';
import { usePromptFiles } from '../state/server-queries';
import { Banner } from '../ui/badge';
import { Button } from '../ui/button';
import { FLOATING } from '../ui/overlays';
import { PANEL } from '../ui/panel';
import { Totals } from '../window-bar/totals';
import { WindowBar } from '../window-bar/window-bar';
import { Banners } from './banners';
import { CaseSettings } from './case-settings';
import { MainTabs } from './main-tabs';
import { SidePanel } from './side-panel';
import { TokenDialog } from './token-dialog';
import { TopBar } from './top-bar';
import { useGlobalInput } from './use-global-input';

// The tokenizer loads while React is still starting.
if (typeof window !== 'undefined') inspector();

export function Workbench(): ReactNode {
  const t = useTranslations();
  const { data: prompts, error } = usePromptFiles();
  const { isDialogOpen, isBusy } = useOpening();
  const hasCase = useCase((state) => state.subject !== undefined);
  const isDragging = useGlobalInput();

  useEffect(saveEdits, []);
  useEffect(() => prompts && takePrompts(prompts), [prompts]);

  const problem = error && problemOf(error);
  return (
    <div className="flex h-dvh min-h-130 min-w-5xl flex-col">
      <TopBar />
      {problem && problem.code !== 'token_needed' && <Banner tone="bad" text={problemText(t, problem)} />}
      {hasCase ? (
        <OpenCase />
      ) : (
        !problem && (
          <p role="status" className="m-auto text-muted">
            {t('loading')}
          </p>
        )
      )}
      {problem?.code === 'token_needed' && <TokenDialog />}
      {isDialogOpen && <OpenDialog />}
      {isBusy && hasCase && !isDialogOpen && (
        <p
          role="status"
          className={`${FLOATING} fixed bottom-6 left-1/2 flex -translate-x-1/2 items-center gap-3 px-4 py-2`}
        >
          {t('open.reading')}
          <Button small onClick={cancelOpening}>
            {t('cancel')}
          </Button>
        </p>
      )}
      {isDragging && (
        <p className="pointer-events-none fixed inset-3 z-50 grid place-items-center rounded-2xl border-2 border-dashed border-focus bg-panel/90 text-lg font-semibold">
          {t('open.drop')}
        </p>
      )}
    </div>
  );
}

function OpenCase(): ReactNode {
  const subject = useCase((state) => state.subject)!;
  const inspection = useCase((state) => state.inspection);
  const hasProblem = useCase((state) => state.problem !== undefined);
  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <div className="shrink-0 space-y-2 border-b bg-panel px-4 pt-2.5 pb-2">
        <div className="flex items-center gap-2 *:not-first:shrink-0">
          <div className="mr-auto flex min-w-0">
            <CaseMenu subject={subject} />
          </div>
          {inspection && <CaseSettings subject={subject} inspection={inspection} />}
        </div>
        {inspection && <WindowBar plan={inspection.plan} isImported={isImported(subject)} />}
        {inspection && <Totals plan={inspection.plan} />}
      </div>
      <Banners subject={subject} />
      {/* A saved case that no longer plans can still be mended. */}
      {!inspection && hasProblem && (
        <div className={`${PANEL} m-4 flex-1`}>
          <CaseTextView />
        </div>
      )}
      {inspection && (
        <div className="grid min-h-0 flex-1 grid-cols-[minmax(216px,23%)_minmax(0,1fr)_minmax(272px,26%)] gap-3 px-4 py-3 2xl:grid-cols-[340px_minmax(0,1fr)_420px]">
          <SidePanel inspection={inspection} subject={subject} />
          <MainTabs inspection={inspection} subject={subject} />
          <div className="flex min-h-0 flex-col gap-3">
            <FindingsPanel inspection={inspection} subject={subject} />
            <RunPanel inspection={inspection} subject={subject} />
          </div>
        </div>
      )}
    </main>
  );
}
