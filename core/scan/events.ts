import type { LibraryEvent, LibraryOptions, Progress } from '../model/index.ts';
import { dataVersion, type Database } from '../store/database.ts';

/** The least time between two events of a kind. Each `changed` has the window ask its questions again. */
const INTERVALS = { progress: 100, changed: 500 };
const POLL_MILLISECONDS = 500;

type Frequent = Extract<LibraryEvent, { type: keyof typeof INTERVALS }>;

/** Tells the library's listener what happens, no more often than a window can show it. */
export class Events {
  #listener: LibraryOptions['onEvent'];
  /** A kind that was sent lately, with the newest event of it that has been held back since. */
  readonly #held = new Map<Frequent['type'], Frequent | undefined>();
  readonly #poll?: NodeJS.Timeout;

  constructor(db: Database, listener: LibraryOptions['onEvent']) {
    this.#listener = listener;
    if (!listener) return;
    let seen = dataVersion(db);
    const noticeOtherProcesses = (): void => {
      const version = dataVersion(db);
      if (version !== seen) this.changed();
      seen = version;
    };
    this.#poll = setInterval(noticeOtherProcesses, POLL_MILLISECONDS).unref();
  }

  get hasListener(): boolean {
    return this.#listener !== undefined;
  }

  emit(event: LibraryEvent): void {
    this.#listener?.(event);
  }

  changed(): void {
    this.#throttle({ type: 'changed' });
  }

  progress(progress: Progress): void {
    this.#throttle({ type: 'progress', progress });
  }

  close(): void {
    clearInterval(this.#poll);
    this.#listener = undefined;
  }

  #throttle(event: Frequent): void {
    if (!this.#listener) return;
    if (this.#held.has(event.type)) return void this.#held.set(event.type, event);
    this.#held.set(event.type, undefined);
    setTimeout(() => {
      const held = this.#held.get(event.type);
      this.#held.delete(event.type);
      if (held) this.#throttle(held);
    }, INTERVALS[event.type]).unref();
    this.emit(event);
  }
}
