// Files that are added to the open case, as evidence or as tools.
import { create } from 'zustand';
import { withBlocks } from '@/lib/case/block-edits';
import type { Block } from '@/lib/case/block';
import { isImported, type Case } from '@/lib/case/case';
import { problemOf, type Problem } from '@/lib/case/input-error';
import { inspector } from '@/lib/worker/client';
import { editAssembled, useCase } from './case-store';

interface Addition {
  /** The case as it stood afterwards. The report is shown for as long as it does. */
  subject?: Case;
  added: number;
  tools: number;
  skipped: number;
  problems: Problem[];
}

export const useAdding = create<{ last?: Addition }>(() => ({}));

/** A file that cannot be read is reported, and the others are added, as one step to undo. */
export async function addFiles(files: { blob: Blob; name: string }[]): Promise<void> {
  const { slot, subject } = useCase.getState();
  const last: Addition = { added: 0, tools: 0, skipped: 0, problems: [] };
  let blocks: Block[] = [];
  if (!subject || isImported(subject)) last.problems.push({ code: 'needs_assembled_case', params: {}, place: {} });
  for (const { blob, name } of last.problems.length > 0 ? [] : files) {
    const { value, problem } = await inspector().readBlocks(blob, name, useCase.getState().inspection?.plan.model);
    if (problem) last.problems.push(problem);
    else blocks = blocks.concat(value);
  }
  if (useCase.getState().slot !== slot) return;
  try {
    editAssembled((current) => {
      const { subject: next, added, skipped } = withBlocks(current, blocks);
      Object.assign(last, { added: added.length, tools: added.filter(({ kind }) => kind === 'tool').length, skipped });
      return added.length > 0 ? next : current;
    });
  } catch (error) {
    last.problems.push(problemOf(error));
  }
  useAdding.setState({ last: { ...last, subject: useCase.getState().subject } });
}
