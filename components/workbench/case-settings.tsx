import { ChevronDown } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { promptsForCases, referenceOf } from '@/lib/assembly/prompts';
import { isThinkingByTask, softSwitch } from '@/lib/assembly/settings';
import { isImported, type AssembledCase, type Case } from '@/lib/case/case';
import { withThinking } from '@/lib/case/edits';
import { withValue } from '@/lib/case/paths';
import { modelOf, type Model } from '@/lib/case/models';
import type { Inspection } from '@/lib/worker/inspection';
import { edit } from '../state/case-store';
import { usePromptFiles } from '../state/server-queries';
import { Button } from '../ui/button';
import { Popover } from '../ui/overlays';
import { Select } from '../ui/select';
import { TokenInput } from '../ui/token-input';
import { ModelSetting } from './model-setting';

const COMMON_WINDOWS = [2048, 4096, 8192, 16_384, 32_768, 65_536, 131_072];

/** The bar stays in view while the window is dragged. */
const BELOW_WINDOW_BAR_PX = 44;

export function CaseSettings({
  subject,
  inspection: { plan, defaults },
}: {
  subject: Case;
  inspection: Inspection;
}): ReactNode {
  const t = useTranslations('settings');
  const tModels = useTranslations('models');
  const model = modelOf(plan);
  const isSwitchedInText = !isImported(subject) && softSwitch(subject.question) !== undefined;
  const isByTask =
    !isImported(subject) &&
    model.template === 'hybrid' &&
    !isSwitchedInText &&
    isThinkingByTask(subject, defaults ?? {});
  const state = plan.thinking ? 'on' : 'off';
  return (
    <>
      <ModelSetting subject={subject} counted={model.id} />
      <WindowSetting
        window={subject.window ?? ((isImported(subject) && subject.logged?.window) || model.window)}
        model={model}
      />
      {!isImported(subject) && <PromptSetting subject={subject} resolved={plan.prompt} />}
      <Select
        label={t('thinking')}
        value={isByTask ? 'by_task' : state}
        choices={[
          { value: 'on', label: t('on') },
          { value: 'off', label: t('off') },
          ...(isImported(subject)
            ? []
            : [{ value: 'by_task', label: t('byTask', { state: isByTask ? state : 'other' }) }]),
        ]}
        lockedBecause={
          model.template !== 'hybrid'
            ? plan.model_details
              ? tModels('noSwitch')
              : t(`locked.${model.template}`)
            : isSwitchedInText
              ? t('locked.question')
              : undefined
        }
        onChange={(value) => edit((current) => withThinking(current, value === 'by_task' ? value : value === 'on'))}
      />
    </>
  );
}

const WindowSetting = memo(function WindowSetting({ window, model }: { window: number; model: Model }): ReactNode {
  const t = useTranslations('settings');
  const format = useFormatter();
  const presets = [...COMMON_WINDOWS.filter((size) => size < model.window), model.window, ...model.yarnWindows];
  const longest = presets.at(-1)!;
  const trigger = (
    <Button className="gap-1! px-2.5!">
      <span className="text-muted">{t('window')}</span>
      <span className={`font-medium ${window > longest ? 'text-bad' : ''}`}>{format.number(window)}</span>
      <ChevronDown className="size-3.5" />
    </Button>
  );
  return (
    <Popover label={t('window')} trigger={trigger} gapPx={BELOW_WINDOW_BAR_PX}>
      <TokenInput
        label={t('windowTokens')}
        value={window}
        min={1}
        max={longest}
        onChange={(tokens) => edit((current) => ({ ...current, window: tokens }), 'window')}
      />
      <div className="flex flex-wrap gap-1.5">
        {presets.map((size) => (
          <Button
            key={size}
            small
            look={size === window ? 'primary' : 'plain'}
            onClick={() => edit((current) => ({ ...current, window: size }))}
          >
            {t(size > model.window ? 'yarnWindow' : size === model.window ? 'ownWindow' : 'plainWindow', { size })}
          </Button>
        ))}
      </div>
      <p className="text-xs text-muted">
        {t(window > longest ? 'windowTooLong' : window > model.window ? 'windowNeedsYarn' : 'windowHint', { longest })}
      </p>
    </Popover>
  );
});

export function PromptSetting({ subject, resolved }: { subject: AssembledCase; resolved?: string }): ReactNode {
  const t = useTranslations('settings');
  const files = usePromptFiles().data ?? [];
  const isInline = typeof subject.prompt !== 'string' || subject.prompt.includes(':');
  const choices = promptsForCases(files, resolved).map((file) => ({
    value: referenceOf(file),
    label: `${file.name} ${file.version}`,
  }));
  return (
    <>
      <Select
        label={t('prompt')}
        value={isInline ? t('inlinePrompt') : (resolved ?? String(subject.prompt))}
        choices={choices}
        onChange={(prompt) => edit((current) => ({ ...current, prompt }))}
      />
      {subject.layers && (
        <Button
          look="quiet"
          small
          title={t('resetLayersHint')}
          onClick={() => edit((current) => withValue(current, ['layers'], undefined))}
        >
          {t('resetLayers')}
        </Button>
      )}
    </>
  );
}
