import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { shortName } from '@/lib/case/models';
import { REPLAY_ENDPOINT } from '@/lib/inference/local-endpoints';
import type { RunResult } from '@/lib/inference/run';
import type { SavedRun } from '@/lib/storage/database';
import { causeText, runFigures } from '@/lib/wording/sentences';
import { inspector } from '@/lib/worker/client';
import { Callout } from '../ui/badge';
import { Button } from '../ui/button';
import { NextQuestion, ToolCalls } from './follow-up';
import { PromptCheck } from './prompt-check';
import { ReplyPane } from './reply-pane';

const RunCost = dynamic(() => import('./run-cost'), { ssr: false });

const DIGEST_CHARS = 12;

interface RunReportProps {
  run: SavedRun;
  isLive: boolean;
  /** The case still has the plan that was run. */
  isCurrent: boolean;
  /** Its plan may not be the open case's own, so it offers no change to that case. */
  isReadOnly?: boolean;
}

export function RunReport({ run, isLive, isCurrent, isReadOnly }: RunReportProps): ReactNode {
  const t = useTranslations();
  const { plan, result } = run;
  const { status, error, toolCalls, answer, thinking } = result;
  const isReplay = run.endpoint === REPLAY_ENDPOINT;
  const hasReply = result.firstTokenMs !== undefined;
  const canFollow = isCurrent && !isLive && !isReadOnly;
  return (
    <>
      {!isCurrent && <p className="text-xs text-muted">{t('run.outdated')}</p>}
      {isReplay && result.fingerprint && (
        <Callout tone="neutral" className="space-y-1.5 text-xs">
          <p>{t('local.replayed', { source: result.fingerprint })}</p>
          {isLive && (
            <Button small className="text-ink" onClick={() => inspector().replays.hurry()}>
              {t('local.hurry')}
            </Button>
          )}
        </Callout>
      )}
      {!isReplay && (result.promptCheck.verdict !== 'unchecked' || status === 'done') && (
        <PromptCheck run={run} isCurrent={isCurrent && !isReadOnly} />
      )}
      {error && (
        <Callout tone="bad" role="alert">
          {causeText(t, error)}
        </Callout>
      )}
      {status === 'stopped' && <Callout tone="neutral">{t('run.stopped')}</Callout>}
      {status === 'streaming' && !isLive && <Callout tone="warn">{t('run.interrupted')}</Callout>}
      {(hasReply || isLive || status === 'done') && (
        <>
          {(plan.thinking || thinking.tokens > 0) && <ReplyPane run={run} part="thinking" isLive={isLive} />}
          {result.thinkingCut && <p className="text-xs text-muted">{t('run.thinkingCut')}</p>}
          <ReplyPane run={run} part="answer" isLive={isLive} />
          {toolCalls.length > 0 && <ToolCalls result={result} canAnswer={canFollow} />}
          {result.finishReason === 'length' && answer.text.trim() && <Callout tone="warn">{t('run.cutShort')}</Callout>}
          <Timeline result={result} />
          {status === 'done' && !isReplay && <RunCost run={run} />}
          {canFollow && toolCalls.length === 0 && answer.text.trim() && <NextQuestion answer={answer.text} />}
        </>
      )}
      <p className="text-[11px] text-muted" title={plan.digest}>
        {[
          shortName(plan.model),
          plan.prompt,
          plan.prompt_digest && t('run.promptDigest', { digest: plan.prompt_digest.slice(0, DIGEST_CHARS) }),
          t('run.digest', { digest: plan.digest?.slice(0, DIGEST_CHARS) ?? '' }),
          result.fingerprint,
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
    </>
  );
}

/** Waiting, thinking and answering, to scale. */
function Timeline({ result }: { result: RunResult }): ReactNode {
  const t = useTranslations();
  const { firstTokenMs, elapsedMs, answer } = result;
  if (firstTokenMs === undefined) return null;
  const answerFromMs = answer.startMs ?? elapsedMs;
  const phases = [
    { label: t('run.waited'), ms: firstTokenMs, look: 'bg-strong-line' },
    { label: t('run.thinking'), ms: answerFromMs - firstTokenMs, look: 'bg-muted/75' },
    { label: t('run.answer'), ms: elapsedMs - answerFromMs, look: 'bg-ink' },
  ].filter(({ ms }) => ms > 0);
  return (
    <div className="space-y-1">
      <div aria-hidden className="flex h-2 gap-0.5">
        {phases.map(({ label, ms, look }) => (
          <span
            key={label}
            title={label}
            className={`min-w-1 rounded-full ${look}`}
            style={{ flex: `${ms * 1000} 1 0` }}
          />
        ))}
      </div>
      <p className="text-xs text-muted">{runFigures(t, result).join(' · ')}</p>
    </div>
  );
}
