import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Progress } from '@/lib/storage/model-download';
import { inspector } from '@/lib/worker/client';
import { Button } from '../ui/button';

export function LoadProgress({ work }: { work: Progress | 'connecting' | 'reading' }): ReactNode {
  const t = useTranslations();
  const { size, bytes }: Partial<Progress> = typeof work === 'string' ? {} : work;
  const text =
    typeof work === 'string'
      ? t(`models.${work}`)
      : t('models.progress', { file: work.file, done: work.bytes / 1e6, size: (size ?? 0) / 1e6 });
  return (
    <div className="flex min-h-10 shrink-0 items-center gap-3 rounded-lg bg-sunken px-3">
      <progress aria-label={t('models.loading')} max={size} value={size && bytes} className="w-40 accent-ink" />
      <p className="flex-1">{text}</p>
      {work !== 'reading' && (
        <Button small onClick={() => inspector().models.cancel()}>
          {t('cancel')}
        </Button>
      )}
    </div>
  );
}
