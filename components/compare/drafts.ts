import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Draft } from '@/lib/worker/side-by-side';

export const SIDES = ['a', 'b'] as const;
export type Side = (typeof SIDES)[number];

/** They outlive the case and the tab, so that one draft can be tried on many cases. */
export const useDrafts = create<Record<Side, Draft>>()(
  persist(() => ({ a: { layers: {} }, b: { layers: {} } }), { name: 'drafts', version: 1 }),
);

export const changeDraft = (side: Side, change: (draft: Draft) => Draft): void =>
  void useDrafts.setState((drafts) => ({ [side]: change(drafts[side]) }));
