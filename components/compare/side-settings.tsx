import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Side } from '@/lib/comparison/sides';
import { isLocalEndpoint } from '@/lib/inference/local-endpoints';
import { useModelChoices } from '../state/model-store';
import { endpointLabel, useEndpoints } from '../state/server-queries';
import { SelectField } from '../ui/fields';
import { changeDraft, useDrafts } from './drafts';
import { WindowField } from './window-field';

/** What a side changes besides the prompt. */
export function SideSettings({ side }: { side: Side }): ReactNode {
  const t = useTranslations();
  const { model, window, thinking, endpoint } = useDrafts((drafts) => drafts[side]);
  const models = useModelChoices(model);
  const { all } = useEndpoints();
  const labelOf = (what: string): string => t('compare.layerOf', { layer: what, side: t(`compare.sides.${side}`) });
  const unchanged = { value: '', label: t('compare.asTheCase') };
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(108px,1fr))] gap-x-2 gap-y-1">
      <SelectField
        label={labelOf(t('settings.model'))}
        value={model ?? ''}
        choices={[unchanged, ...models]}
        onChange={(id) => changeDraft(side, () => ({ model: id || undefined }))}
      />
      <WindowField
        label={labelOf(t('settings.window'))}
        placeholder={unchanged.label}
        value={window}
        onChange={(tokens) => changeDraft(side, () => ({ window: tokens }))}
      />
      <SelectField
        label={labelOf(t('settings.thinking'))}
        value={String(thinking ?? '')}
        choices={[unchanged, { value: 'true', label: t('settings.on') }, { value: 'false', label: t('settings.off') }]}
        onChange={(state) => changeDraft(side, () => ({ thinking: state ? state === 'true' : undefined }))}
      />
      {(all.filter(({ name }) => !isLocalEndpoint(name)).length > 1 || endpoint) && (
        <SelectField
          label={labelOf(t('server.endpoint'))}
          value={endpoint ?? ''}
          choices={[
            unchanged,
            ...[...new Set([...all.map(({ name }) => name), endpoint ?? []].flat())].map((name) => ({
              value: name,
              label: endpointLabel(t, name),
            })),
          ]}
          onChange={(name) => changeDraft(side, () => ({ endpoint: name || undefined }))}
        />
      )}
    </div>
  );
}
