import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { PromptLibrary } from '@/lib/assembly/prompts';
import { example } from '../../state/opening';
import { usePromptFiles } from '../../state/server-queries';
import { Button } from '../../ui/button';
import { PlainTable } from '../../ui/plain-table';
import { changeDraft, useDrafts } from '../drafts';
import { AddFiles } from './add-buttons';
import { addFiles } from './adding';

const EXAMPLE = {
  questions: 'hr-questions.csv',
  documents: 'hr-handbook.md',
  a: 'hr-assistant@1.0',
  b: 'hr-assistant@1.1',
};
const COLUMNS = [
  'question',
  'contains',
  'not_contains',
  'pattern',
  'cites',
  'valid_json',
  'calls_tool',
  'refuses',
  'evidence',
  'base',
  'task',
] as const;

export function EmptySet({ passages }: { passages: number }): ReactNode {
  const t = useTranslations();
  const prompts = new PromptLibrary(usePromptFiles().data ?? []);
  const tryExample = async (): Promise<void> => {
    const files = await Promise.all([EXAMPLE.questions, EXAMPLE.documents].map((file) => example(file, 'sets')));
    for (const side of ['a', 'b'] as const)
      if (!useDrafts.getState()[side].version)
        changeDraft(side, () => ({ version: String(prompts.asShipped(EXAMPLE[side])) }));
    await addFiles(
      t,
      files.filter((file) => file !== undefined),
    );
  };
  return (
    <div className="min-h-0 flex-1 overflow-y-auto p-6">
      <div className="mx-auto flex max-w-2xl flex-col gap-4 rounded-xl border bg-panel p-6">
        <div>
          <h2 className="text-base font-semibold">{t('golden.empty.title')}</h2>
          <p className="text-muted">{t('golden.empty.text', { passages })}</p>
        </div>
        <div className="flex gap-2">
          <AddFiles kind="questions" look="primary" />
          <Button onClick={tryExample}>{t('golden.empty.example')}</Button>
        </div>
        <PlainTable
          title={t('golden.empty.column')}
          head={[t('golden.empty.column'), t('golden.empty.holds')]}
          rows={COLUMNS.map((column) => [column, t(`golden.empty.columns.${column}`)])}
        />
      </div>
    </div>
  );
}
