import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Citation } from '@/lib/case/plan';
import { citationText } from '@/lib/wording/sentences';
import { useCase } from '../state/case-store';
import { useBlocks } from '../state/derived';
import { select, useView } from '../state/view-store';
import { Callout } from '../ui/badge';

const NO_BLOCKS: [] = [];

function useSentenceOf(): (citation: Citation) => string {
  const t = useTranslations();
  const { nameOf } = useBlocks(useCase((state) => state.inspection?.blocks) ?? NO_BLOCKS);
  return (citation) => citationText(t, citation, nameOf);
}

/** One for each place in the answer. A range of numbers stands there as its worst. */
export function marksOf(citations: Citation[]): Citation[] {
  const marks = new Map<number, Citation>();
  for (const citation of citations)
    if (!marks.has(citation.start) || citation.verdict !== 'ok') marks.set(citation.start, citation);
  return [...marks.values()];
}

export function CitationLink({ citation, children }: { citation: Citation; children: ReactNode }): ReactNode {
  const sentence = useSentenceOf()(citation);
  const isChosen = useView((state) => citation.block !== undefined && state.selection?.block === citation.block);
  const look = clsx(
    'rounded px-0.5 font-semibold',
    citation.verdict === 'ok' ? 'bg-good-soft text-good' : 'bg-bad-soft text-bad underline decoration-wavy',
    isChosen && 'ring-1 ring-focus',
  );
  if (citation.block === undefined)
    return (
      <span title={sentence} className={look}>
        {children}
      </span>
    );
  return (
    <button type="button" title={sentence} className={look} onClick={() => select({ block: citation.block })}>
      {children}
    </button>
  );
}

/** An answer in JSON, as it was written. */
export function CitedJson({ text, citations }: { text: string; citations: Citation[] }): ReactNode {
  const marks = marksOf(citations);
  return (
    <pre className="font-mono text-xs whitespace-pre-wrap">
      {marks.flatMap((mark, index) => [
        text.slice(marks[index - 1]?.end ?? 0, mark.start),
        <CitationLink key={mark.start} citation={mark}>
          {text.slice(mark.start, mark.end)}
        </CitationLink>,
      ])}
      {text.slice(marks.at(-1)?.end ?? 0)}
    </pre>
  );
}

export function CitationReport({ citations }: { citations: Citation[] }): ReactNode {
  const t = useTranslations('citations');
  const sentenceOf = useSentenceOf();
  const faults = [...new Set(citations.filter(({ verdict }) => verdict !== 'ok').map(sentenceOf))];
  if (citations.length === 0) return null;
  if (faults.length === 0) return <p className="text-xs text-good">{t('allGood', { count: citations.length })}</p>;
  return (
    <Callout tone="warn">
      <ul aria-label={t('faults')}>
        {faults.map((fault) => (
          <li key={fault}>{fault}</li>
        ))}
      </ul>
    </Callout>
  );
}
