import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Table } from '@/lib/wording/report';

/** The first cell of a row names it. */
export function PlainTable({ title, head, rows, className }: Table & { className?: string }): ReactNode {
  return (
    <table
      aria-label={title}
      className={clsx(
        'text-left text-xs [&_:is(td,th)]:py-1 [&_:is(td,th)]:align-top [&_:is(td,th):not(:last-child)]:pr-4',
        className,
      )}
    >
      <thead className="text-muted">
        <tr>
          {head.map((text) => (
            <th key={text} scope="col" className="font-normal wrap-normal">
              {text}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells], row) => (
          <tr key={row} className="border-t">
            <th scope="row" className="font-medium wrap-normal">
              {name}
            </th>
            {cells.map((text, column) => (
              <td key={column} className="wrap-normal not-last:whitespace-nowrap">
                {text}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
