import { Check, Minus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { MODEL_FILES, type ModelFile } from '@/lib/case/model-files';
import { gatherFiles, loadFiles, useModels } from '../state/model-store';
import { Button } from '../ui/button';
import { FileButton } from '../ui/file-input';
import { INPUT } from '../ui/overlays';

const ROLES: Partial<Record<ModelFile, 'tokenizer' | 'settings' | 'template' | 'config'>> = {
  'tokenizer.json': 'tokenizer',
  'tokenizer_config.json': 'settings',
  'chat_template.jinja': 'template',
  'config.json': 'config',
};

export function FilesForm(): ReactNode {
  const t = useTranslations('models');
  const { files, wish } = useModels();
  const [name, setName] = useState(wish?.id ?? '');
  const shown = new Set([...(Object.keys(ROLES) as ModelFile[]), ...MODEL_FILES.filter((file) => files[file])]);
  return (
    <form
      className="space-y-1.5"
      onSubmit={(event) => {
        event.preventDefault();
        void loadFiles(name.trim());
      }}
    >
      <h3 className="font-semibold">{t('fromFiles')}</h3>
      <div className="flex items-start justify-between gap-3 rounded-lg border border-dashed border-strong-line p-3">
        <ul className="space-y-0.5 text-xs">
          {[...shown].map((file) => (
            <li key={file} className="flex items-center gap-1.5">
              {files[file] ? (
                <Check role="img" aria-label={t('given')} className="size-3.5 text-good" />
              ) : (
                <Minus role="img" aria-label={t('notGiven')} className="size-3.5 text-muted" />
              )}
              <span className="w-44 shrink-0 font-mono">{file}</span>
              <span className="text-muted">{ROLES[file] && t(`roles.${ROLES[file]}`)}</span>
            </li>
          ))}
        </ul>
        <FileButton small multiple onFiles={gatherFiles}>
          {t('chooseFiles')}
        </FileButton>
      </div>
      <div className="flex gap-2">
        <input
          aria-label={t('name')}
          placeholder={t('nameHint')}
          spellCheck={false}
          className={`${INPUT} flex-1`}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Button type="submit" disabled={!files['tokenizer.json'] || !name.trim()}>
          {t('loadFiles')}
        </Button>
      </div>
    </form>
  );
}
