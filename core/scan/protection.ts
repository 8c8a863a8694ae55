// Protection belongs to a folder, and not to its name. A folder that left its path is looked for by its stamp, and
// then by its files. While it can't be found, any file that turns up may have been in it.
import { dirname, join, sep } from 'node:path';
import { isUnique, stampOf } from '../disk/drives.ts';
import { canonical, isInside } from '../disk/paths.ts';
import type { ListedFile } from '../folders/walker.ts';
import type { Database } from '../store/database.ts';
import { FileStore } from '../store/files.ts';
import { FolderStore, rootOf } from '../store/folders.ts';
import { ProtectionStore } from '../store/protection.ts';

export class ProtectionFollower {
  readonly #store: ProtectionStore;
  readonly #folders: FolderStore;
  readonly #files: FileStore;
  /** Not at their paths, or on a drive that is offline. */
  readonly #away: string[] = [];
  /** Those of them that are on no offline drive, and have not been found elsewhere. */
  readonly #missing: string[] = [];

  constructor(db: Database) {
    this.#store = new ProtectionStore(db);
    this.#folders = new FolderStore(db);
    this.#files = new FileStore(db);
  }

  /** Before any of the new and changed files is recorded, so that none is marked even for a moment. */
  async lookAmong(entries: ListedFile[], isDrivePresent: (folderId: number) => boolean): Promise<void> {
    const roots = this.#folders.roots();
    let stamps: Map<string | undefined, string> | undefined;
    for (const { path, stamp, followed } of this.#store.all()) {
      // Where case doesn't count, a folder's old spelling still leads to it.
      const now = canonical(path) === path ? await stampOf(path) : undefined;
      const isSought = stamp && stamp !== now && isUnique(stamp);
      const successor = isSought && (stamps ??= await directoriesByStamp(entries)).get(stamp);
      if (successor) {
        this.#store.setSeen(successor, stamp);
        this.#store.setSeen(path, null);
        this.#store.setFollowed(path);
      }
      const root = rootOf(path, roots);
      const isOffline = root && !isDrivePresent(root.id);
      const isThere = now && !isOffline;
      // Another folder may have taken the name. The first is still looked for, since a scan may see only a part.
      if (isThere) this.#store.setSeen(path, isSought && !successor ? stamp : now);
      if (isThere || successor) this.#store.liftDoubts(path);
      else this.#away.push(path);
      if (root && !isOffline && !now && !successor && !followed) this.#missing.push(path);
    }
  }

  /** For a file that has been recorded under a path that it didn't have. `from` is the one that it had. */
  arrived(path: string, from?: string): void {
    for (const folder of this.#away) {
      if (this.#missing.includes(folder) || this.#hasNamesake(folder, path)) this.#store.doubt(path, folder);
      if (!from || !isInside(from, folder)) continue;
      const inFolder = from.slice(folder.length);
      const successor = path.endsWith(inFolder) && path.slice(0, -inFolder.length);
      if (!successor) continue;
      if (!this.#folders.isProtected(successor)) this.#store.setSeen(successor, null);
      this.#store.setFollowed(folder);
    }
  }

  /** What seems to be an offline drive may be a folder that was moved. Its files would have kept their names. */
  #hasNamesake(folder: string, path: string): boolean {
    const names = path.split(sep);
    return names.some((_, from) => from > 0 && this.#files.byPath(join(folder, ...names.slice(from))));
  }
}

async function directoriesByStamp(entries: ListedFile[]): Promise<Map<string | undefined, string>> {
  const directories = new Set<string>();
  for (const { path } of entries)
    for (let at = dirname(path); !directories.has(at); at = dirname(at)) directories.add(at);
  const stamps = new Map<string | undefined, string>();
  for (const directory of directories) stamps.set(await stampOf(directory), directory);
  return stamps;
}
