import { clsx } from 'clsx';
import { memo, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { fails, inputRoom, isSent, type Check, type Decision, type Layer } from '@/lib/case/plan';
import { checkText, reasonText } from '@/lib/wording/sentences';
import type { Inspection } from '@/lib/worker/inspection';
import { useBlocks, useReveal } from '../state/derived';
import { select, useView, type Selection } from '../state/view-store';
import { layerColour, Swatch } from '../ui/layer';
import { OutcomeBadge } from '../ui/outcome-badge';
import { WindowedList } from '../ui/windowed-list';

const isChosen = ({ id, layer }: Decision, selection: Selection = {}): boolean =>
  selection.block === undefined ? layer !== undefined && layer === selection.layer : id === selection.block;

export const DecisionsView = memo(function DecisionsView({
  inspection: { plan, blocks, defaults },
}: {
  inspection: Inspection;
}): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const selection = useView((state) => state.selection);
  const { nameOf } = useBlocks(blocks);
  const windowChecks = plan.decisions.flatMap((decision) =>
    isSent(decision) ? decision.checks.filter(({ against }) => against === 'window') : [],
  );
  const fixed = windowChecks[0]?.used ?? plan.input_tokens;
  const start = { window: plan.window, reserved: plan.window - inputRoom(plan), room: inputRoom(plan), fixed };
  return (
    <>
      <p className="border-b px-4 py-2.5 text-muted">
        {defaults ? t('decisions.start', start) : t('decisions.imported')}{' '}
        {defaults && t(plan.decisions.length > 0 ? 'decisions.order' : 'decisions.empty')}
      </p>
      <WindowedList items={plan.decisions} estimatedHeight={72} reveal={useReveal('decisions', isChosen)}>
        {(decision) => (
          <button
            type="button"
            aria-pressed={isChosen(decision, selection)}
            onClick={() => select({ block: decision.id, layer: decision.layer, from: 'decisions' })}
            className="grid w-full grid-cols-[1.5rem_minmax(0,1fr)_min(42%,15rem)] gap-x-3 border-b px-4 py-2.5 text-left hover:bg-sunken aria-pressed:bg-focus/8"
          >
            <span className="text-muted">{format.number(decision.order)}</span>
            <span>
              <span className="flex items-center gap-2">
                <Swatch layer={decision.layer} />
                <span className="truncate font-semibold">{nameOf(decision.id)}</span>
                <OutcomeBadge decision={decision} />
              </span>
              <span className="block">{reasonText(t, decision, nameOf)}</span>
              {decision.layer && decision.tokens !== null && (
                <span className="block text-xs text-muted">
                  {t('decisions.cost', { layer: t(`layers.${decision.layer}`), tokens: decision.tokens })}
                </span>
              )}
            </span>
            <span className="space-y-1.5">
              {decision.checks.map((check) => (
                <CheckBar key={check.against} check={check} layer={decision.layer} />
              ))}
            </span>
          </button>
        )}
      </WindowedList>
    </>
  );
});

/** What was used before the block, what it needs, and a line at the limit. */
function CheckBar({ check, layer }: { check: Check; layer?: Layer }): ReactNode {
  const t = useTranslations();
  const { used, needed, limit } = check;
  const isOver = fails(check);
  const share = (tokens: number): string => `${(100 * Math.max(0, tokens)) / Math.max(limit, used + needed, 1)}%`;
  return (
    <span className={clsx('block text-xs', isOver ? 'text-bad' : 'text-muted')}>
      {checkText(t, check)}
      <span aria-hidden className="relative mt-0.5 flex h-1.5 bg-line">
        <span className="bg-muted/45" style={{ width: share(used) }} />
        <span style={{ width: share(needed), background: isOver ? 'var(--color-bad)' : layerColour(layer) }} />
        <span className="absolute -inset-y-0.5 w-0.5 -translate-x-full bg-ink" style={{ left: share(limit) }} />
      </span>
    </span>
  );
}
