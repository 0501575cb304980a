import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Plan } from '@/lib/case/plan';
import { isImported } from '@/lib/case/case';
import { SIDES } from '@/lib/comparison/sides';
import { atOnceText } from '@/lib/wording/capacity-rows';
import { comparisonSentences, inputCostSentence } from '@/lib/wording/comparison';
import type { SideBySide } from '@/lib/worker/version-service';
import { useCapacity } from '../state/use-capacity';
import { RatesButton, useRates } from '../state/rates';
import { Badge } from '../ui/badge';
import { Panel } from '../ui/panel';
import { WindowBar } from '../window-bar/window-bar';

const extentOf = ({ window, input_tokens, output_reserve, margin }: Plan): number =>
  Math.max(window, input_tokens + output_reserve + margin);

export function Consequences({ compared, children }: { compared: SideBySide; children: ReactNode }): ReactNode {
  const t = useTranslations();
  const rates = useRates();
  const { a, b, comparison } = compared;
  const [before, after] = [useCapacity(a.plan), useCapacity(b.plan)];
  const memory = t('compare.memory', {
    before: before.capacity.request_gib,
    after: after.capacity.request_gib,
    atOnceBefore: atOnceText(t, before.capacity),
    atOnceAfter: atOnceText(t, after.capacity),
    tp: after.setup.tp * after.setup.pp,
    gpu: after.setup.gpu.name,
  });
  const widest = Math.max(extentOf(a.plan), extentOf(b.plan));
  return (
    <Panel
      title={t('compare.summary')}
      className="col-span-2"
      aside={
        <>
          {comparison.regression && <Badge tone="bad">{t('compare.regression')}</Badge>}
          <span className="ml-auto">{children}</span>
        </>
      }
    >
      <div className="grid min-h-44 grid-cols-2 items-center gap-6 p-3">
        <ul className={`space-y-0.5 ${comparison.regression ? '*:first:font-semibold *:first:text-bad' : ''}`}>
          {comparisonSentences(t, compared).map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
          {before.model.architecture &&
            after.model.architecture &&
            before.capacity.request_gib !== after.capacity.request_gib && <li>{memory}</li>}
          {comparison.token_delta !== 0 && (
            <li>
              {inputCostSentence(t, { a: a.plan.input_tokens, b: b.plan.input_tokens }, rates)} <RatesButton />
            </li>
          )}
        </ul>
        <div className="space-y-2">
          {SIDES.map((side) => (
            <div key={side} className="flex items-center gap-2">
              <b className="w-3 font-semibold">{t(`compare.sides.${side}`)}</b>
              <div className="min-w-0 flex-1">
                <div style={{ width: `${(100 * extentOf(compared[side].plan)) / widest}%` }}>
                  <WindowBar plan={compared[side].plan} isImported={isImported(compared[side].subject)} />
                </div>
              </div>
            </div>
          ))}
        </div>
      </div>
    </Panel>
  );
}

export function WordDiff({ diffs }: Pick<SideBySide, 'diffs'>): ReactNode {
  const t = useTranslations();
  if (diffs.length === 0) return null;
  return (
    <Panel title={t('compare.words')} className="col-span-2">
      <dl className="grid grid-cols-[120px_minmax(0,1fr)] gap-x-3 gap-y-2 p-3">
        {diffs.flatMap(({ layer, parts }) => [
          <dt key={layer} className="text-muted">
            {t(`parts.${layer}`)}
          </dt>,
          <dd key={`${layer} text`} className="wrap-anywhere whitespace-pre-wrap">
            {parts.map(({ value, added, removed }, index) =>
              added ? (
                <ins key={index} className="bg-good-soft text-good">
                  {value}
                </ins>
              ) : removed ? (
                <del key={index} className="bg-bad-soft text-bad">
                  {value}
                </del>
              ) : (
                value
              ),
            )}
          </dd>,
        ])}
      </dl>
    </Panel>
  );
}
