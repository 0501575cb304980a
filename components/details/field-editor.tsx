import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { problemOf, type Problem } from '@/lib/case/input-error';
import { valueAt } from '@/lib/case/paths';
import { problemText } from '@/lib/wording/sentences';
import type { Field } from '@/lib/worker/block-views';
import type { Inspection } from '@/lib/worker/inspection';
import { edit, useCase } from '../state/case-store';
import { Editor } from '../ui/editor';
import { readField, writeField } from './field-text';

export function FieldEditor({
  field,
  label,
  defaults,
}: {
  field: Field;
  label: string;
  defaults: Inspection['defaults'];
}): ReactNode {
  const t = useTranslations();
  const epoch = useCase((state) => state.epoch);
  const read = (): { epoch: number; defaultText: unknown; text: string } => ({
    epoch,
    defaultText,
    text: readField(useCase.getState().subject!, field, defaults),
  });
  const defaultText = valueAt(defaults, field.path);
  const [source, setSource] = useState(read);
  const [problem, setProblem] = useState<Problem>();
  if (source.epoch !== epoch || source.defaultText !== defaultText) {
    setSource(read());
    setProblem(undefined);
  }

  const onChange = (text: string): void => {
    try {
      edit((subject) => writeField(subject, field, text), field.path.join());
      setProblem(undefined);
    } catch (error) {
      setProblem(problemOf(error));
    }
  };
  return (
    <>
      <div className="flex min-h-10 flex-1 rounded-lg border border-strong-line bg-panel focus-within:border-focus">
        {(field.role ?? field.part) && (
          <span className="w-18 shrink-0 py-2 pl-2 font-mono text-[11px] text-muted">{label}</span>
        )}
        <div className="min-w-0 flex-1">
          <Editor label={t('details.edit', { name: label })} source={source} onChange={onChange} />
        </div>
      </div>
      {problem && (
        <p role="alert" className="text-xs text-bad">
          {t('details.notApplied', { problem: problemText(t, problem) })}
        </p>
      )}
    </>
  );
}
