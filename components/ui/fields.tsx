import { clsx } from 'clsx';
import { useId, useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { problemOf, type Problem } from '@/lib/case/input-error';
import { causeText } from '@/lib/wording/sentences';
import { INPUT } from './overlays';
import type { Choice } from './select';

interface FieldProps {
  label: string;
  /** Its name in the file, shown on hover. */
  field?: string;
  className?: string;
}

const LABEL = 'truncate text-xs text-muted';

interface TextFieldProps extends FieldProps {
  value: string;
  placeholder?: string;
  multiline?: boolean;
  /** For a value whose half-typed forms would do harm, such as an id. */
  commitsOnBlur?: boolean;
  /** May throw an input error, which is shown under the field. */
  onChange(text: string): void;
}

/** Each valid keystroke takes effect. Text that is not valid stays in the field, with the reason. */
export function TextField({
  label,
  field,
  className,
  value,
  placeholder,
  multiline,
  commitsOnBlur,
  onChange,
}: TextFieldProps): ReactNode {
  const t = useTranslations();
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<Problem>();
  const commit = (text: string): boolean => {
    try {
      onChange(text);
      setProblem(undefined);
      return true;
    } catch (error) {
      setProblem(problemOf(error));
      return false;
    }
  };
  const Control = multiline ? 'textarea' : 'input';
  return (
    <div className={clsx('flex min-w-0 flex-col gap-0.5', className)}>
      <label htmlFor={id} title={field} className={LABEL}>
        {label}
      </label>
      <Control
        id={id}
        aria-invalid={!!problem}
        aria-describedby={problem && `${id}-problem`}
        spellCheck={false}
        placeholder={placeholder}
        className={clsx(
          INPUT,
          'w-full aria-invalid:border-bad',
          multiline ? 'field-sizing-content h-auto! max-h-40 resize-none py-1 font-mono text-xs' : 'h-7!',
        )}
        value={typed ?? value}
        onChange={({ target }) => {
          setTyped(target.value);
          if (!commitsOnBlur) commit(target.value);
        }}
        onKeyDown={({ key, currentTarget, nativeEvent }) =>
          key === 'Enter' && !multiline && !nativeEvent.isComposing && currentTarget.blur()
        }
        onBlur={() => (commitsOnBlur && typed !== undefined ? commit(typed) : !problem) && setTyped(undefined)}
      />
      {problem && (
        <p id={`${id}-problem`} className="text-xs text-bad">
          {causeText(t, problem)}
        </p>
      )}
    </div>
  );
}

interface SelectFieldProps extends FieldProps {
  value: string;
  choices: Choice[];
  onChange(value: string): void;
}

export function SelectField({ label, field, className, value, choices, onChange }: SelectFieldProps): ReactNode {
  const id = useId();
  return (
    <div className={clsx('flex min-w-0 flex-col gap-0.5', className)}>
      <label htmlFor={id} title={field} className={LABEL}>
        {label}
      </label>
      <select
        id={id}
        className={`${INPUT} h-7! w-full px-1!`}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
    </div>
  );
}

interface CheckFieldProps extends FieldProps {
  checked: boolean;
  onChange(checked: boolean): void;
}

export function CheckField({ label, field, className, checked, onChange }: CheckFieldProps): ReactNode {
  return (
    <label title={field} className={clsx('flex min-h-6 items-center gap-1.5', className)}>
      <input
        type="checkbox"
        className="shrink-0 accent-ink"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {label}
    </label>
  );
}

/** A list as people type it into one field. */
export const listIn = (text: string): string[] => text.split(/[,;，、]/).flatMap((item) => item.trim() || []);
