import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Pair, Side } from '@/lib/comparison/sides';
import type { Variant } from '@/lib/comparison/variant';

export type Draft = Variant & Required<Pick<Variant, 'layers'>>;

type Drafts = Pair<Draft> & Pick<Variant, 'fallback'>;

/** They outlive the case and the tab, so that one draft can be tried on many cases. */
export const useDrafts = create<Drafts>()(
  persist((): Drafts => ({ a: { layers: {} }, b: { layers: {} } }), { name: 'drafts', version: 1 }),
);

export const changeDraft = (side: Side, change: (draft: Draft) => Partial<Draft>): void =>
  void useDrafts.setState((drafts) => ({ [side]: { ...drafts[side], ...change(drafts[side]) } }));

interface Choices {
  scope: 'case' | 'set';
  /** For a set: A against B, or B with thinking off against on. */
  subject: 'prompts' | 'thinking';
  setId?: string;
  concurrency: number;
}

export const useChoices = create<Choices>()(
  persist((): Choices => ({ scope: 'case', subject: 'prompts', concurrency: 4 }), { name: 'compare', version: 1 }),
);
