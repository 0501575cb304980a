import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isThinkingByTask } from '@/lib/assembly/settings';
import type { AssembledCase } from '@/lib/case/case';
import { ENCODINGS, TASKS } from '@/lib/case/codes';
import { withValue } from '@/lib/case/paths';
import {
  EVIDENCE_FORMATS,
  EVIDENCE_MESSAGES,
  EVIDENCE_PLACES,
  GUIDELINE_PLACES,
  GUIDELINE_SELECTIONS,
  policiesOf,
  TOOL_SELECTIONS,
  type Policies,
} from '@/lib/case/policies';
import type { Inspection } from '@/lib/worker/inspection';
import { editAssembled } from '../state/case-store';
import { setPolicy } from '../state/policy-edits';
import { Button } from '../ui/button';
import { CheckField, listIn, TextField } from '../ui/fields';
import { AllocationSection } from './allocation-section';
import { Hint, Pair, PolicyChoice, PolicyNumber, Section } from './controls';
import { OverflowSection } from './overflow-section';

export function PoliciesView({
  inspection: { plan, defaults },
  subject,
}: {
  inspection: Inspection;
  subject: AssembledCase;
}): ReactNode {
  const t = useTranslations();
  const policies = policiesOf(defaults?.policies, subject.policies);
  return (
    <>
      <div className="min-h-0 flex-1 overflow-y-auto">
        <AllocationSection policies={policies} plan={plan} />
        <OverflowSection policies={policies} />
        <EvidenceSection policies={policies} prompts={defaults?.policies?.trust_sections} />
        <Section title={t('policies.sections.history')}>
          <Pair>
            <PolicyNumber policies={policies} name="history_turns" none={t('policies.all')} />
            <PolicyNumber policies={policies} name="history_messages" none={t('policies.all')} />
          </Pair>
        </Section>
        <DisclosureSection policies={policies} />
        <Section title={t('settings.thinking')}>
          {isThinkingByTask(subject, defaults ?? {}) ? (
            <PolicyChoice
              policies={policies}
              name="task"
              values={TASKS}
              labelOf={(task) => t(`tasks.${task}`)}
              none={t('policies.askClassifier')}
            />
          ) : (
            <Hint>{t('policies.byTaskHint')}</Hint>
          )}
        </Section>
        <Section title={t('policies.sections.baseline')}>
          <CheckField
            label={t('policies.labels.stuff')}
            field="stuff"
            checked={policies.stuff}
            onChange={(checked) => setPolicy(['stuff'], checked)}
          />
          <Hint>{t('policies.stuffHint')}</Hint>
        </Section>
      </div>
      {subject.policies && (
        <footer className="flex shrink-0 items-center justify-between gap-2 border-t px-3.5 py-2 text-xs text-muted">
          {t('policies.overridden')}
          <Button small onClick={() => editAssembled((current) => withValue(current, ['policies'], undefined))}>
            {t('policies.reset')}
          </Button>
        </footer>
      )}
    </>
  );
}

/** `prompts` is the prompt's own sections, which switching them on again brings back. */
function EvidenceSection({
  policies,
  prompts,
}: {
  policies: Policies;
  prompts?: Policies['trust_sections'];
}): ReactNode {
  const t = useTranslations('policies');
  return (
    <Section title={t('sections.evidence')}>
      <PolicyChoice
        policies={policies}
        name="evidence_format"
        values={EVIDENCE_FORMATS}
        labelOf={(value) => t(`formats.${value}`)}
      />
      {policies.evidence_format === 'template' && (
        <TextField
          multiline
          label={t('labels.evidence_template')}
          field="evidence_template"
          value={policies.evidence_template}
          onChange={(text) => setPolicy(['evidence_template'], text, true)}
        />
      )}
      {policies.evidence_format !== 'json' && (
        <TextField
          label={t('labels.evidence_separator')}
          field="evidence_separator"
          value={policies.evidence_separator.replaceAll('\n', '\\n')}
          onChange={(text) => setPolicy(['evidence_separator'], text.replaceAll('\\n', '\n'), true)}
        />
      )}
      <PolicyChoice
        policies={policies}
        name="evidence_in"
        values={EVIDENCE_MESSAGES}
        labelOf={(value) => t(`messages.${value}`)}
        none={t('asWritten')}
      />
      <PolicyChoice
        policies={policies}
        name="evidence_place"
        values={EVIDENCE_PLACES}
        labelOf={(value) => t(`places.${value}`)}
        none={t('usualPlace')}
      />
      <CheckField
        label={t('labels.trust_sections')}
        field="trust_sections"
        checked={!!policies.trust_sections}
        onChange={(checked) => setPolicy(['trust_sections'], checked && prompts ? undefined : checked)}
      />
    </Section>
  );
}

function DisclosureSection({ policies }: { policies: Policies }): ReactNode {
  const t = useTranslations();
  const { tool_selection: tools, guideline_selection: guidelines } = policies;
  return (
    <Section title={t('policies.sections.tools')}>
      <PolicyChoice
        policies={policies}
        name="tool_selection"
        values={TOOL_SELECTIONS}
        labelOf={(value) => t(`policies.selections.${value}`)}
      />
      {(tools === 'lexical' || tools === 'model') && <PolicyNumber policies={policies} name="tool_limit" />}
      {tools === 'group' && (
        <TextField
          label={t('policies.labels.tool_groups')}
          field="tool_groups"
          placeholder={t('policies.fromQuestion')}
          value={policies.tool_groups.join(', ')}
          onChange={(text) => setPolicy(['tool_groups'], listIn(text), true)}
        />
      )}
      <PolicyChoice
        policies={policies}
        name="guideline_selection"
        values={GUIDELINE_SELECTIONS}
        labelOf={(value) => t(`policies.selections.${value}`)}
      />
      {guidelines !== 'all' && <PolicyNumber policies={policies} name="guideline_limit" />}
      <PolicyChoice
        policies={policies}
        name="guidelines_in"
        values={GUIDELINE_PLACES}
        labelOf={(value) => t(`policies.messages.${value}`)}
      />
      <PolicyChoice
        policies={policies}
        name="result_encoding"
        values={ENCODINGS}
        labelOf={(value) => t(`encodings.${value}`)}
        none={t('encodings.as_given')}
      />
    </Section>
  );
}
