// Tells apart the drives that take turns at one path, such as memory cards at `E:\` or `/Volumes/Untitled`.
// Nothing is written to a drive for it: a folder is known by its stamp, or failing that by what it holds.
import { dirname, join, relative } from 'node:path';
import { areDifferent, driveOf, isUnique, stampOf } from '../disk/drives.ts';
import { exists, look } from '../disk/lookup.ts';
import { isInside } from '../disk/paths.ts';
import { hashFile, isPlaceholder } from '../disk/reading.ts';
import type { Database } from '../store/database.ts';
import { FolderStore, mountPathOf, type Root, type SampledPhoto } from '../store/folders.ts';
import { Journal } from '../store/journal.ts';
import { ProtectionStore } from '../store/protection.ts';

/** How many of a folder's photos are looked for, when its stamp doesn't settle which drive it is on. */
const SAMPLE_SIZE = 32;

export class Drives {
  readonly #folders: FolderStore;
  readonly #journal: Journal;
  readonly #protection: ProtectionStore;

  constructor(db: Database) {
    this.#folders = new FolderStore(db);
    this.#journal = new Journal(db);
    this.#protection = new ProtectionStore(db);
  }

  /** Whether an added folder is at its path now. Of one that has been forgotten, only the path is known. */
  async isPresent({ folder, folderId }: { folder: string; folderId: number | null }): Promise<boolean> {
    const known = this.#knownAt(folder);
    const root = known.find(({ id }) => id === folderId);
    if (!root) return (await driveOf(folder)) !== undefined;
    const stamp = await stampOf(folder);
    // Only a scan may take a copy of a folder for that folder.
    if (!stamp || areDifferent(root.stamp, stamp)) return false;
    return (await this.#recognise(folder, stamp, known))?.id === folderId;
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

  /** Whether a directory is or lies in a protected folder, which may have been renamed since the last scan. */
  async isInProtected(directory: string): Promise<boolean> {
    const stamps = this.#protection.all().flatMap(({ stamp }) => (stamp && isUnique(stamp) ? stamp : []));
    for (let at = directory; stamps.length > 0 && at !== dirname(at); at = dirname(at)) {
      if (stamps.includes((await stampOf(at)) ?? '')) return true;
    }
    return false;
  }

  #knownAt(path: string): Root[] {
    return this.#folders.roots().filter((root) => mountPathOf(root) === path);
  }

  async #recognise(path: string, stamp: string, known: Root[]): Promise<Root | undefined> {
    const alike = known.find((root) => root.stamp === stamp);
    if (alike && isUnique(stamp)) return alike;
    for (const root of known) if (await this.#hasFilesOf(path, root, stamp)) return root;
    return known.find((root) => !root.mountPath && this.#isBlank(root));
  }

  /** With the same stamp one photo is enough. Otherwise it takes most, since two cards may share a few. */
  async #hasFilesOf(path: string, root: Root, stamp: string): Promise<boolean> {
    const bins = this.#journal.binsOf(root.id);
    for (const bin of bins) if (isInside(bin, path) && (await exists(bin))) return true;
    // A backup that takes turns with it has the same photos, and must not get the files that it is owed.
    if (bins.length > 0 && areDifferent(root.stamp, stamp)) return false;

    const hasSameStamp = root.stamp === stamp;
    const sample = this.#folders.samplePhotos(root, SAMPLE_SIZE);
    let needed = hasSameStamp ? 1 : Math.floor(sample.length / 2) + 1;
    for (const photo of sample) {
      const isThere = await isAt(join(path, relative(root.path, photo.path)), photo).catch(() => false);
      if (isThere && --needed === 0) return true;
    }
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
  return Math.abs(stats.mtimeMs - modifiedAt) < 1 || (!isPlaceholder(path, stats) && (await hashFile(path)) === hash);
}
