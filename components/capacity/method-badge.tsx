import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Method } from '@/lib/wording/capacity-rows';
import { Badge, type Tone } from '../ui/badge';

const TONES: Record<Method, Tone> = { exact: 'good', measured: 'good', estimate: 'warn', unknown: 'neutral' };

export function MethodBadge({ method }: { method: Method }): ReactNode {
  const t = useTranslations('capacity.methods');
  return <Badge tone={TONES[method]}>{t(method)}</Badge>;
}
