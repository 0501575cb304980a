import { clsx } from 'clsx';
import { ArrowLeft, ArrowRight, Check, Presentation, RotateCcw } from 'lucide-react';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { isStepDone, LESSONS, type Lesson, type Scene, type Step } from '@/lib/workshop/lessons';
import type messages from '@/messages/en.json';
import { editAssembled } from '../state/case-store';
import { RunHelpersButton } from '../state/run-helpers-button';
import { startRun, useRuns } from '../state/run-store';
import { Button, IconButton } from '../ui/button';
import { CopyButton } from '../ui/copy-button';
import { Select } from '../ui/select';
import { advance, linkTo, neighbour, openLesson, stepKey, useLesson, useProgress, type Position } from './lesson-store';
import { StepText, type LessonKey } from './step-text';
import { useScene } from './use-scene';

export function useLessonTitle(): (lesson: Lesson) => string {
  const t = useTranslations('lessons');
  return ({ id }) => t(`${id as keyof (typeof messages)['lessons']}.title`);
}

const KEYS: Record<string, 1 | -1> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const TAKES_ARROWS =
  'input, textarea, select, [contenteditable], [role=dialog], [role=tablist], [role=radiogroup], [role=radio], [role=region]';

export function LessonStrip(): ReactNode {
  const t = useTranslations();
  const titleOf = useLessonTitle();
  const { lesson, step, isPresenting } = useLesson();
  const done = useProgress((state) => state.done);
  const scene = useScene();
  const position = { lesson, step };
  const [current, key, link] = [lesson.steps[step]!, stepKey(position), linkTo(position, isPresenting)];
  const isDone = !!scene && isStepDone(current, scene);

  useEffect(() => history.replaceState(null, '', link), [link]);
  useEffect(
    () => void (isDone && useProgress.setState((state) => ({ done: [...new Set([...state.done, key])] }))),
    [isDone, key],
  );

  const open = (target: Position): void => void openLesson(target, titleOf(target.lesson));
  const move = (direction: 1 | -1): void => {
    const target = neighbour(position, direction);
    if (target && !(direction > 0 && scene && advance(isDone))) open(target);
  };
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isTaken = event.target instanceof Element && event.target.closest(TAKES_ARROWS);
    if (!isPresenting || isTaken || event.altKey || event.metaKey || !KEYS[event.key]) return;
    event.preventDefault();
    move(KEYS[event.key]!);
  });
  useEffect(() => {
    const listening = new AbortController();
    document.addEventListener('keydown', (event) => onKey(event), listening);
    return () => listening.abort();
  }, []);

  const isTicked = (each: Lesson, index: number): boolean => done.includes(stepKey({ lesson: each, step: index }));
  const isFinished = (each: Lesson): boolean => each.steps.every(({ task }, index) => !task || isTicked(each, index));
  return (
    <section aria-label={t('workshop.lesson')} className="shrink-0 space-y-2 border-b bg-focus/6 px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-2">
        <Select
          label={t('workshop.lesson')}
          value={lesson.id}
          choices={LESSONS.map((each, index) => ({
            value: each.id,
            label: `${index + 1}. ${titleOf(each)}${isFinished(each) ? ' ✓' : ''}`,
          }))}
          onChange={(id) => open({ lesson: LESSONS.find((each) => each.id === id)!, step: 0 })}
        />
        <span className="mr-auto flex gap-1">
          {lesson.steps.map(({ id }, index) => (
            <button
              key={id}
              type="button"
              aria-label={t('workshop.step', { number: index + 1 })}
              aria-current={index === step ? 'step' : undefined}
              className="grid size-6 place-items-center rounded-full border border-strong-line bg-panel text-xs aria-[current]:border-ink aria-[current]:bg-ink aria-[current]:text-panel"
              onClick={() => open({ lesson, step: index })}
            >
              {index !== step && isTicked(lesson, index) ? <Check className="size-3 text-good" /> : index + 1}
            </button>
          ))}
        </span>
        <CopyButton label={t('workshop.link')} text={() => location.origin + linkTo(position)} />
        <Button small onClick={() => open({ lesson, step: 0 })}>
          <RotateCcw className="size-3" />
          {t('workshop.reset')}
        </Button>
        <Button
          small
          aria-pressed={isPresenting}
          look={isPresenting ? 'primary' : 'plain'}
          onClick={() => useLesson.setState({ isPresenting: !isPresenting })}
        >
          <Presentation className="size-3" />
          {t('workshop.present')}
        </Button>
        <IconButton label={t('workshop.back')} disabled={!neighbour(position, -1)} onClick={() => move(-1)}>
          <ArrowLeft />
        </IconButton>
        <Button
          look={isDone || !current.task ? 'primary' : 'plain'}
          disabled={!neighbour(position, 1)}
          onClick={() => move(1)}
        >
          {t(step + 1 < lesson.steps.length ? 'workshop.next' : 'workshop.nextLesson')}
          <ArrowRight className="size-3.5" />
        </Button>
      </div>
      <div
        className={clsx(
          'grid items-start gap-x-8 gap-y-2 lg:grid-cols-[3fr_2fr]',
          isPresenting ? 'min-h-24 text-[22px]/8' : 'min-h-12 text-[15px]/5.5',
        )}
      >
        {scene ? <StepText name={key as LessonKey} lesson={lesson} scene={scene} /> : <p>{t('workshop.otherCase')}</p>}
        {scene && current.task && (
          <Task name={key as LessonKey} step={current} scene={scene} lesson={lesson} isDone={isDone} />
        )}
      </div>
    </section>
  );
}

function Task({
  name,
  step: { task },
  lesson,
  scene,
  isDone,
}: {
  name: LessonKey;
  step: Step;
  lesson: Lesson;
  scene: Scene;
  isDone: boolean;
}): ReactNode {
  const t = useTranslations('workshop');
  const isRunning = useRuns((state) => state.liveId !== undefined);
  return (
    <div className={clsx('flex items-center gap-3 rounded-lg border bg-panel px-3 py-2', isDone && 'border-good')}>
      <div className="flex-1">
        <StepText isTask name={name} lesson={lesson} scene={scene} />
      </div>
      <span role="status" className="flex shrink-0 items-center gap-1 font-semibold text-good empty:hidden">
        {isDone && <Check className="size-4" />}
        {isDone && t('done')}
      </span>
      {!isDone && (
        <span className="shrink-0 text-sm">
          {task === 'help' ? (
            <RunHelpersButton />
          ) : (
            <Button
              disabled={isRunning}
              onClick={() => (typeof task === 'function' ? editAssembled(task) : startRun())}
            >
              {t('doIt')}
            </Button>
          )}
        </span>
      )}
    </div>
  );
}
