import { Plus, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { GoldenSet } from '@/lib/comparison/golden-set';
import type { SavedSet } from '@/lib/storage/database';
import { useModelChoices } from '../../state/model-store';
import { Button, IconButton } from '../../ui/button';
import { SelectField, TextField } from '../../ui/fields';
import { Popover } from '../../ui/overlays';
import { Select } from '../../ui/select';
import { useChoices } from '../drafts';
import { WindowField } from '../window-field';
import { AddCases, AddFiles } from './add-buttons';
import { changeSet, createSet, removeSet, useSets } from './set-store';

const TOPS = [1, 2, 3, 5, 8, 12, 20];

export function SetBar({ set, scopes }: { set?: SavedSet; scopes: ReactNode }): ReactNode {
  const t = useTranslations();
  const sets = useSets((state) => state.sets);
  const isRunning = useSets((state) => state.progress?.work === 'running');
  return (
    <div className="flex shrink-0 items-center gap-2 border-b bg-panel px-4 py-2.5">
      {scopes}
      <fieldset disabled={isRunning} className="flex min-w-0 flex-1 items-center gap-2">
        {set && (
          <>
            <Select
              label={t('golden.set')}
              value={set.id}
              choices={sets!.map(({ id, name }) => ({ value: id, label: name }))}
              onChange={(setId) => useChoices.setState({ setId })}
            />
            <Popover wide align="start" label={t('golden.settings')} trigger={<Button>{t('golden.settings')}</Button>}>
              <SetSettings set={set} />
            </Popover>
            <IconButton label={t('golden.new')} onClick={() => createSet(t('golden.newName'))}>
              <Plus />
            </IconButton>
            <IconButton label={t('library.delete', { name: set.name })} onClick={() => removeSet(set)}>
              <Trash2 />
            </IconButton>
          </>
        )}
        <span className="ml-auto flex gap-2">
          <AddFiles kind="questions" />
          <AddCases />
          <AddFiles kind="documents" />
        </span>
      </fieldset>
    </div>
  );
}

function SetSettings({ set }: { set: SavedSet }): ReactNode {
  const t = useTranslations();
  const { setting, rows, documents } = set;
  const models = useModelChoices(setting.model);
  const change = (fields: Partial<GoldenSet['setting']>): void =>
    void changeSet(set, (current) => ({ setting: { ...current.setting, ...fields } }));
  const counts = new Map<string, number>();
  for (const { source } of rows) counts.set(source, (counts.get(source) ?? 0) + 1);
  const part = (key: string, text: string, without: (current: SavedSet) => Partial<SavedSet>): ReactNode => (
    <li key={key} className="flex items-center justify-between gap-2">
      <span className="truncate">{text}</span>
      <IconButton label={t('golden.remove', { name: text })} onClick={() => changeSet(set, without)}>
        <X />
      </IconButton>
    </li>
  );
  return (
    <>
      <TextField
        label={t('library.name')}
        value={set.name}
        onChange={(name) => name.trim() && changeSet(set, () => ({ name }))}
      />
      <p className="pt-1 text-xs text-muted">{t('golden.settingNote')}</p>
      <div className="grid grid-cols-3 gap-2">
        <SelectField
          label={t('settings.model')}
          value={setting.model}
          choices={models}
          onChange={(model) => change({ model })}
        />
        <WindowField
          label={t('settings.window')}
          placeholder={t('golden.ownWindow')}
          value={setting.window}
          onChange={(window) => change({ window })}
        />
        <SelectField
          label={t('golden.top')}
          value={String(set.top)}
          choices={TOPS.map((top) => ({ value: String(top), label: String(top) }))}
          onChange={(top) => changeSet(set, () => ({ top: Number(top) }))}
        />
        {Object.entries(setting.variables ?? {}).map(([name, value]) => (
          <TextField
            key={name}
            label={`{${name}}`}
            value={value}
            onChange={(text) => change({ variables: { ...setting.variables, [name]: text } })}
          />
        ))}
      </div>
      <ul>
        {[...counts].map(([source, count]) =>
          part(source, t('golden.rowsFrom', { source, count }), (current) => ({
            rows: current.rows.filter((row) => row.source !== source),
          })),
        )}
        {documents.length > 0 && part('', t('golden.passages', { count: documents.length }), () => ({ documents: [] }))}
      </ul>
    </>
  );
}
