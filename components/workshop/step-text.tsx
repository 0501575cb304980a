import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { atOnceText } from '@/lib/wording/capacity-rows';
import type { Lesson, Scene } from '@/lib/workshop/lessons';
import { shortName } from '@/lib/case/models';
import { useCapacity } from '../state/use-capacity';

/** A test holds every step to have its words in the catalogue, so one step's name may stand for all here. */
export type LessonKey = 'tokens.type';

const strong = (words: ReactNode): ReactNode => <b className="font-semibold">{words}</b>;

export function StepText({
  name,
  lesson,
  scene,
  isTask,
}: {
  name: LessonKey;
  lesson: Lesson;
  scene: Scene;
  isTask?: boolean;
}): ReactNode {
  const t = useTranslations();
  const { capacity, setup } = useCapacity(scene.plan);
  const hardware = {
    model: shortName(scene.plan.model),
    gpu: setup.gpu.name,
    gib: capacity.request_gib,
    atOnce: atOnceText(t, capacity),
  };
  return (
    <p>{t.rich(`lessons.${name}.${isTask ? 'task' : 'text'}`, { ...lesson.figures(scene), ...hardware, b: strong })}</p>
  );
}
