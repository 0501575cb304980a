import { X } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { valueAt, withValue } from '@/lib/case/paths';
import { problemOf, type Problem } from '@/lib/case/input-error';
import { checkText, problemText, reasonText } from '@/lib/wording/sentences';
import type { Field } from '@/lib/worker/block-views';
import type { Inspection } from '@/lib/worker/inspection';
import { edit, useCase } from '../state/case-store';
import { useBlocks } from '../state/derived';
import { select, useView } from '../state/view-store';
import { IconButton } from '../ui/button';
import { Editor } from '../ui/editor';
import { Swatch } from '../ui/layer';
import { OutcomeBadge } from '../ui/outcome-badge';
import { readField, writeField } from './field-text';

/** The selected block: why it is in or out, what it costs, and its text to edit. */
export const DetailsPane = memo(function DetailsPane({ inspection }: { inspection: Inspection }): ReactNode {
  const t = useTranslations();
  const id = useView((state) => state.selection?.block);
  const { byId, nameOf } = useBlocks(inspection.blocks);
  const isRequired = useCase(
    ({ subject }) => subject && 'blocks' in subject && subject.blocks[byId.get(id ?? '')?.index ?? -1]?.required,
  );
  const block = id === undefined ? undefined : byId.get(id);
  if (!block) return null;
  const { decision, tokens, characters, index, fields } = block;
  return (
    <section
      aria-label={t('details.title')}
      className="flex h-[36%] min-h-48 shrink-0 flex-col gap-1.5 border-t bg-sunken/50 px-3 pt-2 pb-3"
    >
      <header className="flex items-center gap-2">
        <Swatch layer={block.layer} />
        <h3 className="truncate font-semibold" title={block.id}>
          {nameOf(block.id)}
        </h3>
        {decision && <OutcomeBadge decision={decision} />}
        <span className="mr-auto truncate text-xs text-muted">
          {tokens !== null && characters > 0 && t('details.cost', { tokens, characters, rate: tokens / characters })}
        </span>
        {index !== undefined && (
          <label className="flex shrink-0 items-center gap-1.5 text-xs">
            <input
              type="checkbox"
              checked={!!isRequired}
              onChange={({ target }) =>
                edit((subject) => withValue(subject, ['blocks', index, 'required'], target.checked || undefined))
              }
            />
            {t('blocks.required')}
          </label>
        )}
        <IconButton label={t('close')} onClick={() => select(undefined)}>
          <X />
        </IconButton>
      </header>
      <p className="flex flex-wrap gap-x-3 text-xs">
        <span>{decision ? reasonText(t, decision, nameOf) : t('details.neverCut')}</span>
        {decision?.checks.map((check) => (
          <span key={check.against} className="text-muted">
            {checkText(t, check)}
          </span>
        ))}
      </p>
      <div className="flex min-h-0 flex-1 flex-col gap-1.5 overflow-y-auto">
        {fields.map((field) => (
          <FieldEditor
            key={field.path.join()}
            field={field}
            label={field.role ?? nameOf(block.id)}
            defaults={inspection.defaults}
          />
        ))}
      </div>
    </section>
  );
});

function FieldEditor({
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
        {field.role && <span className="w-18 shrink-0 py-2 pl-2 font-mono text-[11px] text-muted">{field.role}</span>}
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
