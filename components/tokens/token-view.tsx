import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import {
  memo,
  useCallback,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { useTranslations } from 'use-intl';
import type { Inspection } from '@/lib/worker/inspection';
import { useBlocks } from '../state/derived';
import { select, showTab, useView, type Selection } from '../state/view-store';
import { cellAround } from '../token-text/rows';
import { pointedAt, TokenCard, type Pointed } from '../token-text/token-card';
import { ROW_PX, TokenRow } from '../token-text/token-row';
import { useWidth } from '../token-text/use-width';
import { Button } from '../ui/button';
import { layerColour, Swatch } from '../ui/layer';
import { tokenAfterKey } from './arrow-keys';
import { holds, spanAt, tokenRows, withExcluded, type PromptRow } from './prompt-rows';
import { ExcludedBlock, GUTTER_PX, SectionLabel, SectionRate } from './row-views';
import { useTokenOptions } from './token-toolbar';
import { useGlyphs } from './use-glyphs';

const SECTION_GAP_PX = 6;
const EXCLUDED_PX = 58;
const TEXT_INSET_PX = 36;

function heightOf(row: PromptRow): number {
  if (row.kind === 'excluded') return EXCLUDED_PX;
  return ROW_PX + (row.kind === 'more' || row.end === row.section.end ? SECTION_GAP_PX : 0);
}

function isSelected(row: PromptRow, { block, layer }: Selection = {}): boolean {
  if (row.kind === 'more') return false;
  if (row.kind === 'excluded') return row.block.id === block;
  return block === undefined ? row.section.layer === layer : row.section.block === block;
}

export const TokenView = memo(function TokenView({
  inspection: { plan, prompt, blocks, findings },
}: {
  inspection: Inspection;
}): ReactNode {
  const t = useTranslations();
  const { mode, found } = useTokenOptions();
  const selection = useView((state) => state.selection);
  const { byId, nameOf } = useBlocks(blocks);
  const scroller = useRef<HTMLDivElement>(null);
  const width = useWidth(scroller);
  useGlyphs(prompt.text);
  const [pointed, setPointed] = useState<Pointed>();

  const plainRows = useMemo(
    () => (width ? tokenRows(prompt, width - GUTTER_PX - TEXT_INSET_PX, mode) : []),
    [prompt, width, mode],
  );
  const selectedBlock = selection?.block;
  const rows = useMemo(
    () =>
      plainRows.length > 0
        ? withExcluded(plainRows, blocks, new Set([selectedBlock, ...findings.map(({ block }) => block)]))
        : [],
    [plainRows, blocks, findings, selectedBlock],
  );
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => heightOf(rows[index]!),
    // A new function makes the virtualizer take the heights again.
    getItemKey: useCallback((index: number) => (index < rows.length ? index : -1), [rows]),
    overscan: 6,
    paddingStart: 10,
    paddingEnd: 10,
    useFlushSync: false,
  });
  const layerAt = useCallback((token: number) => spanAt(prompt.spans, token)?.layer, [prompt]);

  const reveal = useEffectEvent((matches: (row: PromptRow) => boolean) => {
    const index = rows.findIndex(matches);
    const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
    if (index >= 0 && (index <= startIndex || index >= endIndex - 1))
      virtualizer.scrollToIndex(index, { align: 'center' });
  });
  const hasRows = rows.length > 0;
  useEffect(() => {
    if (!selection || !hasRows) return;
    // After a frame, when the details pane has taken its room.
    const frame = requestAnimationFrame(() =>
      reveal((row) => (selection.token === undefined ? isSelected(row, selection) : holds(row, selection.token))),
    );
    return () => cancelAnimationFrame(frame);
  }, [selection, hasRows]);
  useEffect(() => found && reveal((row) => holds(row, found.start)), [found]);

  const choose = (token: number): void => {
    const { block, layer } = spanAt(prompt.spans, token) ?? {};
    select({
      token,
      block,
      layer: block === undefined ? undefined : (byId.get(block)?.layer ?? layer),
      from: 'tokens',
    });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || !event.key.startsWith('Arrow')) return;
    event.preventDefault();
    const token = tokenAfterKey(event.key, selection?.token, rows, (at) =>
      mode === 'text' ? cellAround(prompt, at) : { start: at, end: at + 1 },
    );
    if (token === undefined || token < 0 || token >= prompt.ids.length) return;
    choose(token);
    setTimeout(() => setPointed(pointedAt(scroller.current?.querySelector('[data-chosen]') ?? null)), 50);
  };

  const pointedSpan = pointed && spanAt(prompt.spans, pointed.token);
  return (
    <div
      ref={scroller}
      role="region"
      aria-label={t('tokens.region')}
      tabIndex={0}
      className="min-h-0 flex-1 [scrollbar-gutter:stable] overflow-auto"
      onKeyDown={onKeyDown}
      onMouseOver={(event) => setPointed(pointedAt(event.target))}
      onMouseLeave={() => setPointed(undefined)}
      onWheel={() => setPointed(undefined)}
      onBlur={() => setPointed(undefined)}
      onClick={(event) => {
        const clicked = pointedAt(event.target);
        if (clicked) choose(clicked.token);
      }}
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = rows[index]!;
          const highlighted = isSelected(row, selection);
          if (row.kind !== 'tokens') {
            return (
              <div key={index} className="absolute right-3" style={{ top: start, left: GUTTER_PX + 12 }}>
                {row.kind === 'more' ? (
                  <Button small look="quiet" onClick={() => showTab('decisions')}>
                    {t('tokens.moreNotSent', { count: row.count })}
                  </Button>
                ) : (
                  <ExcludedBlock
                    block={row.block}
                    nameOf={nameOf}
                    isSelected={highlighted}
                    excerpt={findings.find(({ block, excerpt }) => excerpt && block === row.block.id)?.excerpt}
                  />
                )}
              </div>
            );
          }
          const { section } = row;
          const above = rows[index - 1];
          const block = section.block === undefined ? undefined : byId.get(section.block);
          const chosen = selection?.token !== undefined && holds(row, selection.token) ? selection.token : undefined;
          return (
            <div
              key={index}
              data-selected={highlighted || undefined}
              className={clsx('absolute flex h-6 min-w-full', highlighted && 'bg-focus/8')}
              style={{ top: start }}
            >
              <span
                className="shrink-0 border-r-3 pr-2 pl-2"
                style={{ width: GUTTER_PX, marginRight: 12, borderColor: layerColour(section.layer) }}
              >
                {row.start === section.start && <SectionLabel section={section} block={block} />}
                {above?.kind === 'tokens' && above.start === section.start && <SectionRate block={block} />}
              </span>
              <TokenRow
                tokens={prompt}
                start={row.start}
                end={row.end}
                mode={mode}
                layerAt={layerAt}
                chosen={chosen}
                found={selection?.range ?? found}
              />
            </div>
          );
        })}
      </div>
      {pointed && pointedSpan && (
        <TokenCard tokens={prompt} model={plan.model} {...pointed}>
          <p className="flex items-center gap-1.5 border-t pt-1.5">
            <Swatch layer={pointedSpan.layer} />
            <span className="shrink-0">{t(`layers.${pointedSpan.layer}`)}</span>
            <span className="truncate text-muted">
              {pointedSpan.block === undefined ? '' : nameOf(pointedSpan.block)}
            </span>
          </p>
        </TokenCard>
      )}
    </div>
  );
});
