import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useCase } from '../state/case-store';
import { useModels } from '../state/model-store';
import { Banner } from '../ui/badge';
import { Button } from '../ui/button';
import { FLOATING } from '../ui/overlays';

const ModelDialog = dynamic(() => import('./model-dialog').then((module) => module.ModelDialog));
const TemplateDialog = dynamic(() => import('./template-dialog').then((module) => module.TemplateDialog));

export function ModelDialogs(): ReactNode {
  const t = useTranslations();
  const { wish, list, isTemplateOpen, unkept } = useModels();
  const subject = useCase((state) => (isTemplateOpen ? state.subject : undefined));
  const isReading = useCase(
    ({ subject: open, inspected }) =>
      open?.model !== inspected?.model && list.models.some(({ id }) => id === open?.model),
  );
  return (
    <>
      {isReading && (
        <p role="status" className={`${FLOATING} fixed bottom-6 left-1/2 -translate-x-1/2 px-4 py-2`}>
          {t('models.reading')}
        </p>
      )}
      {wish && <ModelDialog />}
      {subject && <TemplateDialog subject={subject} />}
      {unkept && (
        <Banner tone="warn" text={t('models.notKept', { model: unkept })}>
          <Button small onClick={() => useModels.setState({ unkept: undefined })}>
            {t('close')}
          </Button>
        </Banner>
      )}
    </>
  );
}
