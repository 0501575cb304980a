import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { problemText } from '@/lib/wording/sentences';
import { closeModels, useModels } from '../state/model-store';
import { Callout } from '../ui/badge';
import { Dialog } from '../ui/overlays';
import { FilesForm } from './files-form';
import { HubForm } from './hub-form';
import { ListedModels } from './listed-models';
import { LoadProgress } from './load-progress';

export function ModelDialog(): ReactNode {
  const t = useTranslations();
  const { work, problem } = useModels();
  return (
    <Dialog title={t('models.title')} description={t('models.description')} onClose={closeModels}>
      <fieldset disabled={work !== undefined} className="min-w-0 space-y-4">
        <HubForm />
        <FilesForm />
        <ListedModels />
      </fieldset>
      {work && <LoadProgress work={work} />}
      {problem && (
        <Callout tone="bad" role="alert">
          {problemText(t, problem)}
        </Callout>
      )}
    </Dialog>
  );
}
