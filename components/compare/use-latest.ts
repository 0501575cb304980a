import { useEffect, useRef, useState } from 'react';
import type { Problem } from '@/lib/case/input-error';
import type { Outcome } from '@/lib/worker/desk';

/** Asks the worker whenever `ask` changes, skipping what was replaced while it was busy. The last good value stays. */
export function useLatest<Value>(ask: () => Promise<Outcome<Value>>): { value?: Value; problem?: Problem } {
  const [state, setState] = useState<{ value?: Value; problem?: Problem }>({});
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    queue.current = queue.current.then(async () => {
      if (!isWanted) return;
      const { value, problem } = await ask();
      setState((earlier) => ({ value: value ?? earlier.value, problem }));
    });
    return () => void (isWanted = false);
  }, [ask]);
  return state;
}
