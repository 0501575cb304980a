import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useTranslations } from 'use-intl';
import type { SpelledTokens } from '@/lib/tokenizer/spell';
import { inspector } from '@/lib/worker/client';
import { FLOATING } from '../ui/overlays';
import { cellAround, offsetOf } from './rows';
import { withVisibleSpace } from './token-row';

/** A token under the pointer or the keyboard, and where it is on the screen. */
export interface Pointed {
  token: number;
  box: DOMRect;
}

const CARD_PX = 300;

export function pointedAt(target: EventTarget | null): Pointed | undefined {
  const cell = target instanceof Element ? target.closest<HTMLElement>('[data-token]') : null;
  const first = Number(cell?.parentElement?.dataset.firstToken);
  return cell ? { token: first + Number(cell.dataset.token), box: cell.getBoundingClientRect() } : undefined;
}

const hex = (bytes: number[]): string =>
  bytes.map((byte) => byte.toString(16).toUpperCase().padStart(2, '0')).join(' ');

interface TokenCardProps extends Pointed {
  tokens: SpelledTokens;
  /** Whose vocabulary they are of. */
  model: string;
  /** Where the token came from. */
  children?: ReactNode;
}

/** The whole character, with the position, id and bytes of each token in it. */
export function TokenCard({ tokens, model, token, box, children }: TokenCardProps): ReactNode {
  const t = useTranslations('tokenCard');
  const { start, end } = cellAround(tokens, token);
  const ids = [...tokens.ids.subarray(start, end)];
  const { data: bytes } = useQuery({
    queryKey: ['bytes', model, ids],
    queryFn: () => inspector().bytesOf(ids, model),
    staleTime: Infinity,
    gcTime: 10_000,
  });
  const vertical = box.bottom > innerHeight / 2 ? { bottom: innerHeight - box.top + 6 } : { top: box.bottom + 6 };
  return createPortal(
    <div
      role="tooltip"
      className={`${FLOATING} pointer-events-none fixed space-y-1.5 p-3 text-xs`}
      style={{ ...vertical, left: Math.min(box.left, innerWidth - CARD_PX - 12), width: CARD_PX }}
    >
      <p className="flex items-baseline justify-between gap-3">
        <span className="token bg-transparent! font-mono text-base">
          {withVisibleSpace(tokens.text.slice(offsetOf(tokens, start), offsetOf(tokens, end)))}
        </span>
        <span className="shrink-0 text-muted">{t('count', { count: ids.length })}</span>
      </p>
      <table className="w-full text-left align-top">
        <thead className="text-muted">
          <tr className="*:pr-3 *:font-normal *:whitespace-nowrap">
            <th>{t('position')}</th>
            <th>{t('id')}</th>
            <th className="w-full">{t('bytes')}</th>
          </tr>
        </thead>
        <tbody className="font-mono">
          {ids.map((id, index) => (
            <tr key={index} className="*:pr-3 *:align-top">
              <td className="whitespace-nowrap">{start + index}</td>
              <td className="whitespace-nowrap">{id}</td>
              <td>{hex(bytes?.[index] ?? [])}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {children}
    </div>,
    document.body,
  );
}
