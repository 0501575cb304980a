import { useState, type ComponentProps, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { promptsForCases, referenceOf } from '@/lib/assembly/prompts';
import type { ImportedCase } from '@/lib/case/case';
import type { Problem } from '@/lib/case/input-error';
import { newId } from '@/lib/storage/database';
import { problemText } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { Popover } from '../ui/overlays';
import { Select } from '../ui/select';
import { useCase } from './case-store';
import { openNew } from './opening';
import { usePromptFiles } from './server-queries';

/** Opens an imported request as a new case that the assembler plans. The imported one stays as it is. */
export function ReplanButton({
  subject,
  ...look
}: ComponentProps<typeof Button> & { subject: ImportedCase }): ReactNode {
  const t = useTranslations();
  const [under, setUnder] = useState('');
  const [problem, setProblem] = useState<Problem>();
  const references = promptsForCases(usePromptFiles().data ?? []).map(referenceOf);
  const replan = async (): Promise<void> => {
    const made = await inspector().replan(subject, under || undefined);
    setProblem(made.problem);
    const title = t('replan.name', { name: subject.title ?? useCase.getState().slot!.name });
    if (made.value) openNew({ id: newId(), revision: 0, name: title }, { ...made.value, title });
  };
  return (
    <Popover label={t('replan.title')} align="start" trigger={<Button {...look}>{t('fixes.what.replan')}</Button>}>
      <p className="text-muted">{t('replan.description')}</p>
      <div className="flex justify-between gap-2">
        <Select
          label={t('replan.under')}
          value={under}
          choices={[
            { value: '', label: t('replan.windowOnly') },
            ...references.map((value) => ({ value, label: value })),
          ]}
          onChange={setUnder}
        />
        <Button look="primary" onClick={replan}>
          {t('replan.title')}
        </Button>
      </div>
      {problem && (
        <Callout tone="bad" role="alert">
          {problemText(t, problem)}
        </Callout>
      )}
    </Popover>
  );
}
