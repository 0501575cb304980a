import { casesOfBlob, rowOf, type CallRow, type Surroundings } from './calls';
import type { Desk, Outcome } from './desk';

/** The longest that an edit waits for a listing. */
const PAUSE_INTERVAL_MS = 60;
/** The page sorts and charts all the rows again with each batch. */
const LISTING_INTERVAL_MS = 400;

export class LogService {
  private latestListing = 0;

  constructor(private readonly desk: Desk) {}

  /** Diagnoses every call of a file. It lets edits through between batches, and gives way to a newer listing. */
  listCalls(file: Blob, around: Surroundings, onRows: (rows: CallRow[]) => Promise<void>): Promise<Outcome<void>> {
    const own = ++this.latestListing;
    return this.desk.attempt(async (engine) => {
      const rows: CallRow[] = [];
      let [index, pausedAtMs, sentAtMs] = [0, performance.now(), 0];
      try {
        for await (const found of casesOfBlob(file, engine)) {
          if (own !== this.latestListing) return;
          rows.push(await rowOf(found, index++, around, engine, this.desk.finder));
          if (performance.now() - pausedAtMs < PAUSE_INTERVAL_MS) continue;
          const isDue = pausedAtMs - sentAtMs > LISTING_INTERVAL_MS;
          if (isDue) sentAtMs = pausedAtMs;
          await (isDue ? onRows(rows.splice(0)) : new Promise((resolve) => setTimeout(resolve)));
          pausedAtMs = performance.now();
        }
      } finally {
        await onRows(rows);
      }
    });
  }

  stopListing(): void {
    this.latestListing++;
  }
}
