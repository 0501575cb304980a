import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { longestOutput, type Plan } from '@/lib/case/plan';
import { capacityNotes } from '@/lib/wording/capacity-notes';
import { capacityRows } from '@/lib/wording/capacity-rows';
import { Callout } from '../ui/badge';
import { MethodBadge } from './method-badge';
import type { Sizing } from './sizing';

export function Working({ capacity, model, setup }: Sizing): ReactNode {
  const t = useTranslations();
  return (
    <table className="w-full text-left">
      <tbody>
        {capacityRows(t, capacity, model, setup).map(({ label, value, method, working }) => (
          <tr key={label} className="border-t *:py-1.5 *:pr-3 *:align-baseline">
            <th scope="row" className="w-0 font-normal whitespace-nowrap">
              {label}
            </th>
            <td className="w-0 text-right font-semibold whitespace-nowrap">{value}</td>
            <td className="w-0">
              <MethodBadge method={method} />
            </td>
            <td className="text-xs text-muted">{working}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Notes({ capacity, setup }: Sizing): ReactNode {
  const t = useTranslations();
  return capacityNotes(t, capacity, setup).map(({ tone, text }) => (
    <Callout key={text} tone={tone}>
      {text}
    </Callout>
  ));
}

export function CountedAs({ plan }: { plan: Plan }): ReactNode {
  const t = useTranslations('capacity');
  const output = longestOutput(plan);
  return t(output > 0 ? 'note' : 'noteNoLimit', { input: plan.input_tokens, output });
}
