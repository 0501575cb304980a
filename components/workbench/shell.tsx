import { useEffect, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { problemOf } from '@/lib/case/input-error';
import { problemText } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import { OpenDialog } from '../library/open-dialog';
import { ModelDialogs } from '../models/model-dialogs';
import { useCase } from '../state/case-store';
import { cancelOpening, takePrompts, useOpening } from '../state/opening';
import { saveEdits } from '../state/saving';
import { usePromptFiles } from '../state/server-queries';
import { Banner } from '../ui/badge';
import { Button } from '../ui/button';
import { FLOATING } from '../ui/overlays';
import { TokenDialog } from './token-dialog';
import { runsOn, TopBar, type Page } from './top-bar';
import { useGlobalInput } from './use-global-input';

// The tokenizer loads while React is still starting.
if (typeof window !== 'undefined') inspector();

/** What every page has. `children` are shown once a case is open. */
export function Shell({ page, children }: { page: Page; children: ReactNode }): ReactNode {
  const t = useTranslations();
  const { data: prompts, error } = usePromptFiles();
  const { isDialogOpen, isBusy } = useOpening();
  const hasCase = useCase((state) => state.subject !== undefined);
  const isDragging = useGlobalInput(runsOn(page));

  useEffect(saveEdits, []);
  useEffect(() => prompts && takePrompts(prompts), [prompts]);

  const problem = error && problemOf(error);
  return (
    <div className={`flex min-h-130 flex-col ${runsOn(page) ? 'lg:h-dvh' : 'h-dvh min-w-5xl'}`}>
      <TopBar page={page} />
      {problem && problem.code !== 'token_needed' && <Banner tone="bad" text={problemText(t, problem)} />}
      <ModelDialogs />
      {hasCase
        ? children
        : !problem && (
            <p role="status" className="m-auto text-muted">
              {t('loading')}
            </p>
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
