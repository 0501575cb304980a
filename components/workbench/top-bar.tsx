import { clsx } from 'clsx';
import { Keyboard, Languages, Play, Redo2, Square, SunMoon, Undo2 } from 'lucide-react';
import dynamic from 'next/dynamic';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useLocale, useTranslations } from 'use-intl';
import { isLocalEndpoint } from '@/lib/inference/local-endpoints';
import { causeText } from '@/lib/wording/sentences';
import { redo, undo, useCase } from '../state/case-store';
import { useOpening } from '../state/opening';
import { startRun, stopRun, useRuns } from '../state/run-store';
import { endpointLabel, useEndpoints } from '../state/server-queries';
import { useView } from '../state/view-store';
import { Button, IconButton } from '../ui/button';
import { Select } from '../ui/select';
import { ShortcutsDialog } from './shortcuts-dialog';

const ShareDialog = dynamic(() => import('../sharing/share-dialog'), { ssr: false });

/** In a cookie, as the server draws the page with it. */
function remember(name: string, value: string): void {
  document.cookie = `${name}=${value}; max-age=31536000; path=/; samesite=lax`;
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
  remember('theme', dataset.theme);
}

const PAGES = { workbench: '/', compare: '/compare', capacity: '/capacity', workshop: '/workshop' } as const;
export type Page = keyof typeof PAGES;

export const runsOn = (page: Page): boolean => page === 'workbench' || page === 'workshop';

export function TopBar({ page }: { page: Page }): ReactNode {
  const t = useTranslations();
  const [language, router] = [useLocale(), useRouter()];
  const dialog = useView((state) => state.dialog);
  const hasCase = useCase((state) => state.subject !== undefined);
  const closeDialog = (): void => useView.setState({ dialog: undefined });
  const switchLanguage = (): void => {
    remember('language', language === 'ko' ? 'en' : 'ko');
    router.refresh();
  };
  const canUndo = useCase((state) => state.past.length > 0);
  const canRedo = useCase((state) => state.future.length > 0);
  const canRun = useCase((state) => state.inspection?.plan.request !== undefined && !state.problem);
  const isRunning = useRuns((state) => state.liveId !== undefined);
  return (
    <header className="flex min-h-12 shrink-0 items-center gap-x-2 border-b bg-panel px-4 whitespace-nowrap max-lg:flex-wrap max-lg:gap-y-1 max-lg:py-1.5">
      <h1 className="flex items-center gap-2 text-[15px] font-bold">
        <span aria-hidden className="size-5 bg-[url(/icon.svg)] bg-contain" />
        <span className="max-xl:sr-only">{t('product')}</span>
      </h1>
      <nav className="mr-auto flex gap-1 xl:ml-4">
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
      <span className="mx-1 flex max-sm:*:not-nth-[3]:not-nth-[4]:hidden">
        <IconButton label={t('actions.undo')} disabled={!canUndo} onClick={undo}>
          <Undo2 />
        </IconButton>
        <IconButton label={t('actions.redo')} disabled={!canRedo} onClick={redo}>
          <Redo2 />
        </IconButton>
        <IconButton label={t('actions.theme')} onClick={switchTheme}>
          <SunMoon />
        </IconButton>
        <IconButton label={t('actions.language')} onClick={switchLanguage}>
          <Languages />
        </IconButton>
        <IconButton label={t('shortcuts.title')} onClick={() => useView.setState({ dialog: 'shortcuts' })}>
          <Keyboard />
        </IconButton>
      </span>
      <Button onClick={() => useOpening.setState({ isDialogOpen: true })}>{t('actions.open')}</Button>
      <Button disabled={!hasCase} onClick={() => useView.setState({ dialog: 'share' })}>
        {t('share.button')}
      </Button>
      {dialog === 'share' && <ShareDialog onClose={closeDialog} />}
      {dialog === 'shortcuts' && <ShortcutsDialog onClose={closeDialog} />}
      {runsOn(page) && (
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
      {!isLocalEndpoint(chosen.name) && (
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
      )}
      <Select
        compact
        label={t('server.endpoint')}
        value={chosen.name}
        choices={all.map(({ name }) => ({ value: name, label: endpointLabel(t, name) }))}
        onChange={(endpoint) => useRuns.setState({ endpoint })}
      />
    </>
  );
}
