import { clsx } from 'clsx';
import { ChevronRight, Pin } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { CAPPED_LAYERS, CAPS, isByDesign, isSent, LAYERS, tokensUnder, type Layer, type Plan } from '@/lib/case/plan';
import { reasonText, type NameOf } from '@/lib/wording/sentences';
import type { BlockView } from '@/lib/worker/block-views';
import type { Inspection } from '@/lib/worker/inspection';
import { useInspection } from '../state/case-store';
import { useBlocks, useReveal } from '../state/derived';
import { select, useView, type Selection } from '../state/view-store';
import { Swatch, UsageBar } from '../ui/layer';
import { OutcomeBadge } from '../ui/outcome-badge';
import { WindowedList } from '../ui/windowed-list';
import { AskerFooter } from './asker-footer';

/** A layer's heading, which stands for its block too when it has only a fixed one; a block under it; or the line that folds some away. */
type Item =
  | { isHeading: true; layer?: Layer; block?: BlockView; folded?: undefined }
  | { isHeading: false; layer?: Layer; block: BlockView; folded?: undefined }
  | { isHeading: false; layer?: Layer; block?: undefined; folded: number };

/** More blocks that were simply not wanted, as in a catalogue of tools, would bury the rest. */
const MAX_UNFOLDED = 5;

const isUnwanted = ({ decision }: BlockView): boolean =>
  !!decision && isByDesign(decision) && decision.reason !== 'disabled';

function itemsOf({ blocks, plan }: Inspection, isUnfolded: boolean, selected?: string): Item[] {
  return [...LAYERS, undefined].flatMap((layer): Item[] => {
    const own = blocks.filter((block) => block.layer === layer);
    if (own.length === 0 && !(layer && plan.layers[layer] > 0)) return [];
    if (own.length === 1 && !own[0]!.decision) return [{ isHeading: true, layer, block: own[0] }];
    const rows = (some: BlockView[]): Item[] => some.map((block) => ({ isHeading: false, layer, block }));
    const unwanted = own.filter(isUnwanted);
    if (unwanted.length <= MAX_UNFOLDED) return [{ isHeading: true, layer }, ...rows(own)];
    return [
      { isHeading: true, layer },
      ...rows(own.filter((block) => !isUnwanted(block))),
      { isHeading: false, layer, folded: unwanted.length },
      ...rows(unwanted.filter(({ id }) => isUnfolded || id === selected)),
    ];
  });
}

const isChosen = (item: Item, { block, layer }: Selection = {}): boolean =>
  block === undefined ? item.isHeading && layer !== undefined && item.layer === layer : item.block?.id === block;

export function BlockList(): ReactNode {
  const inspection = useInspection();
  const selection = useView((state) => state.selection);
  const { nameOf } = useBlocks(inspection.blocks);
  const t = useTranslations('blocks');
  const [isUnfolded, setUnfolded] = useState(false);
  const selected = selection?.block;
  const items = useMemo(() => itemsOf(inspection, isUnfolded, selected), [inspection, isUnfolded, selected]);
  return (
    <>
      <WindowedList items={items} estimatedHeight={34} reveal={useReveal('blocks', isChosen)}>
        {(item, index) => (
          <div
            className={clsx(
              'px-1.5',
              item.isHeading && 'pt-1',
              item.isHeading && index > 0 && 'border-t',
              items[index + 1]?.isHeading !== false && 'pb-1',
            )}
          >
            {item.folded !== undefined ? (
              <button
                type="button"
                aria-expanded={isUnfolded}
                onClick={() => setUnfolded(!isUnfolded)}
                className="flex w-full items-center gap-1 rounded-lg px-2 py-1.5 text-left text-muted hover:bg-sunken"
              >
                <ChevronRight className={clsx('size-3.5 shrink-0', isUnfolded && 'rotate-90')} />
                {t('unwanted', { count: item.folded })}
              </button>
            ) : (
              <button
                type="button"
                aria-pressed={isChosen(item, selection)}
                onClick={() => select({ block: item.block?.id, layer: item.layer, from: 'blocks' })}
                className="block w-full rounded-lg px-2 py-1.5 text-left hover:bg-sunken aria-pressed:bg-focus/8 aria-pressed:inset-ring aria-pressed:inset-ring-focus/70"
              >
                {item.isHeading ? (
                  <Heading layer={item.layer} plan={inspection.plan} />
                ) : (
                  <BlockLine block={item.block} nameOf={nameOf} />
                )}
              </button>
            )}
          </div>
        )}
      </WindowedList>
      <AskerFooter denied={inspection.denied} />
    </>
  );
}

function Heading({ layer, plan }: { layer?: Layer; plan: Plan }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  // A cap that several layers share is drawn under the last of them that is there.
  const cap = CAPS.find((name) => {
    const capped: readonly Layer[] = CAPPED_LAYERS[name];
    return plan.caps[name] !== undefined && (capped.findLast((other) => plan.layers[other] > 0) ?? capped[0]) === layer;
  });
  const isShared = cap && CAPPED_LAYERS[cap].length > 1;
  return (
    <>
      <span className="flex items-center gap-2">
        <Swatch layer={layer} />
        <span className="flex-1 font-semibold" title={layer}>
          {layer ? t(`layers.${layer}`) : t('blocks.otherKinds')}
        </span>
        <span className="shrink-0">
          {layer && format.number(plan.layers[layer])}
          {cap && !isShared && (
            <span className="text-muted" title={cap}>
              {t('blocks.ofCap', { cap: plan.caps[cap]! })}
            </span>
          )}
        </span>
      </span>
      {cap && layer && (
        <span className="mt-1.5 block">
          <UsageBar layer={layer} used={tokensUnder(cap, plan.layers)} cap={plan.caps[cap]!} />
          {isShared && (
            <span className="mt-1 block text-xs text-muted" title={cap}>
              {t('blocks.sharedCap', { used: tokensUnder(cap, plan.layers), cap: plan.caps[cap]! })}
            </span>
          )}
        </span>
      )}
    </>
  );
}

function BlockLine({
  block: { id, name, decision, tokens, characters, preview, part },
  nameOf,
}: {
  block: BlockView;
  nameOf: NameOf;
}): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const isExcluded = !!decision && !isSent(decision);
  const rate = tokens !== null && characters > 0 ? t('blocks.rate', { rate: tokens / characters }) : undefined;
  return (
    <>
      <span className="flex items-center gap-1.5">
        <span className={clsx('truncate', isExcluded && 'text-muted')}>{nameOf(id)}</span>
        {decision?.required && (
          <Pin role="img" aria-label={t('blocks.required')} className="size-3 shrink-0 text-muted" />
        )}
        <span className="min-w-0 flex-1 truncate text-xs text-muted">
          {(name.kind === 'message' || part) && (name.kind === 'given' ? preview.replace(name.text, '') : preview)}
        </span>
        {decision && decision.reason !== 'as_sent' && <OutcomeBadge decision={decision} />}
        <span title={rate} className="min-w-8 shrink-0 text-right">
          {tokens === null ? t('none') : format.number(tokens)}
        </span>
      </span>
      {decision && decision.outcome !== 'kept' && !isByDesign(decision) && (
        <span className="block text-xs text-muted">{reasonText(t, decision, nameOf)}</span>
      )}
    </>
  );
}
