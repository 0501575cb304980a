import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isImported, type Case } from '@/lib/case/case';
import type { Problem } from '@/lib/case/input-error';
import { helperFailureText, problemText } from '@/lib/wording/sentences';
import { editAssembled, inspectAgain, undo, useCase } from '../state/case-store';
import { useHelpers } from '../state/helper-store';
import { download, openCase } from '../state/library';
import { openModels, showTemplate } from '../state/model-store';
import { useSaving } from '../state/saving';
import { Banner } from '../ui/badge';
import { Button } from '../ui/button';
import { AdditionBanner } from './addition-banner';
import { PromptSetting } from './case-settings';
import { GapForm } from './gap-form';
import { ModelSetting } from './model-setting';

export function Banners({ subject }: { subject: Case }): ReactNode {
  const t = useTranslations();
  const problem = useCase((state) => state.problem);
  const { hasFailed, wasForked } = useSaving();
  const hasOldPlan = useCase((state) => state.inspection !== undefined);
  const slot = useCase((state) => state.slot);
  const failure = useHelpers((state) => state.failure);
  return (
    <>
      <AdditionBanner />
      {failure && failure.slot === slot && (
        <Banner tone="bad" text={helperFailureText(t, failure)}>
          <Button small onClick={() => useHelpers.setState({ failure: undefined })}>
            {t('close')}
          </Button>
        </Banner>
      )}
      {problem && <PlanProblem problem={problem} subject={subject} hasOldPlan={hasOldPlan} />}
      {hasFailed && (
        <Banner tone="bad" text={t('banners.notSaved')}>
          <Button small onClick={() => download(openCase())}>
            {t('library.download')}
          </Button>
        </Banner>
      )}
      {wasForked && (
        <Banner tone="warn" text={t('banners.forked')}>
          <Button small onClick={() => useSaving.setState({ wasForked: false })}>
            {t('close')}
          </Button>
        </Banner>
      )}
    </>
  );
}

/** The case as edited cannot be planned. The last plan stays on the screen, and the ways out are offered. */
function PlanProblem({
  problem,
  subject,
  hasOldPlan,
}: {
  problem: Problem;
  subject: Case;
  hasOldPlan: boolean;
}): ReactNode {
  const t = useTranslations();
  const canUndo = useCase((state) => state.past.length > 0);
  return (
    <Banner tone="bad" text={`${problemText(t, problem)} ${hasOldPlan ? t('banners.oldPlan') : ''}`}>
      <GapForm problem={problem} onFill={(fill) => editAssembled((current) => ({ ...current, ...fill(current) }))} />
      {problem.code === 'unknown_model' && (
        <Button onClick={() => openModels({ id: String(problem.params.model), onLoaded: inspectAgain })}>
          {t('models.loadNamed')}
        </Button>
      )}
      {/^template_|^no_chat_template$/.test(problem.code) && (
        <Button onClick={() => showTemplate(true)}>{t('models.template.open')}</Button>
      )}
      {!hasOldPlan && <ModelSetting subject={subject} />}
      {!hasOldPlan && !isImported(subject) && <PromptSetting subject={subject} />}
      {canUndo && <Button onClick={undo}>{t('actions.undoShort')}</Button>}
    </Banner>
  );
}
