import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import * as z from 'zod';
import { GPUS } from '@/lib/capacity/gpus';
import { KNOWN_MODELS, modelOfConfig, type NamedModel } from '@/lib/capacity/known-models';
import { isVersion, TP_SIZES, withDefaults } from '@/lib/capacity/setup';
import { WEIGHT_TYPES } from '@/lib/case/architecture';
import { parseWith, readNumber, readTokenCount } from '@/lib/case/fields';
import { InputError } from '@/lib/case/input-error';
import { shortName } from '@/lib/case/models';
import { problemText } from '@/lib/wording/sentences';
import { CUSTOM_GPU, resetHardware, setHardware, useHardware } from '../state/hardware-store';
import type { HardwareSetup } from '../state/use-capacity';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { FileButton } from '../ui/file-input';
import { CheckField, SelectField, TextField } from '../ui/fields';
import { Panel } from '../ui/panel';
import type { Choice } from '../ui/select';
import { textOfFile } from './dropped-text';
import { pickModel } from './page-store';
import { useAttempt } from './use-attempt';

const STAGES = [1, 2, 3, 4, 8];
const count = z.preprocess(
  readTokenCount,
  z
    .int()
    .min(1)
    .max(2 ** 24),
);
const gib = z.preprocess(readNumber, z.number().min(1).max(10_000));
const share = z.preprocess(readNumber, z.number().min(0.01).max(1));

/** People write 0.9, .9, 0,9, 90 and 90%. */
function readShare(text: string): number {
  const value = Number(text.replace(',', '.').replace('%', ''));
  return parseWith(share, Number.isNaN(value) ? text : value >= 2 || text.includes('%') ? value / 100 : value);
}

function readVersion(text: string): string {
  if (!isVersion(text)) throw new InputError('bad_version');
  return text.trim();
}

const unlessEmpty = <Value,>(text: string, read: (text: string) => Value): Value | undefined =>
  text.trim() === '' ? undefined : read(text);

/** A log may state a size that is not among the usual ones. */
const sizeChoices = (sizes: number[], current: number): Choice[] =>
  [...new Set([...sizes, current])].sort((a, b) => a - b).map((size) => ({ value: String(size), label: String(size) }));

export function SetupPanel({
  own,
  model,
  setup,
}: {
  own: NamedModel;
  model: NamedModel;
  setup: HardwareSetup;
}): ReactNode {
  const t = useTranslations();
  const hardware = useHardware();
  const [problem, attempt] = useAttempt();
  const [resets, setResets] = useState(0);
  const takeConfig = (file: File | undefined): void =>
    void (
      file &&
      attempt(
        async () => pickModel(modelOfConfig(t('capacity.setup.dropped', { file: file.name }), await textOfFile(file))),
        file.name,
      )
    );
  const reset = (): void => {
    resetHardware();
    pickModel(undefined);
    setResets(resets + 1);
  };

  const defaults =
    model.architecture && withDefaults(model.architecture, { tp: 1, gpu: setup.gpu, vllmVersion: setup.vllmVersion });
  const others = [...new Set([...KNOWN_MODELS.map(({ id }) => id), model.id])].filter((id) => id !== own.id);
  const countField = (key: 'blockSize' | 'maxBatchedTokens' | 'maxSequences', field: string): ReactNode => (
    <TextField
      label={t(`capacity.setup.${key}`)}
      field={field}
      value={String(hardware[key] ?? '')}
      placeholder={String(defaults?.[key] ?? '')}
      onChange={(text) => setHardware({ [key]: unlessEmpty(text, (typed) => parseWith(count, typed)) })}
    />
  );
  return (
    <Panel
      title={t('capacity.setup.title')}
      aside={
        <Button small look="quiet" className="ml-auto" onClick={reset}>
          {t('capacity.setup.reset')}
        </Button>
      }
    >
      <div
        key={resets}
        data-takes-files
        className="grid grid-cols-2 gap-2 p-3"
        onDrop={(event) => {
          event.preventDefault();
          takeConfig(event.dataTransfer.files[0]);
        }}
      >
        <SelectField
          label={t('capacity.setup.model')}
          className="col-span-2"
          value={model.id}
          choices={[
            { value: own.id, label: t('capacity.setup.caseModel', { model: shortName(own.id) }) },
            ...others.map((id) => ({ value: id, label: shortName(id) })),
          ]}
          onChange={(id) =>
            void attempt(() => pickModel(id === own.id ? undefined : KNOWN_MODELS.find((known) => known.id === id)))
          }
        />
        <div className="col-span-2 flex items-center gap-2 text-xs text-muted">
          <FileButton small className="text-ink" accept=".json" onFiles={([file]) => takeConfig(file)}>
            {t('capacity.setup.config')}
          </FileButton>
          {t('capacity.setup.configHint')}
        </div>
        {problem && (
          <Callout role="alert" tone="bad" className="col-span-2 text-xs">
            {problemText(t, problem)}
          </Callout>
        )}
        <SelectField
          label={t('capacity.gpu')}
          className="col-span-2"
          value={hardware.gpu}
          choices={[
            ...GPUS.map(({ name, memoryGib }) => ({
              value: name,
              label: t('capacity.setup.gpuChoice', { name, gib: memoryGib }),
            })),
            { value: CUSTOM_GPU, label: t('capacity.setup.custom') },
          ]}
          onChange={(gpu) => setHardware({ gpu })}
        />
        {hardware.gpu === CUSTOM_GPU && (
          <TextField
            label={t('capacity.setup.customGib')}
            className="col-span-2"
            value={String(hardware.customGib)}
            onChange={(text) => setHardware({ customGib: parseWith(gib, text.replace(/\s*gi?b\s*$/i, '')) })}
          />
        )}
        <SelectField
          label={t('capacity.setup.tp')}
          field="--tensor-parallel-size"
          value={String(hardware.tp)}
          choices={sizeChoices(TP_SIZES, hardware.tp)}
          onChange={(tp) => setHardware({ tp: Number(tp) })}
        />
        <SelectField
          label={t('capacity.setup.pp')}
          field="--pipeline-parallel-size"
          value={String(hardware.pp)}
          choices={sizeChoices(STAGES, hardware.pp)}
          onChange={(pp) => setHardware({ pp: Number(pp) })}
        />
        <SelectField
          label={t('capacity.setup.weights')}
          field="--quantization"
          value={hardware.weightType ?? model.architecture?.weightType ?? 'bf16'}
          choices={WEIGHT_TYPES.map((type) => ({ value: type, label: t(`capacity.weightTypes.${type}`) }))}
          onChange={(value) =>
            setHardware({
              weightType: WEIGHT_TYPES.find((type) => type === value && type !== model.architecture?.weightType),
            })
          }
        />
        <SelectField
          label={t('capacity.precision')}
          field="--kv-cache-dtype"
          value={String(hardware.kvBytes)}
          choices={[
            { value: '2', label: t('capacity.weightTypes.bf16') },
            { value: '1', label: t('capacity.weightTypes.fp8') },
          ]}
          onChange={(bytes) => setHardware({ kvBytes: bytes === '1' ? 1 : 2 })}
        />
        <TextField
          label={t('capacity.setup.utilization')}
          field="--gpu-memory-utilization"
          value={String(hardware.utilization ?? '')}
          placeholder={String(defaults?.utilization ?? '')}
          onChange={(text) => setHardware({ utilization: unlessEmpty(text, readShare) })}
        />
        <TextField
          label={t('capacity.setup.version')}
          value={hardware.vllmVersion ?? ''}
          placeholder={t('capacity.setup.current')}
          onChange={(text) => setHardware({ vllmVersion: unlessEmpty(text, readVersion) })}
        />
        <details className="col-span-2">
          <summary className="w-fit rounded py-0.5 text-muted hover:text-ink">{t('capacity.setup.more')}</summary>
          <div className="mt-1 grid grid-cols-2 items-start gap-2">
            {countField('maxBatchedTokens', '--max-num-batched-tokens')}
            {countField('maxSequences', '--max-num-seqs')}
            {countField('blockSize', '--block-size')}
            <CheckField
              label={t('capacity.setup.prefixCaching')}
              field="--enable-prefix-caching"
              className="mt-5"
              checked={hardware.prefixCaching}
              onChange={(prefixCaching) => setHardware({ prefixCaching })}
            />
          </div>
        </details>
      </div>
    </Panel>
  );
}
