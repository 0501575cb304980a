// One control for each kind of policy. Each shows the value in force, and writes an override into the case.
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Policies } from '@/lib/case/policies';
import type catalogue from '@/messages/en.json';
import { setPolicy } from '../state/policy-edits';
import { SelectField, TextField } from '../ui/fields';

type Labelled = keyof (typeof catalogue)['policies']['labels'] & keyof Policies;

interface ControlProps {
  policies: Policies;
  name: Labelled;
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="flex flex-col gap-2 border-b px-3.5 pt-2.5 pb-3">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </section>
  );
}

export const Pair = ({ children }: { children: ReactNode }): ReactNode => (
  <div className="grid grid-cols-2 gap-2">{children}</div>
);
export const Hint = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="text-xs text-muted">{children}</p>
);

interface ChoiceProps<Value extends string> extends ControlProps {
  values: readonly Value[];
  labelOf(value: Value): string;
  /** What no value means. Without it, one must be chosen. */
  none?: string;
}

export function PolicyChoice<Value extends string>({
  policies,
  name,
  values,
  labelOf,
  none,
}: ChoiceProps<Value>): ReactNode {
  const t = useTranslations('policies.labels');
  const choices = values.map((value) => ({ value, label: labelOf(value) }));
  return (
    <SelectField
      label={t(name)}
      field={name}
      value={String(policies[name] ?? '')}
      choices={none ? [{ value: '', label: none }, ...choices] : choices}
      onChange={(value) => setPolicy([name], value || null)}
    />
  );
}

/** Emptied, it is lifted if it has a `none`, and otherwise goes back to the prompt's. */
export function PolicyNumber({ policies, name, none }: ControlProps & { none?: string }): ReactNode {
  const t = useTranslations('policies.labels');
  return (
    <TextField
      label={t(name)}
      field={name}
      placeholder={none}
      value={String(policies[name] ?? '')}
      onChange={(text) => setPolicy([name], text.trim() || (none ? null : undefined), true)}
    />
  );
}
