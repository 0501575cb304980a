// Recorded replies, streamed again as the server once streamed them.
import { InputError } from '../case/input-error';
import { requestDigestOf } from '../case/logged';
import { eventStream } from './event-stream';
import type { RunOptions } from './run';

/** One event: when it came, and its `delta`, or its finish reason. Text alone is the delta's content. */
export type Beat = [atMs: number, delta: string | Record<string, unknown>, finishReason?: string];

export interface Recording {
  /** The model that answered, and the day. */
  model: string;
  date: string;
  beats: Beat[];
}

/** By `requestDigestOf` the request. */
export type Recordings = Record<string, Recording>;

/** A CPU reads a prompt slowly, and watching that teaches nothing. */
const LONGEST_WAIT_MS = 1500;

export const recordingFor = (recordings: Recordings, request: string | undefined): Recording | undefined =>
  request === undefined ? undefined : recordings[requestDigestOf(request)];

/** Its clock is the recording's, so that a run's figures are the recorded ones at any pace. */
export function replaying(recordings: Recordings, isHurried: () => boolean): Pick<RunOptions, 'send' | 'nowMs'> {
  let clockMs = 0;
  async function* events({ model, date, beats }: Recording, signal: AbortSignal): AsyncGenerator<object> {
    const startMs = clockMs;
    for (const [atMs, delta, finish_reason] of beats) {
      const waitMs = isHurried() ? 0 : Math.min(LONGEST_WAIT_MS, startMs + atMs - clockMs);
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      signal.throwIfAborted();
      clockMs = startMs + atMs;
      const choice = { delta: typeof delta === 'string' ? { content: delta } : delta, finish_reason };
      yield { system_fingerprint: `${model}, ${date}`, choices: [choice] };
    }
  }
  return {
    nowMs: () => clockMs,
    async send(_path, body, signal) {
      const recording = recordingFor(recordings, body);
      if (!recording) throw new InputError('no_recording');
      return eventStream(events(recording, signal));
    },
  };
}
