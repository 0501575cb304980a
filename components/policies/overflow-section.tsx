import { ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { OVERFLOW_STEPS, type OverflowStep } from '@/lib/case/codes';
import type { Policies } from '@/lib/case/policies';
import { setPolicy } from '../state/policy-edits';
import { IconButton } from '../ui/button';
import { CheckField } from '../ui/fields';
import { Hint, Pair, PolicyNumber, Section } from './controls';

const setSteps = (steps: OverflowStep[]): void => setPolicy(['overflow'], steps);

export function OverflowSection({ policies }: { policies: Policies }): ReactNode {
  const t = useTranslations();
  const steps = [...new Set(policies.overflow)];
  return (
    <Section title={t('policies.sections.overflow')}>
      <Hint>{t('policies.overflowHint')}</Hint>
      <div>
        {[...new Set([...steps, ...OVERFLOW_STEPS])].map((step, index) => (
          <div key={step} className="flex h-7 items-center">
            <CheckField
              className="flex-1"
              label={t(`steps.overflow.${step}`)}
              field={step}
              checked={steps.includes(step)}
              onChange={(checked) => setSteps(checked ? [...steps, step] : steps.filter((other) => other !== step))}
            />
            {index > 0 && index < steps.length && (
              <IconButton
                label={t('policies.earlier', { step: t(`steps.overflow.${step}`) })}
                onClick={() => setSteps(steps.toSpliced(index - 1, 2, step, steps[index - 1]!))}
              >
                <ArrowUp />
              </IconButton>
            )}
          </div>
        ))}
      </div>
      {(steps.includes('extract') || steps.includes('compress')) && (
        <PolicyNumber policies={policies} name="compress_to" />
      )}
      {steps.includes('summarize') && (
        <Pair>
          <PolicyNumber policies={policies} name="summary_recent_turns" />
          <PolicyNumber policies={policies} name="summary_refresh_turns" />
          <PolicyNumber policies={policies} name="summary_max" />
        </Pair>
      )}
    </Section>
  );
}
