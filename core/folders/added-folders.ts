import { statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { UserError } from '../basics/errors.ts';
import { inChunks, pacer } from '../basics/pace.ts';
import { isAbsence, stampOf } from '../disk/drives.ts';
import { canonical, isInside, onDisk } from '../disk/paths.ts';
import { causeOf } from '../disk/reading.ts';
import type { Folder, Folders } from '../model/folders.ts';
import { ContentStore } from '../store/contents.ts';
import type { Database } from '../store/database.ts';
import { ExcludedPhotos } from '../store/excluded-photos.ts';
import { FileStore } from '../store/files.ts';
import { FolderStore, rootOf, type Root } from '../store/folders.ts';
import { tryLock } from '../store/locks.ts';
import { Drives } from './drives.ts';
import { isManaged } from './not-photos.ts';
import { prune } from './prune.ts';

export interface FolderHooks {
  /** What is to be scanned has changed. */
  onScopeChanged(): void;
  /** Resolves when the groups are up to date. With `all`, every one is worked out again. */
  regroup(all: boolean): Promise<void>;
}

const PAGE = 500;

export class AddedFolders implements Folders {
  readonly #db: Database;
  readonly #store: FolderStore;
  readonly #files: FileStore;
  readonly #hooks: FolderHooks;

  constructor(db: Database, hooks: FolderHooks) {
    this.#db = db;
    this.#store = new FolderStore(db);
    this.#files = new FileStore(db);
    this.#hooks = hooks;
  }

  list(): Folder[] {
    return this.#store.list();
  }

  protectedPaths(): string[] {
    return this.#store.protectedPaths();
  }

  overlaps(path: string): boolean {
    const folder = canonical(path);
    return this.#store.roots().some((root) => isInside(folder, root.path) || isInside(root.path, folder));
  }

  add(paths: string[]): void {
    const known = this.#store.roots().map(({ path }) => path);
    const added = paths
      .filter((path) => !spellings(path).some((spelling) => known.includes(spelling)))
      .map(existingFolder);
    for (const path of added) {
      const managed = path.split(sep).find(isManaged);
      if (managed) throw new UserError(`${path} cannot be added: taking files out of "${managed}" would damage it.`);
    }
    for (const path of added) this.#store.add(path);
    if (added.length > 0) this.#hooks.onScopeChanged();
  }

  async remove(path: string): Promise<void> {
    const roots = this.#store.roots();
    const root = roots.find((known) => spellings(path).includes(known.path));
    if (!root) throw new UserError(`${resolve(path)} is not an added folder. To leave out a part of one, exclude it.`);
    if (!roots.some((outer) => outer !== root && isInside(root.path, outer.path))) {
      const ids = [...this.#files.idsIn(root.id, { path: root.path, deep: true })];
      await inChunks(ids, pacer(), (chunk) => this.#files.forget(chunk));
    }
    this.#store.remove(root);
    await this.#afterForgetting();
  }

  async protect(path: string, isProtected: boolean): Promise<void> {
    const before = this.protectedPaths();
    const known = before.find((folder) => spellings(path).includes(folder));
    if (isProtected) {
      if (known) return;
      const isOffline = rootOf(canonical(path), this.#store.roots())?.offline;
      const folder = isOffline ? canonical(path) : existingFolder(path);
      this.#store.protect(folder, await stampOf(folder));
    } else {
      const outer = before.find((folder) => folder !== known && isInside(canonical(path), folder));
      if (outer) throw new UserError(`${resolve(path)} is protected as a part of ${outer}.`);
      if (!known) throw new UserError(`${resolve(path)} is not protected.`);
      this.#store.unprotect(known);
    }
    await this.#hooks.regroup(true);
  }

  /** At once and not at the next scan, so that no clean-up before then takes an excluded file. */
  async forgetExcluded(): Promise<void> {
    const exclusions = (await import('./exclusions.ts')).Exclusions.of(this.#db);
    const roots = this.#store.roots();
    const pace = pacer();
    const isExcluded = (path: string): boolean => exclusions.has(path, rootOf(path, roots)?.path ?? path);
    const drives = new Drives(this.#db);
    const excluded = new ExcludedPhotos(this.#db);
    const away = new Map<number, Root>();
    for (const root of roots) {
      excluded.release(root, isExcluded);
      if (!(await drives.isPresent({ folder: root.path, folderId: root.id }))) away.set(root.id, root);
    }
    for (
      let page = this.#files.after(0, PAGE);
      page.length > 0;
      page = this.#files.after(page[page.length - 1].id, PAGE)
    ) {
      const going = page.filter(({ path }) => isExcluded(path));
      excluded.keep(going, away);
      this.#files.forget(going.map(({ id }) => id));
      await pace();
    }
    await this.#afterForgetting();
  }

  async #afterForgetting(): Promise<void> {
    // Whoever has the lock is scanning, and a later scan prunes.
    const release = tryLock(this.#db, 'scan');
    if (release) await prune(new ContentStore(this.#db), pacer()).finally(release);
    this.#hooks.onScopeChanged();
    await this.#hooks.regroup(false);
  }
}

/** A stored path may have become a link since, or be the stand-in of a drive that is away. */
function spellings(path: string): string[] {
  return [path, resolve(path), canonical(path)];
}

export function existingFolder(given: string): string {
  if (given === '') throw new UserError("A folder's name cannot be empty.");
  const path = canonical(given);
  let stats;
  try {
    stats = statSync(onDisk(path));
  } catch (error) {
    const problem = isAbsence(error) ? 'does not exist' : `cannot be opened. ${causeOf(error)}`;
    throw new UserError(`The folder ${resolve(given)} ${problem}.`);
  }
  if (!stats.isDirectory()) throw new UserError(`${resolve(given)} is not a folder.`);
  return path;
}
