import { clsx } from 'clsx';
import type { ReactNode } from 'react';

export const PANEL = 'flex min-h-0 min-w-0 flex-col overflow-hidden rounded-xl border bg-panel contain-paint';

export const TAB =
  'mx-1.5 -mb-px border-b-2 border-transparent whitespace-nowrap text-muted hover:text-ink data-[state=active]:border-ink data-[state=active]:font-semibold data-[state=active]:text-ink xl:mx-[7px]';
export const TAB_CONTENT = 'min-h-0 flex-1 flex-col data-[state=active]:flex';

interface PanelProps {
  title: string;
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, aside, className, children }: PanelProps): ReactNode {
  return (
    <section aria-label={title} className={clsx(PANEL, className)}>
      <header className="flex h-10 shrink-0 items-center gap-2 border-b px-3">
        <h2 className="shrink-0 font-semibold">{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}
