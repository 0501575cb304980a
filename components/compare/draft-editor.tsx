import { useCallback, useState, type DragEvent, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { promptsForCases, referenceOf } from '@/lib/assembly/prompts';
import type { Case } from '@/lib/case/case';
import { utf8Text, withLineFeeds } from '@/lib/case/file-text';
import { PROMPT_LAYERS, type Prompt, type PromptLayer } from '@/lib/case/prompt';
import { PLAIN_TEXT, type Side } from '@/lib/comparison/sides';
import { inspector } from '@/lib/worker/client';
import { usePromptFiles } from '../state/server-queries';
import { Button } from '../ui/button';
import { INPUT } from '../ui/overlays';
import { Panel } from '../ui/panel';
import { Select } from '../ui/select';
import { changeDraft, useDrafts } from './drafts';
import { SaveVersion } from './save-version';
import { SideSettings } from './side-settings';
import { useLatest } from './use-latest';

export function DraftEditor({
  side,
  subject,
  children,
}: {
  side: Side;
  subject: Case;
  children?: ReactNode;
}): ReactNode {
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
    changeDraft(side, (current) => ({ layers: { ...current.layers, [layer]: text } }));
  const takeFile = async (layer: PromptLayer, event: DragEvent): Promise<void> => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    const text = await file
      .arrayBuffer()
      .then((bytes) => utf8Text(new Uint8Array(bytes)))
      .catch(() => undefined);
    setUnreadable(text === undefined);
    if (text !== undefined) write(layer, withLineFeeds(text));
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
              { value: PLAIN_TEXT, label: t('compare.plainText') },
              ...references.map((value) => ({ value, label: value })),
            ]}
            onChange={(version) => changeDraft(side, () => ({ version: version || undefined }))}
          />
          {children}
        </>
      }
    >
      {view && (
        <div className="space-y-2 p-3">
          <SideSettings side={side} />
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
                placeholder={layer === 'persona' ? t('compare.pasteHere') : undefined}
                className={`${INPUT} mt-0.5 block field-sizing-content h-auto! max-h-64 min-h-8 w-full py-1.5 text-sm text-ink`}
                value={draft.layers[layer] ?? view.base.layers[layer] ?? ''}
                onChange={({ target }) => write(layer, target.value)}
                onDrop={(event) => takeFile(layer, event)}
              />
            </label>
          ))}
          {isEdited && (
            <div className="flex justify-end gap-1.5">
              <Button small look="quiet" onClick={() => changeDraft(side, () => ({ layers: {} }))}>
                {t('compare.discard')}
              </Button>
              <SaveVersion side={side} subject={subject} reference={view.reference} />
            </div>
          )}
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
