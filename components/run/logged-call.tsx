import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import type { Logged } from '@/lib/case/logged';
import { Callout } from '../ui/badge';

const TEXT = 'max-h-48 overflow-y-auto wrap-anywhere whitespace-pre-wrap';

/** What the log recorded, as it recorded it. */
export function LoggedCall({
  logged,
  isAsLogged,
  isOpen,
}: {
  logged: Logged;
  isAsLogged: boolean;
  isOpen: boolean;
}): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { source, reply, usage, error, retrieved = [] } = logged;
  const hasOutcome = !!(reply ?? usage ?? error);
  if (!hasOutcome && retrieved.length === 0) return null;
  const figures = [
    ...(['input', 'cached', 'output', 'reasoning'] as const).flatMap((name) =>
      usage?.[name] === undefined ? [] : t(`logged.usage.${name}`, { tokens: usage[name] }),
    ),
    ...(reply?.finish_reason ? [t('run.finish', { reason: reply.finish_reason })] : []),
  ];
  return (
    <details open={isOpen} aria-label={t('logged.title')} className="rounded-lg border px-3 py-2 *:not-first:mt-1.5">
      <summary className="cursor-pointer text-xs">
        <b className="font-semibold">{t('logged.title')}</b> <span className="text-muted">{source}</span>
      </summary>
      {hasOutcome && !isAsLogged && <p className="text-xs text-muted">{t('logged.outdated')}</p>}
      {error && (
        <Callout tone="bad" tabIndex={0} className={TEXT}>
          {error}
        </Callout>
      )}
      {reply?.reasoning && (
        <p
          tabIndex={0}
          title={t('run.thinking')}
          className={`${TEXT} max-h-24! rounded-lg bg-sunken px-2 py-1 text-muted`}
        >
          {reply.reasoning.trim()}
        </p>
      )}
      {reply?.content && (
        <p tabIndex={0} className={TEXT}>
          {reply.content.trim()}
        </p>
      )}
      {reply?.tool_calls?.map((call, index) => (
        <p key={index} tabIndex={0} className={`${TEXT} text-xs`}>
          {t('run.toolCall', { name: call.name })} <code className="font-mono">{call.arguments}</code>
        </p>
      ))}
      {figures.length > 0 && <p className="text-xs text-muted">{figures.join(' · ')}</p>}
      {retrieved.length > 0 && (
        <details className="text-xs">
          <summary className="cursor-pointer">{t('logged.retrieved', { count: retrieved.length })}</summary>
          {retrieved.map(({ id, source: from, score, text }, index) => (
            <p key={index} tabIndex={0} className={`${TEXT} mt-1.5 text-muted`}>
              <b className="font-semibold text-ink">{from ?? id}</b> {score !== undefined && format.number(score)}{' '}
              {text}
            </p>
          ))}
        </details>
      )}
    </details>
  );
}
