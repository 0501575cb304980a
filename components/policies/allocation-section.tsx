import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { parseWith, tokenCount } from '@/lib/case/fields';
import { withValue } from '@/lib/case/paths';
import { BLOCK_LAYERS, CAP_OF_LAYER, type Plan } from '@/lib/case/plan';
import { ALLOCATIONS, OUTPUT_POLICIES, shareOf, type Policies } from '@/lib/case/policies';
import { editAssembled } from '../state/case-store';
import { setPolicy } from '../state/policy-edits';
import { TextField } from '../ui/fields';
import { Swatch } from '../ui/layer';
import { Hint, PolicyChoice, PolicyNumber, Section } from './controls';

export function AllocationSection({ policies, plan }: { policies: Policies; plan: Plan }): ReactNode {
  const t = useTranslations();
  const layers = BLOCK_LAYERS.filter((layer) => plan.decisions.some((decision) => decision.layer === layer));
  return (
    <Section title={t('policies.sections.window')}>
      <PolicyChoice
        policies={policies}
        name="output"
        values={OUTPUT_POLICIES}
        labelOf={(value) => t(`policies.output.${value}`)}
      />
      {policies.output === 'remainder' && <PolicyNumber policies={policies} name="boundary" />}
      <PolicyChoice
        policies={policies}
        name="allocation"
        values={ALLOCATIONS}
        labelOf={(value) => t(`policies.allocation.${value}`)}
      />
      {policies.allocation === 'dynamic' && (
        <>
          {layers.map((layer) => {
            const cap = CAP_OF_LAYER[layer];
            const setCap = (text: string): void =>
              editAssembled(
                (subject) => withValue(subject, ['budget', cap], text.trim() ? parseWith(tokenCount, text) : null),
                cap,
              );
            const shareField = (name: 'min' | 'priority'): ReactNode => (
              <TextField
                label={t(`policies.${name}`)}
                field={`shares.${layer}.${name}`}
                value={String(shareOf(policies, layer)[name])}
                onChange={(text) => setPolicy(['shares', layer, name], text.trim() || undefined, true)}
              />
            );
            return (
              <fieldset key={layer} className="grid min-w-0 grid-cols-3 gap-x-1.5">
                <legend className="flex items-center gap-1.5">
                  <Swatch layer={layer} />
                  {t(`layers.${layer}`)}
                </legend>
                {shareField('min')}
                <TextField
                  label={t('policies.max')}
                  field={cap}
                  placeholder={t('none')}
                  value={String(plan.caps[cap] ?? '')}
                  onChange={setCap}
                />
                {shareField('priority')}
              </fieldset>
            );
          })}
          <Hint>{t('policies.dynamicHint')}</Hint>
        </>
      )}
    </Section>
  );
}
