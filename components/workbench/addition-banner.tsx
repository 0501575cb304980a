import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isImported } from '@/lib/case/case';
import { policiesOf } from '@/lib/case/policies';
import { problemText } from '@/lib/wording/sentences';
import { useAdding } from '../state/adding';
import { undo, useCase, useSubject } from '../state/case-store';
import { setPolicy } from '../state/policy-edits';
import { Banner } from '../ui/badge';
import { Button } from '../ui/button';

/** What came of the files that were just added. */
export function AdditionBanner(): ReactNode {
  const t = useTranslations();
  const last = useAdding((state) => state.last);
  const subject = useSubject();
  const prompts = useCase((state) => state.inspection?.defaults?.policies);
  if (last?.subject !== subject) return null;
  const { added, tools, skipped, problems } = last;
  const { tool_selection, tool_limit } = policiesOf(prompts, isImported(subject) ? undefined : subject.policies);
  const sentences = [
    ...(added + skipped > 0 ? [t('add.done', { added, skipped })] : []),
    ...problems.map((problem) => problemText(t, problem)),
  ];
  return (
    <Banner tone={problems.length > 0 ? 'bad' : 'good'} text={sentences.join(' ')}>
      {tools > tool_limit && tool_selection === 'all' && (
        <Button small onClick={() => setPolicy(['tool_selection'], 'lexical')}>
          {t('add.selectTools', { limit: tool_limit })}
        </Button>
      )}
      {added > 0 && (
        <Button small onClick={undo}>
          {t('actions.undoShort')}
        </Button>
      )}
      <Button small onClick={() => useAdding.setState({ last: undefined })}>
        {t('close')}
      </Button>
    </Banner>
  );
}
