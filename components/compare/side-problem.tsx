import type { ComponentProps, ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { causeText, problemText } from '@/lib/wording/sentences';
import { Banner } from '../ui/badge';
import { GapForm, isGap } from '../workbench/gap-form';

/** A value that a side's prompt needs is asked for once, and then serves every case. */
export function SideProblem(form: ComponentProps<typeof GapForm>): ReactNode {
  const t = useTranslations();
  return (
    <Banner tone="bad" text={(isGap(form.problem) ? causeText : problemText)(t, form.problem)}>
      <GapForm {...form} />
    </Banner>
  );
}
