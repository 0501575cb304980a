import { useEffect, useRef, useState } from 'react';
import { inspector } from '@/lib/worker/client';

interface Experiment {
  isRunning: boolean;
  start(work: (signal: AbortSignal) => Promise<void>): Promise<void>;
  stop(): void;
}

/** A series of calls to the model, which ends when it is cancelled or its dialog closes. */
export function useExperiment(): Experiment {
  const [isRunning, setRunning] = useState(false);
  const stopper = useRef<AbortController>(undefined);
  useEffect(() => () => stopper.current?.abort(), []);
  const start: Experiment['start'] = async (work) => {
    const { signal } = (stopper.current = new AbortController());
    signal.onabort = () => void inspector().experiments.stop();
    setRunning(true);
    await work(signal);
    signal.onabort = null;
    setRunning(false);
  };
  return { isRunning, start, stop: () => stopper.current?.abort() };
}
