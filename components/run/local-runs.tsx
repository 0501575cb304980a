// The two ways to an answer that need no model server.
import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import { proxy } from 'comlink';
import { useState, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { Problem } from '@/lib/case/input-error';
import { shortName } from '@/lib/case/models';
import type { Plan } from '@/lib/case/plan';
import { bytesOf } from '@/lib/case/weights';
import { BROWSER_ENDPOINT, REPLAY_ENDPOINT } from '@/lib/inference/local-endpoints';
import { causeText } from '@/lib/wording/sentences';
import { browserModel, inspector } from '@/lib/worker/client';
import type { RecordingLabel } from '@/lib/worker/replays';
import { startRun, useRuns } from '../state/run-store';
import { useBrowserModel } from '../state/server-queries';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';

/** No recorded request is nearly this long, so a longer one is not worth asking about. */
const MAX_RECORDED_CHARS = 100_000;

/** Null when there is none, and undefined until that is known. */
function useRecording(plan: Plan): RecordingLabel | null | undefined {
  const request = plan.request && plan.request.length <= MAX_RECORDED_CHARS ? plan.request : null;
  return useQuery({
    queryKey: ['recording', request],
    queryFn: () => (request === null ? null : inspector().replays.labelFor(request)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  }).data;
}

const chooseBrowser = (): void => useRuns.setState({ endpoint: BROWSER_ENDPOINT });

export function WithoutServer({ plan }: { plan: Plan }): ReactNode {
  const t = useTranslations('local');
  const recording = useRecording(plan);
  const replay = (): void => {
    useRuns.setState({ endpoint: REPLAY_ENDPOINT });
    void startRun();
  };
  return (
    <div className="flex flex-wrap gap-1.5">
      {recording && (
        <Button small onClick={replay}>
          {t('replay')}
        </Button>
      )}
      <Button small onClick={chooseBrowser}>
        {t('inBrowser')}
      </Button>
    </div>
  );
}

export function ReplayNote({ plan, isShown }: { plan: Plan; isShown: boolean }): ReactNode {
  const t = useTranslations();
  const recording = useRecording(plan);
  if (recording === undefined || (recording && isShown)) return null;
  if (recording) return <p className="text-muted">{t('local.hasRecording', recording)}</p>;
  return (
    <Callout tone="warn" className="space-y-1.5">
      <p>{t('errors.no_recording')}</p>
      <Button small className="text-ink" onClick={chooseBrowser}>
        {t('local.inBrowser')}
      </Button>
    </Callout>
  );
}

export function BrowserModelNote(): ReactNode {
  const t = useTranslations();
  const client = useQueryClient();
  const state = useBrowserModel();
  const [share, setShare] = useState<number>();
  const [problem, setProblem] = useState<Problem>();
  const refresh = (): Promise<void> => client.invalidateQueries({ queryKey: ['browser-model'] });
  if (!state) return <p className="text-muted">{t('local.looking')}</p>;
  if (state.problem) return <Callout tone="bad">{`${causeText(t, state.problem)} ${t('local.fetchAhead')}`}</Callout>;

  const { offer, device, isHere, model } = state.value;
  const about = { model: shortName(model), device, megabytes: bytesOf(offer) / 1e6, from: offer.from };
  // Progress comes on a channel of its own, and can arrive after the end.
  const onProgress = (done: number): void => setShare((earlier) => (earlier === undefined ? earlier : done));
  const download = async (): Promise<void> => {
    setShare(0);
    const { models } = inspector();
    // A built-in model's tokenizer is here already, and one in the server's folder is read when it is needed.
    const counting =
      offer.from === 'hub'
        ? await models.download(
            model,
            proxy(() => undefined),
          )
        : undefined;
    setProblem(counting?.problem ?? (await (await browserModel()).download(offer, proxy(onProgress))).problem);
    await refresh();
    setShare(undefined);
  };
  if (isHere)
    return (
      <p className="text-xs text-muted">
        {t('local.isHere', about)}{' '}
        <button
          type="button"
          className="rounded underline hover:text-ink"
          onClick={async () => (await browserModel()).remove().then(refresh)}
        >
          {t('local.remove')}
        </button>
      </p>
    );
  return (
    <Callout tone="neutral" className="space-y-2">
      <p className="text-ink">{t('local.offer', about)}</p>
      {problem && (
        <p role="alert" className="text-bad">
          {causeText(t, problem)}
        </p>
      )}
      {share === undefined ? (
        <Button look="primary" onClick={download}>
          {t('local.download', about)}
        </Button>
      ) : (
        <div className="flex items-center gap-2 text-ink">
          <progress aria-label={t('local.downloading')} className="h-2 min-w-0 flex-1 accent-ink" value={share} />
          <Button small onClick={async () => (await browserModel()).cancel()}>
            {t('cancel')}
          </Button>
        </div>
      )}
    </Callout>
  );
}
