'use client';

import { useMemo, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { capacityOf } from '@/lib/capacity/capacity';
import { GPUS } from '@/lib/capacity/gpus';
import { isSized, type NamedModel } from '@/lib/capacity/known-models';
import { requestTokens } from '@/lib/capacity/request-share';
import { problemOf, type Problem } from '@/lib/case/input-error';
import { modelOf } from '@/lib/case/models';
import { causeText } from '@/lib/wording/sentences';
import { unsizedText } from '@/lib/wording/capacity-notes';
import type { Inspection } from '@/lib/worker/inspection';
import { GpuMemory } from '../capacity/gpu-memory';
import type { Sizing } from '../capacity/sizing';
import { useCase } from '../state/case-store';
import { CUSTOM_GPU, useHardware } from '../state/hardware-store';
import { resolveSetup } from '../state/use-capacity';
import { Callout } from '../ui/badge';
import { Panel } from '../ui/panel';
import { CaseHeader } from '../workbench/case-header';
import { Shell } from '../workbench/shell';
import { CurvePanel } from './curve-panel';
import { FleetPanel } from './fleet-panel';
import { GpuTable } from './gpu-table';
import { MeasurePanel } from './measure-panel';
import { usePage } from './page-store';
import { PrefixPanel } from './prefix-panel';
import { RequestShares } from './request-shares';
import { SetupPanel } from './setup-panel';
import { Summary } from './summary';

export function CapacityPage(): ReactNode {
  return (
    <Shell page="capacity">
      <OpenCase />
    </Shell>
  );
}

function OpenCase(): ReactNode {
  const inspection = useCase((state) => state.inspection);
  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <CaseHeader />
      {inspection && <Body inspection={inspection} />}
    </main>
  );
}

function Body({ inspection }: { inspection: Inspection }): ReactNode {
  const t = useTranslations();
  const { plan } = inspection;
  const hardware = useHardware();
  const own: NamedModel = modelOf(plan);
  const model = usePage((state) => state.model) ?? own;
  const customName = t('capacity.customGpu');

  const { sizing, problem, ...resolved } = useMemo(() => {
    const window = model.id === own.id ? plan.window : Math.min(plan.window, model.window ?? Infinity);
    const found: ReturnType<typeof resolveSetup> & { sizing?: Sizing; problem?: Problem } = resolveSetup(
      hardware,
      model.architecture,
      window,
      customName,
    );
    if (!isSized(model)) return found;
    try {
      const { setup } = found;
      return {
        ...found,
        sizing: { model, setup, capacity: capacityOf(model.architecture, setup, requestTokens(plan)) },
      };
    } catch (error) {
      return { ...found, problem: problemOf(error) };
    }
  }, [hardware, model, own.id, plan, customName]);
  const gpus = hardware.gpu === CUSTOM_GPU ? [...GPUS, resolved.setup.gpu] : GPUS;

  return (
    <div className="grid min-h-0 flex-1 grid-cols-[288px_minmax(0,1fr)] 2xl:grid-cols-[340px_minmax(0,1fr)]">
      <div className="relative space-y-3 overflow-y-auto py-3 pl-4">
        <SetupPanel own={own} model={model} setup={resolved.setup} />
        <MeasurePanel model={model} isMeasured={resolved.isMeasured} disagrees={resolved.disagrees} />
      </div>
      <div className="relative grid auto-rows-max grid-cols-1 gap-3 overflow-y-auto py-3 pr-4 pl-3 xl:grid-cols-2">
        {sizing ? (
          <>
            <Summary sizing={sizing} plan={plan} own={own} />
            <Panel title={t('capacity.memory.title')}>
              <div className="space-y-4 p-3">
                <GpuMemory {...sizing} />
                <RequestShares plan={plan} capacity={sizing.capacity} />
              </div>
            </Panel>
            <CurvePanel {...sizing} />
            <GpuTable sizing={sizing} gpus={gpus} />
            <div className="flex min-w-0 flex-col gap-3">
              <FleetPanel sizing={sizing} gpus={gpus} plan={plan} own={own} />
              <PrefixPanel capacity={sizing.capacity} inspection={inspection} />
            </div>
          </>
        ) : (
          <Callout role="alert" tone={problem ? 'bad' : 'warn'} className="col-span-full p-4!">
            {problem && <h2 className="text-base font-semibold">{t('capacity.summary.impossible')}</h2>}
            {problem ? causeText(t, problem) : unsizedText(t, model)}
          </Callout>
        )}
      </div>
    </div>
  );
}
