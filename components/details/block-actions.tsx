import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Block } from '@/lib/case/block';
import { withoutBlock, withSwapped } from '@/lib/case/block-edits';
import { withValue } from '@/lib/case/paths';
import type { BlockView } from '@/lib/worker/block-views';
import { editAssembled, useCase } from '../state/case-store';
import { select } from '../state/view-store';
import { IconButton } from '../ui/button';
import { CheckField } from '../ui/fields';

/** The positions of the blocks that this one can change places with: turns as listed, others as they are tried. */
function siblingsOf(own: BlockView, views: BlockView[], blocks: Block[]): number[] {
  const { kind } = blocks[own.index!]!;
  const others = views.filter(({ index }) => index !== undefined && blocks[index]?.kind === kind);
  if (kind === 'history') return others.map(({ index }) => index!).sort((a, b) => a - b);
  return others
    .filter(({ decision }) => decision?.required === own.decision?.required)
    .sort((a, b) => a.decision!.order - b.decision!.order)
    .map(({ index }) => index!);
}

export function BlockActions({
  view,
  views,
  blocks,
}: {
  view: BlockView;
  views: BlockView[];
  blocks: Block[];
}): ReactNode {
  const t = useTranslations();
  const index = view.index!;
  const block = blocks[index]!;
  const siblings = siblingsOf(view, views, blocks);
  const place = siblings.indexOf(index);
  const flag = (field: 'required' | 'disabled') => (checked: boolean) =>
    editAssembled((subject) => withValue(subject, ['blocks', index, field], checked || undefined));
  // Until the plan has caught up with an edit, the order on the screen is not the case's.
  const swap = (first: number) => (): void => {
    const { subject, inspected } = useCase.getState();
    if (subject === inspected) editAssembled((current) => withSwapped(current, siblings, first));
  };
  return (
    <div className="ml-auto flex shrink-0 items-center">
      <CheckField
        className="mr-3 text-xs"
        label={t('blocks.required')}
        field="required"
        checked={!!block.required}
        onChange={flag('required')}
      />
      <CheckField
        className="mr-2 text-xs"
        label={t('details.disabled')}
        field="disabled"
        checked={!!block.disabled}
        onChange={flag('disabled')}
      />
      <IconButton label={t('details.up')} disabled={place <= 0} onClick={swap(place - 1)}>
        <ArrowUp />
      </IconButton>
      <IconButton label={t('details.down')} disabled={place === siblings.length - 1} onClick={swap(place)}>
        <ArrowDown />
      </IconButton>
      <IconButton
        label={t('details.delete')}
        onClick={() => {
          select(undefined);
          editAssembled((subject) => withoutBlock(subject, index));
        }}
      >
        <Trash2 />
      </IconButton>
    </div>
  );
}
