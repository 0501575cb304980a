import dynamic from 'next/dynamic';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { causeText, problemText } from '@/lib/wording/sentences';
import { useCase } from '../state/case-store';
import { discardDraft, showCaseText, typeCaseText, useCaseText } from '../state/case-text';
import { Button } from '../ui/button';

const YamlEditor = dynamic(() => import('./yaml-editor'), { ssr: false });

export function CaseTextView(): ReactNode {
  const t = useTranslations();
  const { source, problem } = useCaseText();
  const [reveal, setReveal] = useState<object>();
  useEffect(() => {
    void showCaseText(true);
    return useCase.subscribe(({ subject }, previous) => subject !== previous.subject && void showCaseText(false));
  }, []);
  // A line of a prompt file is not one of this text.
  const error = useMemo(
    () => problem && { message: causeText(t, problem), ...(!problem.place.file && problem.place) },
    [problem, t],
  );
  return (
    <>
      <div className="min-h-0 flex-1 text-xs">
        {source && (
          <YamlEditor label={t('yaml.label')} source={source} error={error} reveal={reveal} onChange={typeCaseText} />
        )}
      </div>
      {problem ? (
        <div role="alert" className="flex items-center gap-2 border-t bg-bad-soft px-3 py-1.5 text-xs text-bad">
          <button type="button" className="flex-1 rounded text-left hover:underline" onClick={() => setReveal({})}>
            {t('details.notApplied', { problem: problemText(t, problem) })}
          </button>
          <Button small className="text-ink" onClick={discardDraft}>
            {t('yaml.discard')}
          </Button>
        </div>
      ) : (
        <p className="border-t px-3 py-2 text-xs text-muted">{t('yaml.note')}</p>
      )}
    </>
  );
}
