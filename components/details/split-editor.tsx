import { Scissors } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { LAYERS, type Layer } from '@/lib/case/plan';
import { withValue } from '@/lib/case/paths';
import { cutsOf, type Segment } from '@/lib/chat/segments';
import type { BlockView } from '@/lib/worker/block-views';
import { edit, useInspected } from '../state/case-store';
import { select } from '../state/view-store';
import { Button } from '../ui/button';
import { Select } from '../ui/select';
import { WindowedList } from '../ui/windowed-list';
import { readField } from './field-text';

/** Where a block can be cut: at each line and each sentence. */
const STRETCHES = /\S(?:[^\n.?!。]|[.?!](?!\s))*[.?!。]?\s*/g;

/** Corrects how an imported message is cut into blocks. It labels the text, and changes no token. */
export function SplitEditor({ view, views }: { view: BlockView; views: BlockView[] }): ReactNode {
  const t = useTranslations();
  const subject = useInspected();
  const { message, start } = view.part!;
  const text = readField(subject, view.fields[0]!, undefined);
  const segments = views
    .flatMap(({ part, layer }) => (part?.message === message ? { start: part.start, layer: layer ?? 'system' } : []))
    .sort((a, b) => a.start - b.start);
  const place = segments.findIndex((segment) => segment.start === start);
  const stretches = [...text.slice(start, segments[place + 1]?.start).matchAll(STRETCHES)];
  const layer = view.layer ?? 'system';
  const cutInto = (changed: Segment[], shown: number): void => {
    edit((current) => withValue(current, ['splits', message], cutsOf(text, changed)));
    select({ block: changed.length > 1 ? `${message}.${shown + 1}` : message });
  };
  return (
    <>
      <div className="flex items-center gap-2">
        <Select
          label={t('split.layer')}
          value={layer}
          choices={LAYERS.filter((each) => each !== 'template').map((value) => ({
            value,
            label: t(`layers.${value}`),
          }))}
          onChange={(chosen) => cutInto(segments.with(place, { start, layer: chosen as Layer }), place)}
        />
        <Button disabled={place === 0} onClick={() => cutInto(segments.toSpliced(place, 1), place - 1)}>
          {t('split.join')}
        </Button>
        {'splits' in subject && subject.splits?.[message] && (
          <Button
            look="quiet"
            onClick={() => {
              edit((current) => withValue(current, ['splits', message], undefined));
              select(undefined);
            }}
          >
            {t('split.reset')}
          </Button>
        )}
      </div>
      <WindowedList items={stretches} estimatedHeight={24}>
        {({ 0: stretch, index }, row) => (
          <button
            type="button"
            disabled={row === 0}
            title={row === 0 ? undefined : t('split.here')}
            className="flex h-6 w-full items-center gap-2 border-t border-transparent text-left text-xs enabled:hover:border-focus"
            onClick={() => cutInto(segments.toSpliced(place + 1, 0, { start: start + index, layer }), place + 1)}
          >
            <Scissors className={`size-3 shrink-0 text-muted ${row === 0 ? 'invisible' : ''}`} />
            <span className="truncate">{stretch}</span>
          </button>
        )}
      </WindowedList>
    </>
  );
}
