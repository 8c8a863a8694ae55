// The first stage: compares the folders with the library, without reading any file.
import { dirname } from 'node:path';
import { inChunks, type Pace } from '../basics/pace.ts';
import { coalesce, type Area } from '../disk/areas.ts';
import { areDifferent, deviceNear, deviceOf, driveOf, stampOf } from '../disk/drives.ts';
import { isInside } from '../disk/paths.ts';
import type { Catalogues } from '../folders/catalogues.ts';
import { Exclusions } from '../folders/exclusions.ts';
import { Walker, type ListedFile } from '../folders/walker.ts';
import type { Database } from '../store/database.ts';
import { ExcludedPhotos } from '../store/excluded-photos.ts';
import { FileStore, type FileRecord } from '../store/files.ts';
import { FolderStore, rootOf, type Root } from '../store/folders.ts';
import { isListed } from './recorder.ts';

export interface DiskChanges {
  /** New and changed files, by path, so that an interrupted scan goes on in the order of an unbroken one. */
  entries: ListedFile[];
  /** The records whose files are not there as they were. */
  departedIds: Set<number>;
  /** Whether every added folder that is there was listed whole. */
  isComplete: boolean;
}

export class Survey {
  /** As they were when it began. */
  readonly roots: Root[];
  /** Whether a folder, a photo or a skipped file went away or offline. */
  changed = false;
  readonly #files: FileStore;
  readonly #folders: FolderStore;
  readonly #exclusions: Exclusions;
  readonly #excluded: ExcludedPhotos;
  readonly #walker: Walker;
  readonly #pace: Pace;
  /** With their devices. */
  readonly #present = new Map<Root, string>();
  readonly #absent = new Set<Root>();

  constructor(db: Database, pace: Pace) {
    this.#files = new FileStore(db);
    this.#folders = new FolderStore(db);
    this.roots = this.#folders.roots();
    this.#exclusions = Exclusions.of(db);
    this.#excluded = new ExcludedPhotos(db);
    this.#walker = new Walker(this.roots, this.#exclusions);
    this.#pace = pace;
  }

  /** The bins, and the folders of bins, that the listing came across. */
  get binPlaces(): string[] {
    return this.#walker.binPlaces;
  }

  isPresent(folderId: number): boolean {
    return [...this.#present.keys()].some(({ id }) => id === folderId);
  }

  /** Reads the Lightroom catalogues that the listing came across, and after a complete one those around the folders. */
  async readCatalogues(catalogues: Catalogues, isComplete: boolean): Promise<void> {
    const folders = isComplete ? [...this.#present.keys()].map(({ path }) => path) : undefined;
    this.changed = (await catalogues.updateAfterListing(this.#walker.catalogues, folders, this.#pace)) || this.changed;
  }

  /** Looks at the areas, and at the whole of any added folder that is new or whose drive has come back. */
  async compare(areas: Area[], onListed: (count: number) => void): Promise<DiskChanges> {
    await this.#checkDrives();
    const entries: ListedFile[] = [];
    const departedIds = new Set<number>();
    let listed = 0;
    let isComplete = true;
    for (const [root, device] of this.#present) {
      const isWhole =
        root.offline || root.device !== device || areas.some((a) => a.deep && isInside(root.path, a.path));
      isComplete &&= Boolean(isWhole);
      const own = isWhole
        ? [{ path: root.path, deep: true }]
        : areas.filter((a) => rootOf(a.path, this.roots) === root);
      for (const area of coalesce(own)) {
        for (const id of this.#files.idsIn(root.id, area)) {
          if (departedIds.add(id).size % 1000 === 0) await this.#pace();
        }
        for await (const batch of this.#walker.walk(root, area)) {
          this.#files.unchanged(batch).forEach((id, at) => (id ? departedIds.delete(id) : entries.push(batch[at])));
          onListed((listed += batch.length));
          await this.#pace();
        }
        await this.#pace();
      }
    }
    return { entries: entries.sort((a, b) => (a.path < b.path ? -1 : 1)), departedIds, isComplete };
  }

  /** Forgets the records whose files were deleted or excluded, and keeps those that are only out of reach. */
  async conclude(missing: FileRecord[]): Promise<void> {
    // A drive that left during the scan made its files look deleted.
    await this.#checkDrives();
    const gone: FileRecord[] = [];
    const away: number[] = [];
    for (const record of missing) {
      if (await this.#isOutOfReach(record)) away.push(record.id);
      else gone.push(record);
      await this.#pace();
    }
    await this.#setOffline(away);
    await inChunks(gone, this.#pace, (chunk) => this.#files.forget(chunk.map(({ id }) => id)));
    this.changed ||= gone.some(isListed);
    for (const [root, device] of this.#present) {
      this.#folders.setState({ ...root, device, offline: 0 });
      this.#excluded.forget(root);
      this.changed ||= Boolean(root.offline);
    }
  }

  async #checkDrives(): Promise<void> {
    for (const root of this.roots) {
      if (this.#absent.has(root)) continue;
      const stamp = await stampOf(root.path);
      const device = stamp && root.stamp && !areDifferent(root.stamp, stamp) && (await driveOf(root.path));
      if (device && device === (this.#present.get(root) ?? device)) this.#present.set(root, device);
      else await this.#markAbsent(root);
    }
  }

  async #markAbsent(root: Root): Promise<void> {
    const wasListed = this.#present.delete(root);
    this.#absent.add(root);
    if (root.offline && !wasListed) return;
    const ids = [...this.#files.idsIn(root.id, { path: root.path, deep: true })];
    // A folder that is simply empty, with nothing to lose, is not offline.
    if (ids.length === 0 && (await deviceOf(root.path))) return;
    await this.#setOffline(ids);
    this.#folders.setState({ ...root, offline: 1 });
    this.changed = true;
  }

  async #isOutOfReach({ path, device, folderId }: FileRecord): Promise<boolean> {
    const root = this.roots.find(({ id }) => id === folderId) as Root;
    const rootDevice = this.#present.get(root);
    if (this.#exclusions.has(path, root.path)) return false;
    if (!rootDevice || this.#walker.unreachable.some((place) => isInside(path, place))) return true;
    // It was on a drive mounted inside the added folder, and that drive is not there now.
    const wasOnOtherDrive = device !== '' && device !== root.device && device !== rootDevice;
    return wasOnOtherDrive && (await deviceNear(dirname(path))) === rootDevice;
  }

  async #setOffline(ids: number[]): Promise<void> {
    await inChunks(ids, this.#pace, (chunk) => (this.changed = this.#files.setOffline(chunk) || this.changed));
  }
}
