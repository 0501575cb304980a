import { Braces } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { AssembledCase } from '@/lib/case/case';
import { moment, parseWith } from '@/lib/case/fields';
import type { Path } from '@/lib/case/input-error';
import { withValue } from '@/lib/case/paths';
import { editAssembled } from '../state/case-store';
import { IconButton } from '../ui/button';
import { TextField } from '../ui/fields';
import { Popover } from '../ui/overlays';

const ALTERNATIVE = ' | ';

const set = (path: Path, value: unknown): void =>
  editAssembled((current) => withValue(current, path, value), path.join());

function factsIn(text: string): string[][] {
  const lines = text.split('\n').map((line) => line.split(ALTERNATIVE).flatMap((spelling) => spelling.trim() || []));
  return lines.filter((spellings) => spellings.length > 0);
}

/** The case's values that are not blocks. */
export function VariablesButton({ subject }: { subject: AssembledCase }): ReactNode {
  const t = useTranslations('blocks');
  const trigger = (
    <IconButton label={t('variables')}>
      <Braces />
    </IconButton>
  );
  return (
    <Popover label={t('variables')} align="start" trigger={trigger}>
      {Object.entries(subject.variables ?? {}).map(([name, value]) => (
        <TextField
          key={name}
          multiline
          label={name}
          value={value}
          onChange={(text) => set(['variables', name], text)}
        />
      ))}
      <TextField
        label={t('now')}
        field="now"
        value={subject.now ?? ''}
        onChange={(text) => set(['now'], text.trim() ? parseWith(moment, text) : undefined)}
      />
      <TextField
        multiline
        label={t('facts')}
        field="expect.facts"
        value={subject.expect?.facts?.map((spellings) => spellings.join(ALTERNATIVE)).join('\n') ?? ''}
        onChange={(text) => set(['expect', 'facts'], factsIn(text))}
      />
    </Popover>
  );
}
