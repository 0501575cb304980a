import { clsx } from 'clsx';
import dynamic from 'next/dynamic';
import { memo, useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { longestOutput } from '@/lib/case/plan';
import { citationsIn, jsonStartOf } from '@/lib/diagnosis/citations';
import type { SavedRun } from '@/lib/storage/database';
import { Toggle } from '../ui/toggle';
import { CitationReport, CitedJson } from './citations';
import { ReplyTokens } from './reply-tokens';

const Markdown = dynamic(() => import('./markdown'), { ssr: false });

/** Markdown is parsed whole on each update, so a longer answer stays plain text until it has ended. */
const MAX_LIVE_MARKDOWN_CHARS = 3000;
/** Text is drawn in runs of paragraphs about this long, so that only the last is laid out again as it grows. */
const PARAGRAPHS = /[^]{1,4000}(?:\n|$)|[^]{1,4000}/gu;

const Paragraphs = memo(function Paragraphs({ text }: { text: string }): ReactNode {
  return <p className="whitespace-pre-wrap">{text}</p>;
});

export function ReplyPane({
  run,
  part,
  isLive,
}: {
  run: SavedRun;
  part: 'thinking' | 'answer';
  isLive: boolean;
}): ReactNode {
  const t = useTranslations();
  const [view, setView] = useState<'text' | 'tokens'>('text');
  const { plan, result } = run;
  const { text, ids, tokens, countMethod, startMs, endMs } = result[part];
  const reserve =
    part === 'thinking'
      ? plan.thinking_reserve
      : plan.thinking && !plan.thinking_reserve
        ? 0
        : longestOutput(plan) - plan.thinking_reserve;
  const shown = text.trim();
  const { citables } = run;
  const isCheckable = part === 'answer' && (!isLive || shown.length < MAX_LIVE_MARKDOWN_CHARS);
  const citations = useMemo(
    () => (isCheckable && citables ? citationsIn(shown, citables) : []),
    [isCheckable, citables, shown],
  );

  const scroller = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (isLive && isFollowing.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [text, isLive]);

  const figures = [
    t(reserve ? 'run.tokensOf' : 'run.tokens', { tokens, reserve, method: tokens > 0 ? countMethod : 'reported' }),
    ...(startMs === undefined || endMs === undefined ? [] : [t('run.seconds', { seconds: (endMs - startMs) / 1000 })]),
  ];
  const emptyText = isLive
    ? t('run.waiting')
    : t(`run.empty.${part}`, {
        tokens,
        finish: result.toolCalls.length > 0 ? 'tool_calls' : (result.finishReason ?? 'none'),
      });
  return (
    <section
      aria-label={t(`run.${part}`)}
      className={clsx('rounded-lg px-3 py-2', part === 'thinking' ? 'bg-sunken' : 'border')}
    >
      <header className="mb-1 flex items-start justify-between gap-2">
        <div className="flex min-h-6 flex-wrap items-center gap-x-2">
          <h3 className="text-xs font-semibold">{t(`run.${part}`)}</h3>
          <span className="text-xs text-muted" title={t(`methodHints.${countMethod}`)}>
            {figures.join(' · ')}
          </span>
        </div>
        <Toggle
          label={t('tokens.show')}
          value={view}
          choices={{ text: t('tokens.text'), tokens: t('tabs.tokens') }}
          onChange={setView}
        />
      </header>
      {view === 'tokens' && tokens > 0 ? (
        <ReplyTokens
          model={run.plan.model}
          source={ids ?? text}
          cacheKey={`${run.id} ${part}`}
          idsOnly={!result.idsAreOurs}
        />
      ) : (
        <div
          ref={scroller}
          tabIndex={0}
          onScroll={({ currentTarget: box }) =>
            (isFollowing.current = box.scrollHeight - box.scrollTop - box.clientHeight < 24)
          }
          className={clsx(
            'overflow-y-auto',
            part === 'thinking' ? 'max-h-36 text-muted' : 'max-h-96 text-[14px] leading-relaxed',
          )}
        >
          {!shown ? (
            <p className="text-sm text-muted">{emptyText}</p>
          ) : isCheckable ? (
            jsonStartOf(shown) === undefined ? (
              <Markdown text={shown} citations={citations} />
            ) : (
              <CitedJson text={shown} citations={citations} />
            )
          ) : (
            shown.match(PARAGRAPHS)?.map((paragraphs, index) => <Paragraphs key={index} text={paragraphs} />)
          )}
        </div>
      )}
      {!isLive && (
        <div className="mt-1.5 empty:hidden">
          <CitationReport citations={citations} />
        </div>
      )}
    </section>
  );
}
