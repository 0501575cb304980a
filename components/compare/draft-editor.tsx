import { useCallback, useState, type DragEvent, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { promptsForCases, referenceOf } from '@/lib/assembly/prompts';
import type { AssembledCase } from '@/lib/case/case';
import { PROMPT_LAYERS, type Prompt, type PromptLayer } from '@/lib/case/prompt';
import { nextVersionOf } from '@/lib/comparison/next-version';
import { inspector } from '@/lib/worker/client';
import type { Draft } from '@/lib/worker/side-by-side';
import { downloadYaml } from '../state/library';
import { usePromptFiles } from '../state/server-queries';
import { Button } from '../ui/button';
import { INPUT, Popover } from '../ui/overlays';
import { Panel } from '../ui/panel';
import { Select } from '../ui/select';
import { changeDraft, useDrafts, type Side } from './drafts';
import { useLatest } from './use-latest';

export function DraftEditor({ side, subject }: { side: Side; subject: AssembledCase }): ReactNode {
  const t = useTranslations();
  const draft = useDrafts((drafts) => drafts[side]);
  const files = usePromptFiles().data ?? [];
  const [isUnreadable, setUnreadable] = useState(false);
  const { value: view } = useLatest(
    useCallback(() => inspector().versions.draftView(subject, draft), [subject, draft]),
  );
  const name = t(`compare.sides.${side}`);
  const isEdited = Object.keys(draft.layers).length > 0;
  const write = (layer: PromptLayer, text: string): void =>
    changeDraft(side, (current) => ({ ...current, layers: { ...current.layers, [layer]: text } }));
  const takeFile = async (layer: PromptLayer, event: DragEvent): Promise<void> => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    const text = await file
      .arrayBuffer()
      .then((bytes) => new TextDecoder('utf-8', { fatal: true }).decode(bytes))
      .catch(() => undefined);
    setUnreadable(text === undefined);
    if (text !== undefined) write(layer, text.replaceAll('\r\n', '\n'));
  };
  const references = promptsForCases(files, draft.version).map(referenceOf);
  return (
    <Panel
      title={t('compare.prompt', { side: name })}
      aside={
        <>
          <Select
            compact
            label={t('compare.version', { side: name })}
            value={draft.version ?? ''}
            choices={[
              { value: '', label: t('compare.ownPrompt') },
              ...references.map((value) => ({ value, label: value })),
            ]}
            onChange={(version) => changeDraft(side, (current) => ({ ...current, version: version || undefined }))}
          />
          {isEdited && view && (
            <span className="ml-auto flex gap-1.5">
              <Button small look="quiet" onClick={() => changeDraft(side, ({ version }) => ({ version, layers: {} }))}>
                {t('compare.discard')}
              </Button>
              <SaveVersion
                subject={subject}
                draft={draft}
                version={nextVersionOf(files, view.reference?.split('@')[0] ?? '')}
              />
            </span>
          )}
        </>
      }
    >
      {view && (
        <div className="space-y-2 p-3">
          <About reference={view.reference} meta={view.base.meta} />
          {isUnreadable && (
            <p role="alert" className="text-bad">
              {t('errors.not_utf8')}
            </p>
          )}
          {PROMPT_LAYERS.filter(
            (layer) => layer === 'rules' || (draft.layers[layer] ?? view.base.layers[layer]) !== undefined,
          ).map((layer) => (
            <label key={layer} className="block text-xs text-muted">
              <span className="flex justify-between">
                {t('compare.layer', { layer: t(`parts.${layer}`), isEdited: String(layer in draft.layers) })}
                <span>{t('findings.cost', { tokens: view.tokens[layer] })}</span>
              </span>
              <textarea
                data-takes-files
                aria-label={t('compare.layerOf', { layer: t(`parts.${layer}`), side: name })}
                spellCheck={false}
                className={`${INPUT} mt-0.5 block field-sizing-content h-auto! max-h-64 min-h-8 w-full py-1.5 text-sm text-ink`}
                value={draft.layers[layer] ?? view.base.layers[layer] ?? ''}
                onChange={({ target }) => write(layer, target.value)}
                onDrop={(event) => takeFile(layer, event)}
              />
            </label>
          ))}
        </div>
      )}
    </Panel>
  );
}

function About({ reference, meta = {} }: { reference?: string; meta: Prompt['meta'] }): ReactNode {
  const { author, created, updated, changelog = [] } = meta;
  const line = [reference, author, [...new Set([created, updated])].filter(Boolean).join(' – ')]
    .filter(Boolean)
    .join(' · ');
  if (!line) return null;
  return (
    <details className="text-xs text-muted">
      <summary className="cursor-pointer">{line}</summary>
      <p>{meta.description}</p>
      {changelog.map((entry, index) => (
        <p key={index}>
          {typeof entry === 'object'
            ? Object.entries(entry ?? {})
                .flat()
                .join(' ')
            : String(entry)}
        </p>
      ))}
    </details>
  );
}

function SaveVersion({
  subject,
  draft,
  version,
}: {
  subject: AssembledCase;
  draft: Draft;
  version: string;
}): ReactNode {
  const t = useTranslations('compare');
  const [note, setNote] = useState('');
  const file = `v${version}.yaml`;
  const save = async (): Promise<void> => {
    const { value } = await inspector().versions.draftFile(subject, draft, {
      version,
      note,
      date: new Date().toISOString().slice(0, 10),
    });
    if (value) downloadYaml(file, value);
  };
  return (
    <Popover label={t('save', { version })} trigger={<Button small>{t('save', { version })}</Button>}>
      <input
        aria-label={t('note')}
        placeholder={t('note')}
        className={INPUT}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <p className="text-xs text-muted">{t('saveHint')}</p>
      <Button look="primary" disabled={!note.trim()} onClick={save}>
        {t('download', { file })}
      </Button>
    </Popover>
  );
}
