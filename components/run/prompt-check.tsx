import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { SavedRun } from '@/lib/storage/database';
import { promptCheckText } from '@/lib/wording/sentences';
import { select, showTab } from '../state/view-store';
import { Callout, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { ReplyTokens } from './reply-tokens';

const TONE = { ids_match: 'good', count_match: 'good', mismatch: 'bad', unchecked: 'neutral' } satisfies Record<
  string,
  Tone
>;

/** Whether the server saw the prompt that we counted, and where it first differs. */
export function PromptCheck({
  run: { id, plan, result },
  isCurrent,
}: {
  run: SavedRun;
  isCurrent: boolean;
}): ReactNode {
  const t = useTranslations();
  const { verdict, difference, otherVocabulary } = result.promptCheck;
  const showInPrompt = (): void => {
    showTab('tokens');
    select({ token: Math.min(difference!.index, plan.input_tokens - 1) });
  };
  return (
    <Callout tone={TONE[verdict]} className="space-y-1.5 py-1.5! text-xs" title={verdict}>
      <p className="font-semibold">{promptCheckText(t, result, plan.input_tokens)}</p>
      {difference && !otherVocabulary && (
        <>
          {(['ours', 'theirs'] as const).map((side) => (
            <div key={side} className="rounded-md bg-panel px-2 py-1 text-sm text-ink">
              <p className="text-xs text-muted">
                {t(`promptCheck.${side}`, {
                  from: difference.from,
                  id: String(difference[side][difference.index - difference.from] ?? 'end'),
                })}
              </p>
              <ReplyTokens model={plan.model} source={difference[side]} cacheKey={`${id} ${side}`} />
            </div>
          ))}
          {isCurrent && (
            <Button small className="text-ink" onClick={showInPrompt}>
              {t('promptCheck.show')}
            </Button>
          )}
        </>
      )}
    </Callout>
  );
}
