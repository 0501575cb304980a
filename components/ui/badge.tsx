import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const TONES = {
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
  neutral: 'bg-sunken text-muted',
};
export type Tone = keyof typeof TONES;

export const SEVERITY_TONES = { error: 'bad', warning: 'warn', note: 'neutral' } as const;

export function Badge({ tone, className, ...props }: ComponentProps<'span'> & { tone: Tone }): ReactNode {
  return (
    <span
      className={clsx(
        'shrink-0 rounded-full px-2 py-px text-[11px] font-semibold whitespace-nowrap',
        TONES[tone],
        className,
      )}
      {...props}
    />
  );
}

/** A message in a tinted box. */
export function Callout({ tone, className, ...props }: ComponentProps<'div'> & { tone: Tone }): ReactNode {
  return <div className={clsx('rounded-lg px-3 py-2', TONES[tone], className)} {...props} />;
}

/** A message across the page, with its actions. */
export function Banner({ tone, text, children }: { tone: Tone; text: string; children?: ReactNode }): ReactNode {
  return (
    <Callout
      tone={tone}
      role={tone === 'bad' ? 'alert' : 'status'}
      className="mx-4 mt-3 flex shrink-0 items-center gap-2"
    >
      <p className="flex-1">{text}</p>
      <div className="flex shrink-0 items-center gap-2 text-ink">{children}</div>
    </Callout>
  );
}
