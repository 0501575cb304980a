// What several views work out from an inspection.
import { useMemo } from 'react';
import { useTranslations } from 'use-intl';
import type { Translate } from '@/lib/wording/catalogue';
import type { NameOf } from '@/lib/wording/sentences';
import type { BlockName, BlockView } from '@/lib/worker/block-views';
import { useView, type Selection } from './view-store';

export function blockName(t: Translate, name: BlockName): string {
  if (name.kind === 'part') return t(`parts.${name.part}`);
  if (name.kind === 'given') return name.text;
  if (name.kind === 'piece') return t('blocks.piece', name);
  return name.kind === 'turn' ? t('blocks.turn', name) : t('blocks.message', name);
}

export function useBlocks(blocks: BlockView[]): { byId: Map<string, BlockView>; nameOf: NameOf } {
  const t = useTranslations();
  return useMemo(() => {
    const byId = new Map(blocks.map((block) => [block.id, block]));
    return { byId, nameOf: (id) => (byId.has(id) ? blockName(t, byId.get(id)!.name) : id) };
  }, [blocks, t]);
}

/** For a list: what to scroll to when something is chosen in another view. */
export function useReveal<Item>(
  view: Selection['from'],
  matches: (item: Item, selection: Selection) => boolean,
): { matches(item: Item): boolean } | undefined {
  const selection = useView((state) => state.selection);
  return useMemo(
    () => (selection && selection.from !== view ? { matches: (item) => matches(item, selection) } : undefined),
    [selection, view, matches],
  );
}
