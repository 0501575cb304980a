import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { Excerpt } from '@/lib/diagnosis/facts';
import { reasonText, type NameOf } from '@/lib/wording/sentences';
import type { BlockView } from '@/lib/worker/block-views';
import { blockName } from '../state/derived';
import { select } from '../state/view-store';
import type { Section } from './prompt-rows';

export const GUTTER_PX = 132;

export function SectionLabel({ section, block }: { section: Section; block?: BlockView }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const citation = block?.decision?.citation;
  // Framing alone, as before evidence that opens the user's message.
  const isFraming = !block || section.layer === 'template';
  const label = isFraming
    ? t('layers.template')
    : citation
      ? t('tokens.citation', { citation })
      : blockName(t, block.name);
  const framing = section.end - section.start - section.ownTokens;
  return (
    <span
      title={t('tokens.sectionHint', { label, own: section.ownTokens, framing })}
      className="flex justify-end gap-1.5 text-[11px] leading-6"
    >
      <span className={clsx('truncate font-semibold', isFraming && 'text-muted')}>{label}</span>
      <span className="shrink-0 text-muted">
        {format.number(isFraming ? section.end - section.start : section.ownTokens)}
      </span>
    </span>
  );
}

/** What the block's language costs, under its label. */
export function SectionRate({ block }: { block?: BlockView }): ReactNode {
  const t = useTranslations('tokens');
  if (!block?.tokens || block.characters === 0) return null;
  return (
    <span className="block text-right text-[11px] leading-3 text-muted">
      {t('rate', { rate: block.tokens / block.characters })}
    </span>
  );
}

interface ExcludedBlockProps {
  block: BlockView;
  nameOf: NameOf;
  excerpt?: Excerpt;
  isSelected: boolean;
}

export function ExcludedBlock({ block, nameOf, excerpt, isSelected }: ExcludedBlockProps): ReactNode {
  const t = useTranslations();
  return (
    <button
      type="button"
      onClick={() => select({ block: block.id, layer: block.layer, from: 'tokens' })}
      className={clsx(
        'block h-13 w-full rounded-lg border border-bad/70 bg-bad-soft/60 px-3 text-left *:block *:truncate',
        isSelected ? 'ring-1 ring-bad' : 'border-dashed',
      )}
    >
      <span>
        <b className="font-semibold text-bad">{t('tokens.notSent')}</b> {nameOf(block.id)}
        <span className="text-muted before:mx-1.5 before:content-['·']">{reasonText(t, block.decision!, nameOf)}</span>
      </span>
      <span className="text-muted">
        {excerpt ? excerpt.before : block.preview}
        {excerpt && <mark className="rounded bg-warn-soft px-1 font-semibold text-warn">{excerpt.match}</mark>}
        {excerpt?.after}
      </span>
    </button>
  );
}
