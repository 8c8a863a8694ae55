// Turns the system's reports of changes into areas to look at. They are only hints: a look finds what is true.
import { readdir, stat } from 'node:fs/promises';
import parcel from '@parcel/watcher';
import { messageOf } from '../basics/errors.ts';
import { areasAround, coalesce, type Area } from '../disk/areas.ts';
import { isInside, onDisk } from '../disk/paths.ts';
import type { Database } from '../store/database.ts';
import { FolderStore, rootOf } from '../store/folders.ts';
import { directoryOfOwners } from './companion-names.ts';
import { Exclusions } from './exclusions.ts';
import { lstat } from './walker.ts';

/** Without areas, at every added folder. */
type Look = (areas?: Area[]) => void;

interface Watch {
  /** Changes when another directory takes the path, as when a drive comes or goes. */
  identity: string | undefined;
  subscription?: parcel.AsyncSubscription;
  /** When to subscribe and look again, because reports can be lost and a network share sends none. */
  renewAt: number;
}

/** In milliseconds. */
export const TIMING = { gather: 50, checkFolders: 1000, rescan: 600_000, rescanUnwatchable: 60_000 };

export class Watcher {
  readonly #db: Database;
  readonly #look: Look;
  readonly #warn: (message: string) => void;
  /** The added folders, and the trees that appeared in them since they were subscribed to. */
  readonly #watches = new Map<string, Watch>();
  readonly #trees = new Map<string, parcel.AsyncSubscription | undefined>();
  readonly #warned = new Set<string>();
  #reports: parcel.Event[] = [];
  /** One step at a time changes the subscriptions. */
  #steps: Promise<void> = Promise.resolve();
  #timer?: NodeJS.Timeout;
  #closed = false;

  /** Resolves when changes are being reported, so that a scan begun then misses none. */
  static async start(db: Database, look: Look, warn: (message: string) => void): Promise<Watcher> {
    const watcher = new Watcher(db, look, warn);
    await watcher.#followFolders();
    watcher.#keepFollowing();
    return watcher;
  }

  private constructor(db: Database, look: Look, warn: (message: string) => void) {
    this.#db = db;
    this.#look = look;
    this.#warn = warn;
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#steps;
    for (const path of this.#watches.keys()) await this.#unwatch(path);
  }

  #step(step: () => Promise<void>): void {
    this.#steps = this.#steps
      .then(() => (this.#closed ? undefined : step()))
      .catch((error) => this.#warn(messageOf(error)));
  }

  #keepFollowing(): void {
    if (this.#closed) return;
    const follow = async (): Promise<void> => {
      const renewed = await this.#followFolders().finally(() => this.#keepFollowing());
      if (renewed.length > 0) this.#look(renewed.map((path) => ({ path, deep: true })));
    };
    this.#timer = setTimeout(() => this.#step(follow), TIMING.checkFolders);
  }

  /** Makes the subscriptions those of the added folders as they are now, and gives the folders that need a look. */
  async #followFolders(): Promise<string[]> {
    const paths = new FolderStore(this.#db).roots().map(({ path }) => path);
    for (const path of this.#watches.keys()) if (!paths.includes(path)) await this.#unwatch(path);
    const renewed: string[] = [];
    for (const path of paths) {
      const stats = await stat(onDisk(path), { bigint: true }).catch(() => undefined);
      const identity = stats && `${stats.dev} ${stats.ino}`;
      const watch = this.#watches.get(path);
      if (watch && watch.identity === identity && Date.now() < watch.renewAt) continue;
      await this.#unwatch(path);
      const subscription = identity
        ? await this.#subscribe(path).catch((error) => this.#giveUp(path, error))
        : undefined;
      const renewAt = Date.now() + (subscription ? TIMING.rescan : TIMING.rescanUnwatchable);
      this.#watches.set(path, { identity, subscription, renewAt });
      renewed.push(path);
    }
    return renewed;
  }

  #giveUp(path: string, error: unknown): undefined {
    if (!this.#warned.has(path))
      this.#warn(`${path} cannot be watched, and is scanned every minute. ${messageOf(error)}`);
    this.#warned.add(path);
  }

  #subscribe(path: string): Promise<parcel.AsyncSubscription> {
    return parcel.subscribe(path, (error, reports) => {
      // A folder that is deleted takes its subscription with it, and an error means that reports were lost.
      const watch = this.#watches.get(path);
      if (watch && (error || reports.some((report) => report.type === 'delete' && report.path === path)))
        watch.renewAt = 0;
      if (error) return;
      if (this.#reports.length === 0) setTimeout(() => this.#step(() => this.#passOn()), TIMING.gather);
      this.#reports = this.#reports.concat(reports);
    });
  }

  async #unwatch(folder: string): Promise<void> {
    for (const tree of this.#trees.keys()) if (isInside(tree, folder)) await this.#unwatchTree(tree);
    await unsubscribe(this.#watches.get(folder)?.subscription);
    this.#watches.delete(folder);
  }

  async #unwatchTree(path: string): Promise<void> {
    await unsubscribe(this.#trees.get(path));
    this.#trees.delete(path);
  }

  async #passOn(): Promise<void> {
    const roots = new FolderStore(this.#db).roots();
    const exclusions = Exclusions.of(this.#db);
    const reports = this.#reports.splice(0).filter(({ path }) => {
      const root = rootOf(path, roots);
      return root && !exclusions.has(path, root.path);
    });
    if (reports.length === 0) return;
    if (process.platform === 'linux') await this.#watchNewTrees(reports);
    const paths = reports.map(({ path }) => path);
    const owners = paths
      .filter((path) => !path.includes('\ufffd'))
      .map((path) => ({ path: directoryOfOwners(path), deep: false }));
    this.#look(coalesce([...paths.flatMap(areasAround), ...owners]));
  }

  /** With inotify, the library watches a directory that appears, but not those that are already inside it. */
  async #watchNewTrees(reports: parcel.Event[]): Promise<void> {
    const created = reports.filter(({ type }) => type === 'create').map(({ path }) => ({ path, deep: true }));
    for (const { path } of coalesce(created)) {
      if (!(await hasSubfolders(path).catch(() => false))) continue;
      await this.#unwatchTree(path);
      this.#trees.set(path, await this.#subscribe(path).catch(() => undefined));
    }
  }
}

async function hasSubfolders(path: string): Promise<boolean> {
  if (!(await lstat(path)).isDirectory()) return false;
  return (await readdir(onDisk(path), { withFileTypes: true })).some((item) => item.isDirectory());
}

/** It fails when the directory has gone, which has ended the subscription just as well. */
async function unsubscribe(subscription?: parcel.AsyncSubscription): Promise<void> {
  await subscription?.unsubscribe().catch(() => {});
}
