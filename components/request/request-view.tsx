import { useMemo, useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { indentJson } from '@/lib/case/json-spelling';
import { curlSnippet, pythonSnippet } from '@/lib/chat/snippets';
import { streamingBody } from '@/lib/chat/streaming';
import type { Inspection } from '@/lib/worker/inspection';
import { useSettled } from '../state/use-settled';
import { Callout } from '../ui/badge';
import { CopyButton } from '../ui/copy-button';
import { Editor } from '../ui/editor';
import { Toggle } from '../ui/toggle';

type Form = 'json' | 'curl' | 'python' | 'chatml';

export function RequestView({ inspection }: { inspection: Inspection }): ReactNode {
  const t = useTranslations('request');
  const [form, setForm] = useState<Form>('json');
  const { plan, prompt } = useSettled(inspection, inspection);
  const body = useMemo(() => plan.request && streamingBody(plan.request), [plan.request]);
  const copied = useMemo(
    () =>
      body &&
      { json: () => body, curl: () => curlSnippet(body), python: () => pythonSnippet(body), chatml: () => prompt.text }[
        form
      ](),
    [body, form, prompt.text],
  );
  const source = useMemo(
    () => ({ text: copied && form === 'json' ? indentJson(copied) : (copied ?? '') }),
    [copied, form],
  );
  if (!copied)
    return (
      <Callout tone="neutral" className="m-4">
        {t('none')}
      </Callout>
    );
  return (
    <>
      <div className="flex items-center justify-between gap-2 border-b px-3 py-2">
        <Toggle
          label={t('form')}
          value={form}
          choices={{ json: t('json'), curl: t('curl'), python: t('python'), chatml: t('chatml') }}
          onChange={setForm}
        />
        <CopyButton label={t('copy', { form: t(form) })} text={() => copied} />
      </div>
      <div className="min-h-0 flex-1 px-1.5 text-xs">
        <Editor label={t('body')} source={source} />
      </div>
      <p className="border-t px-3 py-2 text-xs text-muted">
        {t(body === plan.request ? 'exact' : 'withStreaming')}
        <span className="block truncate font-mono text-[11px]" data-testid="digest">
          {t('digest', { digest: plan.digest ?? '' })}
        </span>
      </p>
    </>
  );
}
