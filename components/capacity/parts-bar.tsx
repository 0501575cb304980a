import { clsx } from 'clsx';
import type { CSSProperties, ReactNode } from 'react';

export interface Part {
  label: string;
  detail: string;
  size: number;
  className?: string;
  style?: CSSProperties;
}

/** Parts to scale, with a legend that carries the figures. `limit` marks where the room ends, if they overrun it. */
export function PartsBar({ parts, limit }: { parts: Part[]; limit?: number }): ReactNode {
  const shown = parts.filter(({ size }) => size > 0);
  const total = shown.reduce((sum, { size }) => sum + size, 0);
  return (
    <>
      <div aria-hidden className="relative">
        <div className="flex h-7 gap-0.5 overflow-hidden rounded-md">
          {shown.map(({ label, size, className, style }) => (
            <span
              key={label}
              title={label}
              className={clsx('min-w-0.5', className)}
              style={{ ...style, flex: `${(100 * size) / total} 1 0` }}
            />
          ))}
        </div>
        {limit !== undefined && total > limit && (
          <span
            className="absolute -inset-y-1 right-0 rounded-r-md border-l-2 border-bad bg-bad/30"
            style={{ left: `${(100 * limit) / total}%` }}
          />
        )}
      </div>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
        {shown.map(({ label, detail, className, style }) => (
          <li key={label} className="flex items-center gap-1.5">
            <span className={clsx('size-2.5 rounded-[3px] inset-ring inset-ring-ink/15', className)} style={style} />
            {label} <span className="text-muted">{detail}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
