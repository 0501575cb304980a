// The calls of the open file, when it holds several.
import { proxy } from 'comlink';
import { create } from 'zustand';
import type { Problem } from '@/lib/case/input-error';
import type { CallRow, Surroundings } from '@/lib/worker/calls';
import { inspector } from '@/lib/worker/client';

interface LogState {
  file?: { blob: Blob; name: string };
  rows: CallRow[];
  status: 'reading' | 'read' | 'stopped';
  openIndex?: number;
  /** What ended the reading early. */
  problem?: Problem;
}

export const useLog = create<LogState>(() => ({ rows: [], status: 'read' }));

export async function listCalls(file: NonNullable<LogState['file']>, around: Surroundings): Promise<void> {
  useLog.setState({ file, rows: [], status: 'reading', problem: undefined });
  const isWanted = (): boolean => useLog.getState().file === file;
  const take = async (more: CallRow[]): Promise<void> => {
    if (isWanted()) useLog.setState(({ rows }) => ({ rows: rows.concat(more) }));
  };
  const { problem } = await inspector().log.listCalls(file.blob, around, proxy(take));
  if (isWanted() && useLog.getState().status === 'reading')
    useLog.setState({ status: problem ? 'stopped' : 'read', problem });
}

export function stopListing(): void {
  useLog.setState({ status: 'stopped' });
  void inspector().log.stopListing();
}

export function closeLog(): void {
  if (useLog.getState().status === 'reading') stopListing();
  useLog.setState({ file: undefined, rows: [] });
}
