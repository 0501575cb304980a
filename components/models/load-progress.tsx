import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Progress } from '@/lib/storage/model-download';
import { inspector } from '@/lib/worker/client';
import { Button } from '../ui/button';

/** It would read as 0.0 MB. */
const SMALL_FILE_BYTES = 100_000;

export function LoadProgress({ work }: { work: Progress | 'connecting' | 'reading' }): ReactNode {
  const t = useTranslations();
  const { size, bytes }: Partial<Progress> = typeof work === 'string' ? {} : work;
  const text =
    typeof work === 'string'
      ? t(`models.${work}`)
      : (size ?? work.bytes) < SMALL_FILE_BYTES
        ? work.file
        : t('models.progress', { file: work.file, done: work.bytes / 1e6, size: (size ?? 0) / 1e6 });
  return (
    <div className="flex min-h-10 shrink-0 items-center gap-3 rounded-lg bg-sunken px-3">
      <progress
        aria-label={t('models.loading')}
        max={size}
        value={size && bytes}
        className="h-1.5 w-40 appearance-none overflow-hidden rounded-full bg-strong-line [&::-moz-progress-bar]:bg-ink [&::-webkit-progress-bar]:bg-strong-line [&::-webkit-progress-value]:bg-ink"
      />
      <p className="flex-1">{text}</p>
      {work !== 'reading' && (
        <Button small onClick={() => inspector().models.cancel()}>
          {t('cancel')}
        </Button>
      )}
    </div>
  );
}
