// Turns the system's reports of changes into areas to look at. They are only hints: a look finds what is true.
import { readdir, stat, statfs } from 'node:fs/promises';
import { messageOf } from '../basics/errors.ts';
import { areasAround, coalesce, type Area } from '../disk/areas.ts';
import { isAbsence } from '../disk/drives.ts';
import { isInside, onDisk } from '../disk/paths.ts';
import { isEjectable } from '../disk/windows.ts';
import type { Database } from '../store/database.ts';
import { FolderStore, rootOf } from '../store/folders.ts';
import { directoryOfOwners } from './companion-names.ts';
import { Exclusions } from './exclusions.ts';
import { subscribe, type ChangeReport, type Subscription } from './subscriptions.ts';
import { lstat } from './walker.ts';

/** Without areas, at every added folder. */
type Rescan = (areas?: Area[]) => void;

interface Watch {
  /** Changes when another directory takes the path, as when a drive comes or goes. */
  identity: string | undefined;
  subscription?: Subscription;
  /** The system ended the subscription, or lost reports. */
  isBroken: boolean;
  /** On a drive that is left free to be ejected: its free space at the last check, and at the last look. */
  freeBlocks?: { checked?: number; looked?: number };
  lookedAt: number;
}

/** In milliseconds. Folders are scanned again because reports can be lost, and a network share may send none. */
export const TIMING = { gather: 50, checkFolders: 1000, rescan: 600_000, rescanUnwatchable: 60_000 };

export class Watcher {
  readonly #db: Database;
  readonly #look: Rescan;
  readonly #warn: (message: string) => void;
  /** The added folders, and the trees that appeared in them since they were subscribed to. */
  readonly #watches = new Map<string, Watch>();
  readonly #trees = new Map<string, Subscription | undefined>();
  readonly #warned = new Set<string>();
  #reports: ChangeReport[] = [];
  /** One step at a time changes the subscriptions. */
  #steps: Promise<void> = Promise.resolve();
  #timer?: NodeJS.Timeout;
  #closed = false;

  /** Resolves when changes are being reported, so that a scan begun then misses none. */
  static async start(db: Database, look: Rescan, warn: (message: string) => void): Promise<Watcher> {
    const watcher = new Watcher(db, look, warn);
    await watcher.#followFolders();
    watcher.#keepFollowing();
    return watcher;
  }

  private constructor(db: Database, look: Rescan, warn: (message: string) => void) {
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
      const due = await this.#followFolders().finally(() => this.#keepFollowing());
      if (due.length > 0) this.#look(due.map((path) => ({ path, deep: true })));
    };
    this.#timer = setTimeout(() => this.#step(follow), TIMING.checkFolders);
  }

  /** Makes the subscriptions those of the added folders as they are now, and gives the folders that need a look. */
  async #followFolders(): Promise<string[]> {
    const paths = new FolderStore(this.#db).roots().map(({ path }) => path);
    for (const path of this.#watches.keys()) if (!paths.includes(path)) await this.#unwatch(path);
    const due: string[] = [];
    for (const path of paths) if (await this.#follow(path)) due.push(path);
    return due;
  }

  /** Says whether the folder needs a look. A subscription that works is never due. */
  async #follow(path: string): Promise<boolean> {
    const stats = await stat(onDisk(path), { bigint: true }).catch(() => undefined);
    const identity = stats && `${stats.dev} ${stats.ino}`;
    let watch = this.#watches.get(path);
    if (watch && watch.identity === identity && !watch.isBroken) {
      const isFollowed = Boolean(watch.subscription ?? watch.freeBlocks);
      const isDue = Date.now() >= watch.lookedAt + (isFollowed ? TIMING.rescan : TIMING.rescanUnwatchable);
      if (isFollowed) return this.#looksAgain(path, watch, isDue);
      if (!isDue) return false;
    }

    await this.#unwatch(path);
    this.#watches.set(path, (watch = { identity, isBroken: false, lookedAt: Date.now() }));
    if (!identity) return true;
    // A subscription holds the folder open, and Windows then refuses to eject its drive.
    if (process.platform === 'win32' && isEjectable(path)) watch.freeBlocks = { looked: await freeBlocksOf(path) };
    else watch.subscription = await this.#subscribe(path, 'is scanned every minute');
    return true;
  }

  /** When it is due, or when its drive's free space has changed and come to rest. */
  async #looksAgain(path: string, watch: Watch, isDue: boolean): Promise<boolean> {
    const { freeBlocks } = watch;
    if (freeBlocks) {
      const before = freeBlocks.checked;
      freeBlocks.checked = await freeBlocksOf(path);
      isDue ||= freeBlocks.checked === before && before !== freeBlocks.looked;
      if (isDue) freeBlocks.looked = freeBlocks.checked;
    }
    if (isDue) watch.lookedAt = Date.now();
    return isDue;
  }

  /** If it fails, the user is told once what happens `instead`. */
  async #subscribe(path: string, instead: string): Promise<Subscription | undefined> {
    const onBroken = (): void => {
      for (const [folder, watch] of this.#watches) watch.isBroken ||= isInside(path, folder);
    };
    const onReports = (reports: ChangeReport[]): void => {
      // An added folder that is deleted takes its subscription with it.
      if (this.#watches.has(path) && reports.some((one) => one.type === 'delete' && one.path === path)) onBroken();
      if (this.#reports.length === 0) setTimeout(() => this.#step(() => this.#passOn()), TIMING.gather);
      for (const report of reports) this.#reports.push(report);
    };
    try {
      return await subscribe(path, { onReports, onBroken });
    } catch (error) {
      if (this.#warned.has(path) || (await lstat(path).then(() => false, isAbsence))) return undefined;
      this.#warned.add(path);
      this.#warn(`${path} cannot be watched, and ${instead}. ${messageOf(error)}`);
    }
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
    this.#look(coalesce(reports.flatMap(areasOf)));
  }

  /** With inotify, the library watches a directory that appears, but not those that are already inside it. */
  async #watchNewTrees(reports: ChangeReport[]): Promise<void> {
    const created = reports.filter(({ type }) => type === 'create').map(({ path }) => ({ path, deep: true }));
    for (const { path } of coalesce(created)) {
      // What can't be listed is named by the scan that follows.
      if (!(await hasSubfolders(path).catch(() => false))) continue;
      await this.#unwatchTree(path);
      this.#trees.set(path, await this.#subscribe(path, 'is scanned every 10 minutes'));
    }
  }
}

function areasOf({ path, type }: ChangeReport): Area[] {
  const around = areasAround(path);
  // Windows reports a folder as updated when a file in it changes, which is no reason to list all below it.
  const isNameChange = type !== 'update' || process.platform !== 'win32';
  return [
    ...around.filter(({ deep }) => isNameChange || !deep),
    { path: directoryOfOwners(around[0].path), deep: false },
  ];
}

/** Undefined once the drive has gone, which the next check notices. */
async function freeBlocksOf(path: string): Promise<number | undefined> {
  return (await statfs(onDisk(path)).catch(() => undefined))?.bfree;
}

async function hasSubfolders(path: string): Promise<boolean> {
  if (!(await lstat(path)).isDirectory()) return false;
  return (await readdir(onDisk(path), { withFileTypes: true })).some((item) => item.isDirectory());
}

/** It fails when the directory has gone, which has ended the subscription just as well. */
async function unsubscribe(subscription?: Subscription): Promise<void> {
  await subscription?.unsubscribe().catch(() => {});
}
