import { useQuery } from '@tanstack/react-query';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Result } from '@/lib/comparison/scoreboard';
import { SIDES, type Side } from '@/lib/comparison/sides';
import { withValue } from '@/lib/case/paths';
import { newId, type SavedSet } from '@/lib/storage/database';
import { comparisonSentences, missText } from '@/lib/wording/comparison';
import { cellText } from '@/lib/wording/report';
import { causeText } from '@/lib/wording/sentences';
import type { SideDetail } from '@/lib/worker/golden-service';
import { openNew } from '../../state/opening';
import { takeRuns } from '../../state/run-store';
import { Button, IconButton } from '../../ui/button';
import { Dialog } from '../../ui/overlays';
import { changeSet, golden } from './set-store';

interface ResultDialogProps {
  set: SavedSet;
  result: Result;
  neighbours: [previous?: string, next?: string];
  onOpen(id: string | undefined): void;
}

const TITLE_CHARS = 60;

export function ResultDialog({ set, result, neighbours: [previous, next], onOpen }: ResultDialogProps): ReactNode {
  const t = useTranslations();
  const { id, name, question, markKey, a, b } = result;
  const { data: detail } = useQuery({
    queryKey: ['result', markKey, [...a.attempts, ...b.attempts].map(({ elapsedMs }) => elapsedMs)],
    queryFn: async () => (await (await golden()).detail(id)) ?? null,
    gcTime: 0,
  });
  const sentences = [...comparisonSentences(t, result), ...(result.isRanked ? [t('golden.isRanked')] : [])];
  return (
    <Dialog
      wide
      title={name ? `${name} · ${question}` : question}
      description={sentences.join(' ')}
      onClose={() => onOpen(undefined)}
    >
      <div className="grid min-h-40 grid-cols-2 gap-5 overflow-y-auto">
        {SIDES.map((side) => detail && <SideColumn key={side} side={side} result={result} detail={detail[side]} />)}
      </div>
      <div className="flex items-center gap-2 border-t pt-3">
        <span className="text-muted">{t('golden.yourMark')}</span>
        {(['worse', 'same', 'better'] as const).map((mark) => {
          const isChosen = set.marks[markKey] === mark;
          const choose = (): Promise<void> =>
            changeSet(set, ({ marks }) => ({ marks: withValue(marks, [markKey], isChosen ? undefined : mark) }));
          return (
            <Button key={mark} aria-pressed={isChosen} look={isChosen ? 'primary' : 'plain'} onClick={choose}>
              {t(`golden.marks.${mark}`)}
            </Button>
          );
        })}
        <span className="ml-auto flex">
          <IconButton label={t('golden.previous')} disabled={!previous} onClick={() => onOpen(previous)}>
            <ChevronUp />
          </IconButton>
          <IconButton label={t('golden.next')} disabled={!next} onClick={() => onOpen(next)}>
            <ChevronDown />
          </IconButton>
        </span>
      </div>
    </Dialog>
  );
}

function SideColumn({
  side,
  result,
  detail: { subject, answers },
}: {
  side: Side;
  result: Result;
  detail: SideDetail;
}): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const letter = t(`compare.sides.${side}`);
  const openInWorkbench = (): void => {
    const title = `${(result.name ? `${result.name} ${result.question}` : result.question).slice(0, TITLE_CHARS).toWellFormed()} · ${letter}`;
    const slot = { id: newId(), revision: 0, name: title };
    openNew(slot, { ...subject, title });
    void takeRuns(
      slot,
      answers.map(({ run }) => run),
    );
    router.push('/');
  };
  return (
    <section aria-label={t('compare.answerOf', { side: letter })} className="min-w-0 space-y-2">
      <header className="flex items-center gap-2">
        <h3 className="font-semibold">{`${letter} · ${cellText(t, result, side)}`}</h3>
        <Button small className="ml-auto" onClick={openInWorkbench}>
          {t('golden.openSide', { side: letter })}
        </Button>
      </header>
      {answers.map(({ text, attempt }, index) => (
        <div key={index} className="space-y-1 rounded-lg bg-sunken px-3 py-2">
          {attempt.error ? (
            <p className="text-xs text-warn">{causeText(t, attempt.error)}</p>
          ) : (
            <>
              <p className="text-xs text-bad">{attempt.misses.map((miss) => missText(t, miss)).join(' ')}</p>
              <p className="text-xs text-muted">
                {t('golden.attempt', {
                  thinking: attempt.thinkingTokens,
                  answer: attempt.answerTokens,
                  seconds: attempt.elapsedMs / 1000,
                })}
              </p>
            </>
          )}
          <p className="whitespace-pre-wrap">{text}</p>
        </div>
      ))}
    </section>
  );
}
