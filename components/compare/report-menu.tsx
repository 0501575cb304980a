import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import type { Heading } from '@/lib/worker/golden-service';
import type { ReportFormat } from '@/lib/wording/report-files';
import { downloadText, fileStem } from '../state/library';
import { useRates } from '../state/rates';
import { Button } from '../ui/button';
import { Popover, PopoverClose } from '../ui/overlays';

interface ReportMenuProps {
  title: string;
  disabled?: boolean;
  make(format: ReportFormat, heading: Heading): Promise<string | undefined>;
}

export function ReportMenu({ title, disabled, make }: ReportMenuProps): ReactNode {
  const [t, language, rates] = [useTranslations('golden'), useLocale(), useRates()];
  const download = async (format: ReportFormat): Promise<void> => {
    const text = await make(format, { title, date: new Date().toISOString().slice(0, 10), language, rates });
    if (text) downloadText(`${fileStem(title) || 'comparison'}-report.${format}`, text);
  };
  const trigger = (
    <Button small disabled={disabled}>
      {t('report')}
    </Button>
  );
  return (
    <Popover label={t('report')} trigger={trigger}>
      <p className="text-xs text-muted">{t('reportNote')}</p>
      {(['html', 'md', 'csv'] as const).map((format) => (
        <PopoverClose key={format} asChild>
          <Button onClick={() => download(format)}>{t(`formats.${format}`)}</Button>
        </PopoverClose>
      ))}
    </Popover>
  );
}
