import { type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Case } from '@/lib/case/case';
import { shortName } from '@/lib/case/models';
import { useCase } from '../state/case-store';
import { chooseModel, openModels, showTemplate, useModelChoices } from '../state/model-store';
import { Select } from '../ui/select';

/** No model's id starts with a space. */
const [LOAD, TEMPLATE] = [' load', ' template'];

export function ModelSetting({ subject, counted }: { subject: Case; counted?: string }): ReactNode {
  const t = useTranslations();
  // While a model is being read, or if it cannot be, the plan is still the one before's.
  const isBehind = useCase(({ inspected, problem }) => problem !== undefined || inspected?.model !== subject.model);
  const value = (isBehind ? subject.model : undefined) ?? counted ?? '';
  const choices = useModelChoices(value);
  const labelOf = (id: string): string =>
    id === value && subject.chat_template?.trim() ? t('models.withCustom', { model: shortName(id) }) : shortName(id);
  return (
    <Select
      label={t('settings.model')}
      value={value}
      choices={[
        ...choices.map(({ value: id }) => ({ value: id, label: labelOf(id) })),
        { value: LOAD, label: t('models.open') },
        { value: TEMPLATE, label: t('models.template.open') },
      ]}
      onChange={(id) => (id === LOAD ? openModels() : id === TEMPLATE ? showTemplate(true) : chooseModel(id))}
    />
  );
}
