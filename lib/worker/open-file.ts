import type { Engine } from '../assembly/engine';
import { isImported, type Case } from '../case/case';
import { looksLikeJson } from '../case/document';
import type { FactFinder } from '../diagnosis/facts';
import { readRecordedRuns, type RecordedRun } from '../inference/recorded-run';
import { casesOfBlob, completed, type Surroundings } from './calls';
import { inspect, type Inspection } from './inspection';

export interface Opened {
  subject: Case;
  inspection: Inspection;
  /** Its position among the cases of the file. */
  index: number;
  /** The file holds other cases too. */
  hasMore: boolean;
  runs: RecordedRun[];
  /** The file's text, when it is YAML. */
  yaml?: string;
}

export interface OpenOptions {
  wanted?: number;
  isExample?: boolean;
}

/** A file that starts with more is not a log. */
const MAX_BAD_OPENING_LINES = 100;

/** Reads and plans the wanted case of a file, or else the first that can be read. */
export async function openFile(
  file: Blob,
  around: Surroundings,
  { wanted, isExample }: OpenOptions,
  engine: Engine,
  finder: FactFinder,
): Promise<Opened> {
  // A log's calls are counted with the models that they name, if those are at hand.
  if (!isExample) await engine.models.refresh();
  let opened: Opened | undefined;
  let firstError: unknown;
  let index = -1;
  for await (const found of casesOfBlob(file, engine)) {
    if (opened) return { ...opened, hasMore: true };
    if (++index < (wanted ?? 0)) continue;
    try {
      opened = await engine.models.whenReady(() =>
        found.use(({ recorded_runs, ...read }) => {
          const subject = completed(read, around, engine);
          if (isExample && !isImported(subject)) subject.prompt = engine.prompts.asShipped(subject.prompt);
          return {
            subject,
            index,
            inspection: inspect(subject, engine, finder),
            hasMore: index > 0,
            runs: readRecordedRuns(recorded_runs),
            yaml: looksLikeJson(found.text) || 'logged' in subject ? undefined : found.text,
          };
        }),
      );
    } catch (error) {
      firstError ??= error;
      if (wanted !== undefined || index >= MAX_BAD_OPENING_LINES) break;
    }
  }
  if (!opened) throw firstError;
  return opened;
}
