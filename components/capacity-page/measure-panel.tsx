import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { findSizedModel, isSized, type NamedModel } from '@/lib/capacity/known-models';
import { readingSchema } from '@/lib/capacity/reading';
import { isStartupLog, readStartupLog } from '@/lib/capacity/startup-log';
import { shortName } from '@/lib/case/models';
import { problemText } from '@/lib/wording/sentences';
import { MethodBadge } from '../capacity/method-badge';
import { setHardware, settingsOf, useHardware, type Measurement } from '../state/hardware-store';
import { useRuns } from '../state/run-store';
import { callApi } from '../state/server-queries';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { INPUT } from '../ui/overlays';
import { Panel } from '../ui/panel';
import { textOfFile } from './dropped-text';
import { adoptReading, bindReading, restoreMeasurement } from './page-store';
import { useAttempt } from './use-attempt';

interface MeasurePanelProps {
  model: NamedModel;
  isMeasured: boolean;
  disagrees: boolean;
}

export function MeasurePanel({ model, isMeasured, disagrees }: MeasurePanelProps): ReactNode {
  const t = useTranslations();
  const measurement = useHardware((state) => state.measurement);
  const endpoint = useRuns((state) => state.endpoint);
  const [problem, attempt] = useAttempt();
  const [typed, setTyped] = useState('');
  const takeLog = (text: string): void => adoptReading(readStartupLog(text), model);
  /** A whole log stays out of the field, which would be slow to lay it out. */
  const takeTransfer = (event: { preventDefault(): void }, data: DataTransfer): void => {
    event.preventDefault();
    const [file] = data.files;
    const text = data.getData('text/plain');
    setTyped('');
    void attempt(async () => takeLog(file ? await textOfFile(file) : text), file?.name);
  };
  // Anywhere else on the page, the shell would open a pasted log as a case. The window hears of it first.
  const onPaste = useEffectEvent((event: ClipboardEvent): void => {
    const { clipboardData: data, target } = event;
    const isInDialog = target instanceof Element && target.closest('[role=dialog]');
    if (!data || isInDialog || !isStartupLog(data.getData('text/plain'))) return;
    event.stopPropagation();
    takeTransfer(event, data);
  });
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener('paste', (event) => onPaste(event), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  const server = useMutation({
    mutationFn: () =>
      attempt(async () => {
        const response = await callApi(`metrics?${new URLSearchParams({ endpoint })}`);
        adoptReading(readingSchema.parse(await response.json()), model);
      }),
    networkMode: 'always',
  });
  return (
    <Panel title={t('capacity.measure.title')} aside={isMeasured && <MethodBadge method="measured" />}>
      <div
        data-takes-files
        className="flex flex-col gap-2 p-3"
        onDrop={(event) => takeTransfer(event, event.dataTransfer)}
        onPaste={(event) => takeTransfer(event, event.clipboardData)}
      >
        {measurement ? (
          <Origin
            measurement={measurement}
            model={model}
            isMeasured={isMeasured}
            disagrees={disagrees}
            attempt={attempt}
          />
        ) : (
          <p className="text-muted">{t('capacity.measure.intro')}</p>
        )}
        <textarea
          aria-label={t('capacity.measure.log')}
          placeholder={t('capacity.measure.placeholder')}
          spellCheck={false}
          className={`${INPUT} h-14! resize-none border-dashed py-1.5 text-xs`}
          value={typed}
          onChange={({ target: { value } }) => {
            setTyped(value);
            void attempt(() => value.trim() && takeLog(value));
          }}
        />
        <Button disabled={server.isPending} onClick={() => server.mutate()}>
          {t(server.isPending ? 'capacity.measure.reading' : 'capacity.measure.server')}
        </Button>
        {problem && (
          <Callout role="alert" tone="bad" className="text-xs">
            {problemText(t, problem)}
          </Callout>
        )}
      </div>
    </Panel>
  );
}

function Origin({
  measurement,
  model,
  isMeasured,
  disagrees,
  attempt,
}: MeasurePanelProps & { measurement: Measurement; attempt(work: () => unknown): Promise<void> }): ReactNode {
  const t = useTranslations('capacity');
  const { reading } = measurement;
  const { source, model: name, vllmVersion: release } = reading;
  const stated = (value: string | undefined): string => (value === undefined ? 'none' : 'some');
  const caveats = isMeasured
    ? [
        name !== undefined && !findSizedModel(name) && t('measure.unknownModel', { model: shortName(model.id) }),
        disagrees && t('disagrees'),
        reading.didNotStart && t('didNotStart'),
        !reading.gpuGib && !reading.gpuName && t(reading.tp ? 'measure.noGpu' : 'measure.noSetup'),
      ]
    : [t('measure.elsewhere')];
  return (
    <div role="status" className="space-y-2">
      <p>
        {t('measure.from', {
          source,
          model: stated(name),
          name: shortName(name ?? ''),
          version: stated(release),
          release: release ?? '',
        })}
      </p>
      {caveats.map(
        (text) =>
          text && (
            <Callout key={text} tone="warn" className="text-xs">
              {text}
            </Callout>
          ),
      )}
      <div className="flex flex-wrap gap-1.5">
        {!isMeasured && (
          <Button small onClick={() => void attempt(() => restoreMeasurement(measurement, model))}>
            {t('measure.back')}
          </Button>
        )}
        {!isMeasured && isSized(model) && (
          <Button
            small
            onClick={() => void attempt(() => bindReading(reading, model, settingsOf(useHardware.getState())))}
          >
            {t('measure.rebind')}
          </Button>
        )}
        <Button small onClick={() => setHardware({ measurement: undefined })}>
          {t('measure.forget')}
        </Button>
      </div>
    </div>
  );
}
