import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isKind, type Block } from '@/lib/case/block';
import { checkText, reasonText, type NameOf } from '@/lib/wording/sentences';
import { useCase, useInspection } from '../state/case-store';
import { useBlocks } from '../state/derived';
import { setPolicy } from '../state/policy-edits';
import { select, useView } from '../state/view-store';
import { BeforeAfter } from '../ui/before-after';
import { IconButton } from '../ui/button';
import { EncodingCosts } from '../ui/encoding-costs';
import { Swatch } from '../ui/layer';
import { OutcomeBadge } from '../ui/outcome-badge';
import { Toggle } from '../ui/toggle';
import { BlockActions } from './block-actions';
import { BlockForm } from './block-form';
import { FieldEditor } from './field-editor';
import { SplitEditor } from './split-editor';

type Face = 'text' | 'split' | 'fields' | 'changes' | 'encodings';

/** The selected block: why it is in or out, what it costs, and its text and fields to edit. */
export function DetailsPane(): ReactNode {
  const inspection = useInspection();
  const t = useTranslations();
  const id = useView((state) => state.selection?.block);
  const [wanted, setFace] = useState<Face>('text');
  const { byId, nameOf } = useBlocks(inspection.blocks);
  const blocks = useCase(({ subject }) => (subject && 'blocks' in subject ? subject.blocks : undefined));
  const view = id === undefined ? undefined : byId.get(id);
  if (!view) return null;
  const { decision, tokens, characters, index, fields } = view;
  const block = index === undefined ? undefined : blocks?.[index];
  // For a moment after a move or a deletion, the plan's positions are not yet the case's.
  const isCurrent = index === undefined || block?.id === view.id;

  const { overflow = [], tool_results = [] } = inspection.plan;
  const sources = block && isKind(block, 'summary') ? block.made_from : undefined;
  const revisions = overflow.flatMap((report) =>
    report.revisions.filter(
      ({ ids }) =>
        ids.includes(view.id) ||
        (report.step === 'summarize' && decision?.outcome === 'kept' && sources?.includes(ids[0]!)),
    ),
  );
  const results = tool_results.filter((report) => report.id === view.id);
  const faces = {
    text: true,
    split: !!view.part,
    fields: !!block,
    changes: revisions.length > 0,
    encodings: results.length > 0,
  };
  const face = faces[wanted] ? wanted : 'text';
  const choices = (Object.keys(faces) as Face[])
    .filter((each) => faces[each])
    .map((each) => [each, t(`details.faces.${each}`)]);
  return (
    <section
      aria-label={t('details.title')}
      className="flex h-[42%] min-h-56 shrink-0 flex-col gap-1.5 border-t bg-sunken/50 px-3 pt-2 pb-3"
    >
      <header className="flex items-center gap-2">
        <Swatch layer={view.layer} />
        <h3 className="truncate font-semibold" title={view.id}>
          {nameOf(view.id)}
        </h3>
        {decision && <OutcomeBadge decision={decision} />}
        <span className="mr-auto truncate text-xs text-muted">
          {tokens !== null && characters > 0 && t('details.cost', { tokens, characters, rate: tokens / characters })}
        </span>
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
        {block && <Provenance block={block} nameOf={nameOf} />}
      </p>
      {choices.length > 1 && (
        <div className="flex min-h-7 flex-wrap items-center gap-x-2">
          <Toggle
            label={t('details.show')}
            value={face}
            choices={Object.fromEntries(choices) as Record<Face, string>}
            onChange={setFace}
          />
          {block && isCurrent && <BlockActions view={view} views={inspection.blocks} blocks={blocks!} />}
        </div>
      )}
      <div className="flex min-h-0 flex-1 flex-col gap-1.5 overflow-y-auto">
        {face === 'text' &&
          isCurrent &&
          fields.map((field) => (
            <FieldEditor
              key={field.path.join()}
              field={field}
              label={field.role ?? (field.part ? t(`details.parts.${field.part}`) : nameOf(view.id))}
              defaults={inspection.defaults}
            />
          ))}
        {face === 'split' && <SplitEditor view={view} views={inspection.blocks} />}
        {face === 'fields' && isCurrent && <BlockForm key={view.id} block={block!} index={index!} />}
        {face === 'changes' && revisions.map((revision, at) => <BeforeAfter key={at} revision={revision} />)}
        {face === 'encodings' &&
          results.map((report, at) => (
            <EncodingCosts key={at} report={report} onChoose={(encoding) => setPolicy(['result_encoding'], encoding)} />
          ))}
      </div>
    </section>
  );
}

function Provenance({ block, nameOf }: { block: Block; nameOf: NameOf }): ReactNode {
  const t = useTranslations('details');
  if (!isKind(block, 'summary') || !block.made_from?.length) return null;
  const { made_from: ids, made_at, made_by, revisions } = block;
  const range = t('madeFrom', { first: nameOf(ids[0]!), last: nameOf(ids.at(-1)!), count: ids.length });
  return (
    <span
      className="text-muted"
      title={Object.entries(revisions ?? {})
        .map((entry) => entry.join(' @ '))
        .join('\n')}
    >
      {[range, made_at, made_by, !revisions && t('noRevisions')].filter(Boolean).join(' · ')}
    </span>
  );
}
