import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { loadListed, removeModel, useModels } from '../state/model-store';
import { Button, IconButton } from '../ui/button';

export function ListedModels(): ReactNode {
  const t = useTranslations('models');
  const { models } = useModels((state) => state.list);
  return (
    <section className="space-y-1.5">
      <h3 className="font-semibold">{t('atHand')}</h3>
      {models.length === 0 && <p className="text-xs text-muted">{t('noneAtHand')}</p>}
      <ul className="max-h-36 space-y-1 overflow-y-auto">
        {models.map(({ id, origin, bytes = 0 }) => (
          <li key={id} className="flex items-center gap-2">
            <span className="min-w-0 flex-1 truncate">{id}</span>
            <span className="text-xs text-muted">{t(`origins.${origin}`, { size: bytes / 1e6 })}</span>
            <Button small aria-label={t('useNamed', { model: id })} onClick={() => loadListed(id)}>
              {t('use')}
            </Button>
            <span className="flex w-7">
              {origin !== 'folder' && (
                <IconButton label={t('remove', { model: id })} onClick={() => removeModel(id)}>
                  <Trash2 />
                </IconButton>
              )}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
