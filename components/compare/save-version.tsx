import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { SHIPPED } from '@/lib/assembly/prompts';
import type { Case } from '@/lib/case/case';
import { problemOf, type Problem } from '@/lib/case/input-error';
import { isPromptName, nextVersionOf } from '@/lib/comparison/next-version';
import type { Side } from '@/lib/comparison/sides';
import { problemText } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import { downloadText } from '../state/library';
import { callApi, usePromptFiles } from '../state/server-queries';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { TextField } from '../ui/fields';
import { Popover } from '../ui/overlays';
import { changeDraft, useDrafts } from './drafts';

export function SaveVersion({
  side,
  subject,
  reference = '',
}: {
  side: Side;
  subject: Case;
  reference?: string;
}): ReactNode {
  const t = useTranslations();
  const client = useQueryClient();
  const files = usePromptFiles().data ?? [];
  const { data: server } = useQuery<{ isWritable: boolean }>({
    queryKey: ['versions'],
    queryFn: async () => (await callApi('versions')).json(),
  });
  const [typedName, setName] = useState<string>();
  const [note, setNote] = useState('');
  const [problem, setProblem] = useState<Problem>();
  const name = (typedName ?? reference.split('@')[0]!.replace(SHIPPED, '')).normalize('NFC').trim();
  const version = nextVersionOf(files, name);
  const file = `v${version}.yaml`;

  const withText = async (keep: (text: string) => void | Promise<void>): Promise<void> => {
    const about = { version, note: note.trim(), date: new Date().toISOString().slice(0, 10) };
    const made = await inspector().versions.draftFile(subject, useDrafts.getState()[side], about);
    setProblem(made.problem);
    try {
      if (made.value) await keep(made.value);
    } catch (error) {
      setProblem(problemOf(error));
    }
  };
  const write = async (text: string): Promise<void> => {
    const { layers } = useDrafts.getState()[side];
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ name, version, text }),
    };
    // After a refusal too: someone else may have taken the number.
    const response = await callApi('versions', request).finally(() =>
      client.invalidateQueries({ queryKey: ['prompts'] }),
    );
    const saved: { reference: string } = await response.json();
    changeDraft(side, (draft) => ({ version: saved.reference, layers: draft.layers === layers ? {} : draft.layers }));
  };
  const label = t('compare.save', { version });
  return (
    <Popover label={label} trigger={<Button small>{label}</Button>}>
      <TextField label={t('compare.promptName')} value={name} onChange={setName} />
      <TextField label={t('compare.note')} value={note} onChange={setNote} />
      {name && !isPromptName(name) && <p className="text-xs text-bad">{t('errors.bad_prompt_name')}</p>}
      {problem && (
        <Callout tone="bad" role="alert">
          {problemText(t, problem)}
        </Callout>
      )}
      {!server?.isWritable && <p className="text-xs text-muted">{t('compare.saveHint')}</p>}
      <div className="flex gap-2 *:flex-1">
        {server?.isWritable && (
          <Button look="primary" disabled={!note.trim() || !isPromptName(name)} onClick={() => withText(write)}>
            {t('compare.write')}
          </Button>
        )}
        <Button
          look={server?.isWritable ? 'plain' : 'primary'}
          disabled={!note.trim()}
          onClick={() => withText((text) => downloadText(file, text))}
        >
          {t('compare.download', { file })}
        </Button>
      </div>
    </Popover>
  );
}
