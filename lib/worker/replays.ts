import { InputError } from '../case/input-error';
import { recordingFor, replaying, type Recording, type Recordings } from '../inference/replay';
import type { RunOptions } from '../inference/run';

export type RecordingLabel = Pick<Recording, 'model' | 'date'>;

/** The recordings that ship with the app, fetched when first wanted. */
export class Replays {
  private recordings?: Promise<Recordings>;
  private hurried = 0;

  constructor(private readonly origin: string) {}

  private all(): Promise<Recordings> {
    return (this.recordings ??= fetch(`${this.origin}/replays.json`)
      .then((response) => response.json())
      .catch(() => {
        this.recordings = undefined;
        throw new InputError('app_unreachable');
      }));
  }

  async labelFor(request: string): Promise<RecordingLabel | null> {
    const recording = recordingFor(await this.all(), request);
    return recording ? { model: recording.model, date: recording.date } : null;
  }

  /** What a helper step's answer is credited to. */
  async models(): Promise<{ id: string }[]> {
    return Object.values(await this.all())
      .slice(0, 1)
      .map(({ model, date }) => ({ id: `${model} (${date})` }));
  }

  /** Plays the rest of those that are playing at once. */
  hurry(): void {
    this.hurried++;
  }

  async player(isInstant = false): Promise<Pick<RunOptions, 'send' | 'nowMs'>> {
    const { hurried } = this;
    return replaying(await this.all().catch(() => ({})), () => isInstant || this.hurried !== hurried);
  }
}
