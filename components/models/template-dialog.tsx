import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Case } from '@/lib/case/case';
import { withValue } from '@/lib/case/paths';
import { problemText } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import { edit, useCase } from '../state/case-store';
import { showTemplate } from '../state/model-store';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { Dialog, INPUT } from '../ui/overlays';

const setTemplate = (text: string | undefined, field?: string): void =>
  edit((subject) => withValue(subject, ['chat_template'], text), field);

/** The case is counted again at each keystroke, as with any other edit. */
export function TemplateDialog({ subject }: { subject: Case }): ReactNode {
  const t = useTranslations();
  const { problem, inspection } = useCase();
  const model = subject.model ?? inspection?.plan.model ?? '';
  const { data: own } = useQuery({
    queryKey: ['template', model],
    queryFn: async () => (await inspector().models.templateOf(model)).value ?? '',
    gcTime: 0,
  });
  const isCustom = !!subject.chat_template?.trim();
  return (
    <Dialog
      wide
      title={t('models.template.title')}
      description={t('models.template.description')}
      onClose={() => showTemplate(false)}
    >
      <textarea
        aria-label={t('models.template.text')}
        placeholder={t('models.template.placeholder')}
        spellCheck={false}
        wrap="off"
        className={`${INPUT} h-96 min-h-32 p-2.5 font-mono text-xs`}
        value={subject.chat_template ?? own ?? ''}
        onChange={({ target }) => setTemplate(target.value, 'chat_template')}
      />
      {problem && (
        <Callout tone="bad" role="alert">
          {problemText(t, { ...problem, place: {} })}
        </Callout>
      )}
      <div className="flex items-center justify-between gap-2">
        <p role="status" className="text-muted">
          {!problem &&
            inspection &&
            t('models.template.count', { tokens: inspection.plan.input_tokens, custom: String(isCustom), model })}
        </p>
        <Button disabled={subject.chat_template === undefined} onClick={() => setTemplate(undefined)}>
          {t('models.template.reset')}
        </Button>
      </div>
    </Dialog>
  );
}
