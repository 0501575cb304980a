import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { findModel, shortName } from '@/lib/case/models';
import { SIDES } from '@/lib/comparison/sides';
import type { Evaluation } from '@/lib/inference/evaluation';
import type { SavedSet } from '@/lib/storage/database';
import { causeText } from '@/lib/wording/sentences';
import type { SetView } from '@/lib/worker/golden-service';
import { useEndpoints } from '../../state/server-queries';
import { Button } from '../../ui/button';
import { Select } from '../../ui/select';
import { useChoices } from '../drafts';
import { changeSet, golden, runSet, useSets } from './set-store';

const REPEATS = [1, 3, 5, 9];
/** A browser opens six connections to one server. A call that waited for one would seem slow. */
const AT_ONCE = [1, 2, 3, 4, 5];

export function RunBar({
  set,
  view,
  variants,
}: {
  set: SavedSet;
  view?: SetView;
  variants: Evaluation['variants'];
}): ReactNode {
  const t = useTranslations();
  const progress = useSets((state) => state.progress);
  const concurrency = useChoices((state) => state.concurrency);
  const { all } = useEndpoints();
  const { open = 0, all: total = 0 } = view?.calls ?? {};

  if (progress?.work === 'running' || !view)
    return (
      <div className="flex h-11 shrink-0 items-center gap-3 border-t px-3">
        <progress
          aria-label={t('golden.working')}
          className="h-2 flex-1 accent-ink"
          value={progress?.done ?? 0}
          max={progress?.total ?? 1}
        />
        {progress && (
          <span className="text-xs text-muted">
            {t(progress.work === 'running' ? 'golden.progress' : 'golden.planning', progress)}
          </span>
        )}
        {view && (
          <Button small onClick={async () => (await golden()).stop()}>
            {t('cancel')}
          </Button>
        )}
      </div>
    );

  const cautions = SIDES.flatMap((side) => {
    const { problem, models = [] } = all.find(({ name }) => name === variants[side].endpoint) ?? {};
    const planned = view.results[0]?.[side].plan.model;
    if (problem) return causeText(t, problem);
    const isServed = models.some(({ id, root }) => [id, root].some((name) => name && findModel(name)?.id === planned));
    return planned && models[0] && !isServed
      ? t('compare.otherModel', { planned: shortName(planned), served: models[0].id })
      : [];
  });
  const status = progress ? t('golden.planning', progress) : [...new Set(cautions)].join(' ');
  const counts = (
    choices: number[],
    label: 'golden.repeatsEach' | 'golden.atOnce',
  ): { value: string; label: string }[] =>
    choices.map((count) => ({ value: String(count), label: t(label, { count }) }));
  return (
    <div className="flex min-h-11 shrink-0 items-center gap-2 border-t px-3 py-1 *:not-first:shrink-0">
      <p title={status} className="line-clamp-2 flex-1 text-xs text-muted">
        {status}
      </p>
      <Select
        compact
        label={t('proof.repeats')}
        value={String(set.repeats)}
        choices={counts(REPEATS, 'golden.repeatsEach')}
        onChange={(repeats) => changeSet(set, () => ({ repeats: Number(repeats) }))}
      />
      <Select
        compact
        label={t('golden.concurrency')}
        value={String(concurrency)}
        choices={counts(AT_ONCE, 'golden.atOnce')}
        onChange={(count) => useChoices.setState({ concurrency: Number(count) })}
      />
      <Button
        look={open > 0 ? 'primary' : 'plain'}
        disabled={total === 0 || !!progress}
        onClick={() => runSet(all, open === 0)}
      >
        {t('golden.run', { kind: open === total ? 'all' : open === 0 ? 'again' : 'rest', count: open || total })}
      </Button>
    </div>
  );
}
