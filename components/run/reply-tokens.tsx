import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useRef, useState, type ReactNode } from 'react';
import type { SpelledTokens } from '@/lib/tokenizer/spell';
import { inspector } from '@/lib/worker/client';
import { breakIntoRows } from '../token-text/rows';
import { pointedAt, TokenCard, type Pointed } from '../token-text/token-card';
import { ROW_PX, TokenRow } from '../token-text/token-row';
import { useWidth } from '../token-text/use-width';
import { layerTint } from '../ui/layer';
import { WindowedList } from '../ui/windowed-list';

const SCROLLBAR_PX = 14;

interface ReplyTokensProps {
  /** Generated ids, or a text to tokenize. */
  source: number[] | string;
  model: string;
  /** Tells this source from others, which is cheaper than comparing them. */
  cacheKey: string;
  /** Ids of another vocabulary are shown as numbers alone. */
  idsOnly?: boolean;
}

const unspelled = (ids: number[]): SpelledTokens => ({
  text: '',
  ids: Uint32Array.from(ids),
  starts: new Uint32Array(ids.length),
  midCharacter: new Uint8Array(ids.length),
});

export function ReplyTokens({ source, model, cacheKey, idsOnly }: ReplyTokensProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  const [pointed, setPointed] = useState<Pointed>();
  const mode = idsOnly && typeof source !== 'string' ? 'ids' : 'text';
  const { data: tokens } = useQuery({
    queryKey: ['spelled', cacheKey, source.length],
    queryFn: () => (mode === 'ids' ? unspelled(source as number[]) : inspector().spell(source, model)),
    placeholderData: keepPreviousData,
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: 0,
  });
  const rows = useMemo(
    () =>
      tokens && width ? breakIntoRows(tokens, { start: 0, end: tokens.ids.length }, width - SCROLLBAR_PX, mode) : [],
    [tokens, width, mode],
  );
  return (
    <div
      ref={box}
      className="flex max-h-60 flex-col"
      style={layerTint('rules')}
      onMouseOver={(event) => setPointed(pointedAt(event.target))}
      onMouseLeave={() => setPointed(undefined)}
    >
      <WindowedList items={rows} estimatedHeight={ROW_PX}>
        {(row) => <TokenRow tokens={tokens!} mode={mode} {...row} />}
      </WindowedList>
      {tokens && pointed && mode === 'text' && <TokenCard tokens={tokens} model={model} {...pointed} />}
    </div>
  );
}
