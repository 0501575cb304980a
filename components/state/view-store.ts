import { create } from 'zustand';
import type { Layer } from '@/lib/case/plan';

export const TABS = [
  'calls',
  'tokens',
  'decisions',
  'steps',
  'budget',
  'whatIf',
  'capacity',
  'request',
  'yaml',
] as const;
export type Tab = (typeof TABS)[number];

export const SIDES = ['blocks', 'policies'] as const;
export type Side = (typeof SIDES)[number];

/** The one thing that is highlighted everywhere. */
export interface Selection {
  layer?: Layer;
  block?: string;
  token?: number;
  /** The tokens that a finding points at. */
  range?: { start: number; end: number };
  /** The view in which it was chosen, which has no need to scroll. */
  from?: Tab | 'blocks';
}

export const useView = create<{ tab: Tab; side: Side; selection?: Selection; dialog?: 'share' | 'shortcuts' }>(() => ({
  tab: 'tokens',
  side: 'blocks',
}));

export const select = (selection: Selection | undefined): void => useView.setState({ selection });
export const showTab = (tab: Tab): void => useView.setState({ tab });
