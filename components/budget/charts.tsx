import { memo, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { CAPPED_LAYERS, CAPS, lacksRoom, LAYERS, tokensUnder } from '@/lib/case/plan';
import type { Inspection } from '@/lib/worker/inspection';
import { useBlocks } from '../state/derived';
import { Chart, type Datum } from './chart';

const MAX_BLOCK_BARS = 20;

function Charts({ inspection: { plan, blocks } }: { inspection: Inspection }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { nameOf } = useBlocks(blocks);

  const byLayer = LAYERS.flatMap((layer): Datum[] => {
    const cap = CAPS.find(
      (name) => plan.caps[name] !== undefined && CAPPED_LAYERS[name].some((capped) => capped === layer),
    );
    if (cap && CAPPED_LAYERS[cap].at(-1) !== layer) return [];
    const value = cap ? tokensUnder(cap, plan.layers) : plan.layers[layer];
    const forRoom = plan.decisions.filter((decision) => decision.layer === layer && lacksRoom(decision));
    const leftOut = forRoom.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0);
    const label = format.number(value) + (cap ? t('blocks.ofCap', { cap: plan.caps[cap]! }) : '');
    return value + leftOut > 0
      ? [
          {
            name: cap ? t(`limits.${cap}`) : t(`layers.${layer}`),
            layer,
            value,
            leftOut,
            cap: cap && plan.caps[cap],
            label,
          },
        ]
      : [];
  });

  const measurable = blocks.filter(({ layer, tokens, characters }) => layer && tokens && characters);
  const largest = new Set(measurable.toSorted((a, b) => b.tokens! - a.tokens!).slice(0, MAX_BLOCK_BARS));
  const byBlock = measurable
    .filter((block) => largest.has(block))
    .map(({ id, layer, tokens, characters }): Datum => ({
      name: nameOf(id),
      layer: layer!,
      block: id,
      value: tokens! / characters,
      label: t('budget.rate', { rate: tokens! / characters }),
    }));

  return (
    <>
      <Chart
        title={t('budget.layersTitle')}
        note={t('budget.layersNote')}
        data={byLayer}
        valueName={t('budget.sent')}
      />
      {byBlock.length > 0 && (
        <Chart
          title={t('budget.rateTitle')}
          note={t('budget.rateNote', { shown: byBlock.length, hidden: measurable.length - byBlock.length })}
          data={byBlock}
          valueName={t('budget.rateTitle')}
        />
      )}
    </>
  );
}

export default memo(Charts);
