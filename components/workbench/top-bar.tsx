import { clsx } from 'clsx';
import { Play, Redo2, Square, SunMoon, Undo2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { causeText } from '@/lib/wording/sentences';
import { redo, undo, useCase } from '../state/case-store';
import { useOpening } from '../state/opening';
import { startRun, stopRun, useRuns } from '../state/run-store';
import { useEndpoints } from '../state/server-queries';
import { Button, IconButton } from '../ui/button';
import { Select } from '../ui/select';

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
  document.cookie = `theme=${dataset.theme}; max-age=31536000; samesite=strict`;
}

const PAGES = { workbench: '/', compare: '/compare', capacity: '/capacity' } as const;
export type Page = keyof typeof PAGES;

export function TopBar({ page }: { page: Page }): ReactNode {
  const t = useTranslations();
  const canUndo = useCase((state) => state.past.length > 0);
  const canRedo = useCase((state) => state.future.length > 0);
  const canRun = useCase((state) => state.inspection?.plan.request !== undefined && !state.problem);
  const isRunning = useRuns((state) => state.liveId !== undefined);
  return (
    <header className="flex h-12 shrink-0 items-center gap-2 border-b bg-panel px-4">
      <h1 className="flex items-center gap-2 text-[15px] font-bold">
        <span aria-hidden className="size-5 bg-[url(/icon.svg)] bg-contain" />
        {t('product')}
      </h1>
      <nav className="mr-auto ml-4 flex gap-1">
        {(Object.keys(PAGES) as Page[]).map((name) => (
          <Link
            key={name}
            href={PAGES[name]}
            prefetch={false}
            aria-current={name === page ? 'page' : undefined}
            className="rounded-md px-2.5 py-1.5 text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:font-semibold aria-[current]:text-ink"
          >
            {t(name === 'capacity' ? 'capacity.page' : `pages.${name}`)}
          </Link>
        ))}
      </nav>
      <ServerStatus />
      <span className="mx-1 flex">
        <IconButton label={t('actions.undo')} disabled={!canUndo} onClick={undo}>
          <Undo2 />
        </IconButton>
        <IconButton label={t('actions.redo')} disabled={!canRedo} onClick={redo}>
          <Redo2 />
        </IconButton>
        <IconButton label={t('actions.theme')} onClick={switchTheme}>
          <SunMoon />
        </IconButton>
      </span>
      <Button onClick={() => useOpening.setState({ isDialogOpen: true })}>{t('actions.open')}</Button>
      {page === 'workbench' && (
        <Button
          look="primary"
          className="w-20"
          title={t('actions.runHint')}
          disabled={!canRun && !isRunning}
          onClick={isRunning ? stopRun : startRun}
        >
          {isRunning ? <Square className="size-3 fill-current" /> : <Play className="size-3 fill-current" />}
          {t(isRunning ? 'actions.stop' : 'actions.run')}
        </Button>
      )}
    </header>
  );
}

function ServerStatus(): ReactNode {
  const t = useTranslations();
  const { all, chosen } = useEndpoints();
  if (!chosen) return null;
  const state = chosen.models ? 'connected' : chosen.problem?.code === 'server_unreachable' ? 'absent' : 'failing';
  return (
    <>
      <span
        className="flex items-center gap-1.5 text-muted"
        title={chosen.problem ? causeText(t, chosen.problem) : chosen.models?.map(({ id }) => id).join(', ')}
      >
        <span
          className={clsx(
            'size-2 rounded-full',
            { connected: 'bg-good', absent: 'border border-muted', failing: 'bg-bad' }[state],
          )}
        />
        {t(`server.${state}`)}
      </span>
      {all.length > 1 && (
        <Select
          label={t('server.endpoint')}
          value={chosen.name}
          choices={all.map(({ name }) => ({ value: name, label: name }))}
          onChange={(endpoint) => useRuns.setState({ endpoint })}
        />
      )}
    </>
  );
}
