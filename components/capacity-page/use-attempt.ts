import { useState } from 'react';
import { problemOf, type Problem } from '@/lib/case/input-error';

/** Runs something that may fail on the user's input, and keeps the reason until the next attempt. */
export function useAttempt(): [Problem | undefined, (work: () => unknown, file?: string) => Promise<void>] {
  const [problem, setProblem] = useState<Problem>();
  const attempt = async (work: () => unknown, file?: string): Promise<void> => {
    try {
      await work();
      setProblem(undefined);
    } catch (error) {
      const found = problemOf(error);
      setProblem({ ...found, place: { file, ...found.place } });
    }
  };
  return [problem, attempt];
}
