// Tells apart the drives that take turns at one path, such as memory cards at `E:\` or `/Volumes/Untitled`.
// Nothing is written to a drive for it: a folder is known by its stamp, or failing that by what it holds.
import { join, relative } from 'node:path';
import { driveOf, isUnique, stampOf } from '../disk/drives.ts';
import { exists, look } from '../disk/lookup.ts';
import { isInside } from '../disk/paths.ts';
import { hashFile, isPlaceholder } from '../disk/reading.ts';
import type { Database } from '../store/database.ts';
import { FolderStore, mountPathOf, type Root, type SampledPhoto } from '../store/folders.ts';
import { Journal } from '../store/journal.ts';

/** How many of a folder's photos are looked for, when its stamp doesn't settle which drive it is on. */
const SAMPLE_SIZE = 32;

export class Drives {
  readonly #folders: FolderStore;
  readonly #journal: Journal;

  constructor(db: Database) {
    this.#folders = new FolderStore(db);
    this.#journal = new Journal(db);
  }

  /** Whether an added folder is at its path now. Of one that has been forgotten, only the path is known. */
  async isPresent({ folder, folderId }: { folder: string; folderId: number | null }): Promise<boolean> {
    const known = this.#knownAt(folder);
    if (!known.some(({ id }) => id === folderId)) return (await driveOf(folder)) !== undefined;
    const stamp = await stampOf(folder);
    return stamp !== undefined && (await this.#recognise(folder, stamp, known))?.id === folderId;
  }

  /** Gives each path to the drive that is there. One that has lost its path stays in the library, offline. */
  async assignPaths(): Promise<void> {
    for (const path of new Set(this.#folders.roots().map(mountPathOf))) {
      const known = this.#knownAt(path);
      const stamp = await stampOf(path);
      const present = stamp && (await this.#recognise(path, stamp, known));
      // An empty folder that is nobody's is a mount point.
      if (stamp && (present || (await driveOf(path)))) this.#folders.assign(path, stamp, present || undefined);
    }
    for (const root of this.#folders.roots()) if (root.mountPath && this.#isBlank(root)) this.#folders.remove(root);
  }

  #knownAt(path: string): Root[] {
    return this.#folders.roots().filter((root) => mountPathOf(root) === path);
  }

  async #recognise(path: string, stamp: string, known: Root[]): Promise<Root | undefined> {
    const alike = known.find((root) => root.stamp === stamp);
    if (alike && isUnique(stamp)) return alike;
    for (const root of known) if (await this.#hasFilesOf(path, root, root.stamp === stamp)) return root;
    return known.find((root) => !root.mountPath && this.#isBlank(root));
  }

  /** With the same stamp one photo is enough. Otherwise it takes most, since two cards may share a few. */
  async #hasFilesOf(path: string, root: Root, hasSameStamp: boolean): Promise<boolean> {
    const sample = this.#folders.samplePhotos(root, SAMPLE_SIZE);
    let needed = hasSameStamp ? 1 : Math.floor(sample.length / 2) + 1;
    for (const photo of sample) {
      const isThere = await isAt(join(path, relative(root.path, photo.path)), photo).catch(() => false);
      if (isThere && --needed === 0) return true;
    }
    for (const bin of this.#journal.binsOf(root.id)) if (isInside(bin, path) && (await exists(bin))) return true;
    // Everything in it went to a quarantine, so there is nothing else to know it by.
    return hasSameStamp && sample.length === 0 && !(await driveOf(path));
  }

  /** Nothing would be lost by taking another drive for it. */
  #isBlank(root: Root): boolean {
    return this.#folders.samplePhotos(root, 1).length === 0 && this.#journal.binsOf(root.id).length === 0;
  }
}

/** A folder that was restored from a backup has its photos under new dates. */
async function isAt(path: string, { size, modifiedAt, hash }: SampledPhoto): Promise<boolean> {
  const stats = await look(path);
  if (!stats?.isFile() || stats.size !== size) return false;
  return Math.abs(stats.mtimeMs - modifiedAt) < 1 || (!isPlaceholder(stats) && (await hashFile(path)) === hash);
}
