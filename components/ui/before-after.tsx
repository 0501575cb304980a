import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Revision } from '@/lib/case/plan';

const BOX = 'max-h-56 overflow-y-auto rounded-lg border bg-panel px-2.5 py-2 whitespace-pre-wrap';
const REMOVED = 'bg-bad-soft text-muted decoration-bad/60';

/** What a step removed: struck out in place when it only cut, and side by side when it rewrote. */
export function BeforeAfter({
  revision: { before, after, kept, tokens_before, tokens_after },
}: {
  revision: Revision;
}): ReactNode {
  const t = useTranslations('steps');
  if (kept || !after) {
    const edges = [0, ...(kept ?? []).flat(), before.length];
    return (
      <p tabIndex={0} className={BOX}>
        {edges.slice(1).map((end, index) => {
          const text = before.slice(edges[index], end);
          return index % 2 === 0 && text.trim() ? (
            <del key={index} className={REMOVED}>
              {text}
            </del>
          ) : (
            text
          );
        })}
      </p>
    );
  }
  return (
    <div className="grid grid-cols-2 gap-x-2 gap-y-0.5">
      <span className="text-xs text-muted">{t('before', { tokens: tokens_before })}</span>
      <span className="text-xs text-muted">{t('after', { tokens: tokens_after })}</span>
      <p tabIndex={0} className={`${BOX} text-muted`}>
        {before}
      </p>
      <p tabIndex={0} className={BOX}>
        {after}
      </p>
    </div>
  );
}
