'use client';

import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { REPLAY_ENDPOINT } from '@/lib/inference/local-endpoints';
import { problemText } from '@/lib/wording/sentences';
import { useRuns } from '../state/run-store';
import { useEndpoints } from '../state/server-queries';
import { Banner } from '../ui/badge';
import { Shell } from '../workbench/shell';
import { OpenCase } from '../workbench/workbench';
import { openLesson, positionInLink, useLesson } from './lesson-store';
import { LessonStrip, useLessonTitle } from './lesson-strip';

export function WorkshopPage(): ReactNode {
  return (
    <Shell page="workshop">
      <Lessons />
    </Shell>
  );
}

function Lessons(): ReactNode {
  const t = useTranslations();
  const titleOf = useLessonTitle();
  const { slot, problem } = useLesson();
  const start = useEffectEvent(() => {
    const { isPresenting, ...position } = positionInLink();
    useLesson.setState({ isPresenting });
    void openLesson(position, titleOf(position.lesson));
  });
  useEffect(() => start(), []);

  const { all, chosen } = useEndpoints();
  const hasNoServer = chosen === all[0] && chosen?.problem?.code === 'server_unreachable';
  const replayInstead = useEffectEvent(() => hasNoServer && useRuns.setState({ endpoint: REPLAY_ENDPOINT }));
  const isKnown = chosen !== undefined;
  useEffect(() => void replayInstead(), [isKnown]);

  return (
    <>
      {problem && <Banner tone="bad" text={problemText(t, problem)} />}
      {slot && <LessonStrip />}
      {slot && <OpenCase />}
    </>
  );
}
