import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { downloadModel, useModels } from '../state/model-store';
import { Button } from '../ui/button';
import { INPUT } from '../ui/overlays';

/** The address of a model's page does as well as its id. */
const idIn = (written: string): string => /^https?:\/\/[^/]+\/([^/]+\/[^/?#]+)/.exec(written)?.[1] ?? written;

export function HubForm(): ReactNode {
  const t = useTranslations('models');
  const { wish, list } = useModels();
  const [id, setId] = useState(wish?.id ?? '');
  return (
    <form
      className="space-y-1.5"
      onSubmit={(event) => {
        event.preventDefault();
        void downloadModel(idIn(id.trim()));
      }}
    >
      <h3 className="font-semibold">{t('fromHub')}</h3>
      <div className="flex gap-2">
        <input
          aria-label={t('hubId')}
          placeholder={t('hubExample')}
          spellCheck={false}
          className={`${INPUT} flex-1`}
          value={id}
          onChange={({ target }) => setId(target.value)}
        />
        <Button type="submit" look="primary" disabled={!id.trim()}>
          {t('download')}
        </Button>
      </div>
      <p className="text-xs text-muted">{t('hubHint', { hub: list.hub ?? 'none' })}</p>
    </form>
  );
}
