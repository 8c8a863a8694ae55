import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UserError } from '../basics/errors.ts';
import { areasAround, type Area } from '../disk/areas.ts';
import { canonical } from '../disk/paths.ts';
import type { Watcher } from '../folders/watcher.ts';
import type { Progress, Scanner, ScanSummary } from '../model/folders.ts';
import { explained, isCorruption } from '../store/failures.ts';
import { FolderStore, rootOf } from '../store/folders.ts';
import { tryLock } from '../store/locks.ts';
import { PhotoStore } from '../store/photos.ts';
import { VideoStore } from '../store/videos.ts';
import type { Events } from './events.ts';
import type { Engine, Update } from './pipeline.ts';

interface Request extends PromiseWithResolvers<ScanSummary> {
  /** Absent for every added folder. */
  areas?: Area[];
  /** Made by the watcher, and so not worth reporting unless it changes something. */
  isRoutine: boolean;
}

/** The two ends of a move can be reported this far apart. */
const MOVE_MILLISECONDS = 600;
const SECOND_LOOK_MILLISECONDS = 2000;
const IDLE = { phase: 'idle', done: 0, total: 0 } as const;
const NO_TALLY = { described: 0, toRead: 0, changed: false, postponed: false };

/** Runs one update at a time, for all the requests that are waiting. Pausing stops it, and resuming starts anew. */
export class LibraryScanner implements Scanner {
  readonly #engine: Engine;
  readonly #events: Events;
  readonly #folders: FolderStore;
  readonly #requests: Request[] = [];
  #running?: Promise<void>;
  #stop = new AbortController();
  #progress: Progress = { ...IDLE, paused: false };
  #watcher?: Promise<Watcher>;
  #closed = false;
  /** Counted across restarts, until the requests are answered. */
  #tally = { ...NO_TALLY };

  constructor(engine: Engine, events: Events) {
    this.#engine = engine;
    this.#events = events;
    this.#folders = new FolderStore(engine.db);
  }

  /** Whether a new scan would have to wait: for one here or in another process, or to be resumed. */
  isBusy(): boolean {
    const release = tryLock(this.#engine.db, 'scan');
    release?.();
    return !release || this.#running !== undefined || this.#progress.paused;
  }

  async scan(folder?: string): Promise<ScanSummary> {
    if (folder === undefined) return this.#request(undefined, false);
    const path = canonical(folder);
    if (!rootOf(path, this.#folders.roots())) throw new UserError(`${path} is not in an added folder.`);
    return this.#request([{ path, deep: true }], false);
  }

  /** Brings only these places up to date. */
  scanAreas(areas: Area[]): Promise<ScanSummary> {
    return this.#request(areas, false);
  }

  async watch(): Promise<void> {
    const look = (areas?: Area[]): void => this.#requestRoutine(areas);
    const warn = (message: string): void => this.#events.emit({ type: 'error', message });
    this.#watcher ??= import('../folders/watcher.ts').then(({ Watcher }) => Watcher.start(this.#engine.db, look, warn));
    await this.#watcher;
    await this.scan().catch((error: unknown) => {
      if (!this.#closed) throw error;
    });
  }

  pause(): void {
    if (!this.#progress.paused) this.#stop.abort();
    this.#report({ paused: true });
  }

  resume(): void {
    if (this.#progress.paused) this.#stop.abort();
    this.#report({ paused: false });
    this.#start();
  }

  progress(): Progress {
    return this.#progress;
  }

  /** After a change of the folders or exclusions: a scan under way begins again, and a watched library catches up. */
  restart(): void {
    this.#stop.abort();
    if (this.#watcher) this.#requestRoutine();
  }

  /** Resolves when the update under way has let go of the library. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#stop.abort();
    await this.#running;
    for (const { reject } of this.#requests.splice(0)) reject(closed());
    await (await this.#watcher?.catch(() => undefined))?.close();
  }

  #request(areas: Area[] | undefined, isRoutine: boolean): Promise<ScanSummary> {
    if (this.#closed) return Promise.reject(closed());
    const request = { ...Promise.withResolvers<ScanSummary>(), areas, isRoutine };
    this.#requests.push(request);
    this.#start();
    return request.promise;
  }

  #requestRoutine(areas?: Area[]): void {
    this.#request(areas, true).catch(() => {}); // reported once, for all the requests that failed together
  }

  #start(): void {
    if (this.#running || this.#progress.paused || this.#closed || this.#requests.length === 0) return;
    this.#running = this.#serve(this.#requests.splice(0)).finally(() => {
      this.#running = undefined;
      this.#start();
    });
  }

  async #serve(requests: Request[]): Promise<void> {
    const { signal } = (this.#stop = new AbortController());
    try {
      const update = await this.#newUpdate(signal);
      const everything = this.#folders.roots().map(({ path }) => ({ path, deep: true }));
      const unsettled = await update.run(requests.flatMap(({ areas }) => areas ?? everything));
      const { photos, skipped, offline } = new PhotoStore(this.#engine.db).counts();
      const videos = new VideoStore(this.#engine.db).count();
      const summary = { photos: photos - videos, videos, described: this.#tally.described, skipped, offline };
      this.#report(IDLE);
      for (const { resolve } of requests) resolve(summary);
      if (this.#watcher && (this.#tally.changed || requests.some(({ isRoutine }) => !isRoutine))) {
        this.#events.emit({ type: 'scanned', summary });
      }
      if (this.#watcher && unsettled.length > 0) {
        setTimeout(() => this.#requestRoutine(unsettled.flatMap(areasAround)), SECOND_LOOK_MILLISECONDS).unref();
      }
    } catch (error) {
      if (signal.aborted) {
        this.#requests.unshift(...requests);
        if (this.#progress.paused && !this.#closed) await this.#groupWhilePaused();
        return;
      }
      const failure = explained(error);
      this.#report(IDLE);
      for (const { reject } of requests) reject(failure);
      if (isCorruption(error)) this.#events.emit({ type: 'damaged' });
      else if (requests.some(({ isRoutine }) => isRoutine))
        this.#events.emit({ type: 'error', message: messageOf(failure) });
    }
    this.#tally = { ...NO_TALLY };
  }

  /** So that the user can review what has been read. If it fails, the scan will when it is resumed, and say why. */
  async #groupWhilePaused(): Promise<void> {
    const update = await this.#newUpdate((this.#stop = new AbortController()).signal);
    await update.groupSoFar().catch(() => undefined);
  }

  async #newUpdate(signal: AbortSignal): Promise<Update> {
    const { Update } = await import('./pipeline.ts');
    const tally = this.#tally;
    return new Update(this.#engine, {
      signal,
      waitForCopies: this.#watcher !== undefined,
      showEarlyGroups: this.#events.hasListener,
      onProgress: (phase, done, total) => {
        // A restarted scan has fewer files left, and goes on counting toward the total that it showed.
        if (phase === 'reading') tally.toRead = Math.max(tally.toRead, total);
        const before = phase === 'reading' ? tally.toRead - total : 0;
        this.#report({ phase, done: before + done, total: before + total });
      },
      onChanged: () => {
        tally.changed = true;
        this.#events.changed();
      },
      onDescribed: (count) => (tally.described += count),
      beforeForgetting: () => this.#awaitOtherEnd(signal),
    });
  }

  /** A photo that seems deleted may have moved to where the watcher has yet to report it: then look at both places. */
  async #awaitOtherEnd(signal: AbortSignal): Promise<void> {
    if (!this.#watcher || this.#tally.postponed) return;
    await sleep(MOVE_MILLISECONDS, undefined, { signal });
    if (this.#requests.length === 0) return;
    this.#tally.postponed = true;
    this.#stop.abort();
    signal.throwIfAborted();
  }

  #report(change: Partial<Progress>): void {
    this.#progress = { ...this.#progress, ...change };
    this.#events.progress(this.#progress);
  }
}

function closed(): UserError {
  return new UserError('The library was closed before the scan had finished.');
}
