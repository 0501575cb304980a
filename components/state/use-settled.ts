import { useEffect, useState } from 'react';
import type { Inspection } from '@/lib/worker/inspection';

const LONG_CASE_TOKENS = 30_000;
const PAUSE_MS = 250;

/** For a view that is costly to make anew: in a long case, it follows the edits once they pause. */
export function useSettled<Value>(value: Value, { blocks }: Inspection): Value {
  const isLong = blocks.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0) > LONG_CASE_TOKENS;
  const [settled, settle] = useState(value);
  if (!isLong && settled !== value) settle(value);
  useEffect(() => {
    const timer = setTimeout(settle, PAUSE_MS, value);
    return () => clearTimeout(timer);
  }, [value]);
  return isLong ? settled : value;
}
