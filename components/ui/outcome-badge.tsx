import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isByDesign, type Decision } from '@/lib/case/plan';
import { Badge } from './badge';

export function OutcomeBadge({ decision: { outcome, reason } }: { decision: Decision }): ReactNode {
  const t = useTranslations();
  return (
    <Badge
      tone={outcome === 'kept' ? 'good' : outcome !== 'excluded' ? 'warn' : isByDesign({ reason }) ? 'neutral' : 'bad'}
      title={`${outcome}: ${reason}`}
    >
      {t(`outcomes.${outcome}`)}
    </Badge>
  );
}
