import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useCase } from '../state/case-store';
import { useModels } from '../state/model-store';
import { Banner } from '../ui/badge';
import { Button } from '../ui/button';

const ModelDialog = dynamic(() => import('./model-dialog').then((module) => module.ModelDialog));
const TemplateDialog = dynamic(() => import('./template-dialog').then((module) => module.TemplateDialog));

export function ModelDialogs(): ReactNode {
  const t = useTranslations();
  const { wish, isTemplateOpen, unkept } = useModels();
  const subject = useCase((state) => (isTemplateOpen ? state.subject : undefined));
  return (
    <>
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
