// A worker that is replaced when it crashes or hangs. The page holds the case, so nothing is lost but the calls in flight.
import type { Endpoint } from 'comlink';
import type { Problem } from '../case/input-error';

interface Message {
  id: string;
  path?: string[];
}

interface Pending {
  message: Message;
  /** One that passes a callback may have had an effect, and one that was in flight at two crashes may be their cause. */
  mayRepeat: boolean;
}

/** Far longer than the largest case takes to plan. */
const SILENCE_MS = 45_000;
const PING_MS = 5000;
const PING = { id: 'ping', type: 'GET', path: ['isAlive'] };
const RESTARTED: Problem = { code: 'worker_restarted', params: {}, place: {} };

export class RestartingWorker extends EventTarget implements Endpoint {
  private worker?: Worker;
  private readonly pending = new Map<string, Pending>();
  /** The one call whose effect a new worker needs. */
  private setUp?: Message;
  private unansweredPings = 0;

  constructor(
    private readonly make: () => Worker,
    private readonly setUpMethod: string,
  ) {
    super();
    this.running();
    // Counted and not timed, so that a computer that has slept does not take its worker for dead.
    setInterval(() => {
      if (++this.unansweredPings * PING_MS > SILENCE_MS) this.restart();
      else this.worker?.postMessage(PING);
    }, PING_MS);
  }

  private running(): Worker {
    if (this.worker) return this.worker;
    const worker = (this.worker = this.make());
    worker.onerror = (event) => (event.preventDefault(), this.restart());
    worker.onmessage = ({ data }) => {
      this.unansweredPings = 0;
      this.answer(data);
    };
    if (this.setUp) worker.postMessage(this.setUp);
    return worker;
  }

  private answer(data: Message): void {
    if (this.pending.delete(data.id)) this.dispatchEvent(new MessageEvent('message', { data }));
  }

  postMessage(message: Message, transfer: Transferable[] = []): void {
    const worker = this.running();
    if (message.path?.[0] === this.setUpMethod) this.setUp = message;
    this.pending.set(message.id, { message, mayRepeat: transfer.length === 0 });
    worker.postMessage(message, transfer);
  }

  /** The next worker starts only when there is work for it, so that one that cannot start is not tried without end. */
  private restart(): void {
    if (!this.worker) return;
    this.worker.terminate();
    this.worker = undefined;
    this.unansweredPings = 0;
    for (const call of [...this.pending.values()]) {
      if (call.mayRepeat) this.running().postMessage(call.message);
      else this.answer({ id: call.message.id, type: 'RAW', value: { problem: RESTARTED } } as Message);
      call.mayRepeat = false;
    }
    this.dispatchEvent(new Event('restart'));
  }
}
