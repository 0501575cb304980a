import { useLiveQuery } from 'dexie-react-hooks';
import { database, type SavedCase } from '@/lib/storage/database';

/** Newest first, and undefined while they are being read. */
export function useSavedCases(): SavedCase[] | undefined {
  return useLiveQuery(() =>
    database.cases
      .orderBy('savedAtMs')
      .reverse()
      .toArray()
      .catch(() => []),
  );
}
