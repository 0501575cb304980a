import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isImported } from '@/lib/case/case';
import { withValue } from '@/lib/case/paths';
import { edit, useCase } from '../state/case-store';
import { Button } from '../ui/button';
import { INPUT, Popover } from '../ui/overlays';

export function VariablesButton(): ReactNode {
  const subject = useCase((state) => state.subject)!;
  const t = useTranslations('blocks');
  const variables = Object.entries((!isImported(subject) && subject.variables) || {});
  if (variables.length === 0) return null;
  return (
    <Popover
      label={t('variables')}
      align="start"
      trigger={
        <Button small look="quiet" className="ml-auto">
          {t('variables')}
        </Button>
      }
    >
      {variables.map(([name, value]) => (
        <label key={name} className="grid gap-1">
          <span className="font-mono text-xs text-muted">{name}</span>
          <textarea
            rows={1}
            className={`${INPUT} field-sizing-content h-auto max-h-40 resize-none py-1.5`}
            value={value}
            onChange={({ target }) =>
              edit((current) => withValue(current, ['variables', name], target.value), `variable ${name}`)
            }
          />
        </label>
      ))}
    </Popover>
  );
}
