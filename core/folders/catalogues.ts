// Lightroom keeps its edits in a catalogue, by the path of each photo. So a file that one lists has to stay.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { inChunks, pacer, type Pace } from '../basics/pace.ts';
import { deviceNear, isAbsence } from '../disk/drives.ts';
import { canonical, fromDisk, onDisk } from '../disk/paths.ts';
import { isPlaceholder } from '../disk/reading.ts';
import { catalogueKey, CatalogueStore, type Catalogue } from '../store/catalogues.ts';
import { ClusterStore } from '../store/clusters.ts';
import type { Database } from '../store/database.ts';
import { filesInCatalogue, JOURNAL_SUFFIXES } from '../store/lightroom.ts';
import { isNotPhotos } from './not-photos.ts';

/** Lightroom makes a folder for each catalogue, and people gather those in folders with names like these. */
const LIKELY_FOLDER = /lightroom|[ck]atalog|catálogo|^lrc?\b/i;
const MAX_DEPTH = 3;
const AT_ONCE = 16;
/** macOS asks the user before a program may list one of these. */
const GUARDED_BY_MACOS = /^\/(Users\/[^/]+\/(Desktop|Documents|Downloads)|Volumes\/[^/]+)$/;

export function isCatalogueName(name: string): boolean {
  return /\.lrcat$/i.test(name) && !name.startsWith('._');
}

/** The catalogues beside and above the added folders, in Lightroom's default place, and in or above `inner` ones. */
async function cataloguesAround(folders: string[], inner: string[] = []): Promise<string[]> {
  const parents = new Set(folders.map((folder) => dirname(folder)));
  const places = new Set<string>();
  for (const start of [...parents, ...inner]) for (let at = start; !places.has(at); at = dirname(at)) places.add(at);
  places.add(join(homedir(), 'Pictures')).add(join(homedir(), 'OneDrive', 'Pictures'));
  const found = await pLimit(AT_ONCE).map([...places], (place) => cataloguesIn(place, parents.has(place)));
  return found.flat().map(canonical);
}

/** Those in a directory and in the likely folders below it. With `everyFolder`, all its own folders count as likely. */
async function cataloguesIn(directory: string, everyFolder: boolean, depth = 0): Promise<string[]> {
  // These are not the added folders, and the user may well have no right to list them.
  const items = await readdir(onDisk(directory), { encoding: 'buffer', withFileTypes: true }).catch(() => []);
  const found: string[] = [];
  const deeper: Promise<string[]>[] = [];
  for (const item of items) {
    const name = fromDisk(item.name);
    if (isCatalogueName(name) && !item.isDirectory()) found.push(join(directory, name));
    if (item.isFile() || depth === MAX_DEPTH) continue;
    const [path, isLikely] = [join(directory, name), LIKELY_FOLDER.test(name)];
    if (isNotPhotos(name) || GUARDED_BY_MACOS.test(path)) continue;
    if (isLikely || (everyFolder && item.isDirectory())) deeper.push(cataloguesIn(path, isLikely, depth + 1));
  }
  return found.concat(...(await Promise.all(deeper)));
}

/** Keeps the library's lists equal to the catalogues on the disk. */
export class Catalogues {
  readonly #store: CatalogueStore;
  readonly #clusters: ClusterStore;

  constructor(db: Database) {
    this.#store = new CatalogueStore(db);
    this.#clusters = new ClusterStore(db);
  }

  listing(path: string): string | undefined {
    return this.#store.listing(path);
  }

  unreadable(): string[] {
    return this.#store.all().flatMap(({ path, stamp }) => (stamp ? [] : path));
  }

  /**
   * With those that a scan came across. Says whether any list changed. A catalogue that is open changes all the time,
   * so a scan of only some folders reads only new ones.
   */
  async updateAfterListing(met: string[], addedFolders: string[] | undefined, pace: Pace): Promise<boolean> {
    if (!addedFolders) return this.#update(met, 'new', pace);
    return this.#update([...met, ...(await cataloguesAround(addedFolders))], 'all', pace);
  }

  /** Before these files of these added folders are removed. */
  async updateFor(files: { path: string; folder: string }[]): Promise<void> {
    if (files.length === 0) return;
    const found = await cataloguesAround(
      files.map(({ folder }) => folder),
      files.map(({ path }) => dirname(path)),
    );
    await this.#update(found, 'all', pacer());
  }

  async #update(found: string[], which: 'new' | 'all', pace: Pace): Promise<boolean> {
    const known = new Map(this.#store.all().map((catalogue) => [catalogue.path, catalogue]));
    const paths = which === 'all' ? [...known.keys(), ...found] : found.filter((path) => !known.has(path));
    let changed = false;
    for (const path of new Set(paths)) {
      const catalogue = known.get(path) ?? { path, device: '', stamp: null, digest: null };
      changed = (await this.#follow(catalogue, pace)) || changed;
    }
    return changed;
  }

  async #follow(before: Catalogue, pace: Pace): Promise<boolean> {
    const { path } = before;
    const device = (await deviceNear(path)) ?? '';
    const now = { ...before, device };
    let keys = new Set<string>();
    try {
      now.stamp = await stampOf(path);
      if (now.stamp !== before.stamp) {
        keys = new Set((await filesInCatalogue(path, pace)).map(catalogueKey));
        now.digest = hash('sha256', [...keys].join('\0'));
      }
    } catch (error) {
      await pace(); // throws if the failure was a cancellation
      if (isAbsence(error) && !existsSync(onDisk(path))) return this.#forgetUnlessOffline(before, device);
      now.stamp = null;
    }

    if (now.digest !== before.digest) {
      this.#store.save({ ...now, stamp: null, digest: null });
      const dropped = this.#store.keysIn(path).filter((key) => !keys.delete(key));
      await inChunks([...keys], pace, (chunk) => this.#store.addKeys(path, chunk));
      await inChunks(dropped, pace, (chunk) => this.#store.dropKeys(path, chunk));
      this.#clusters.markGroupedStale();
    }
    this.#store.save(now);
    return now.digest !== before.digest;
  }

  /** A catalogue on a drive that is away still needs its photos. */
  async #forgetUnlessOffline({ path, device }: Catalogue, deviceThere: string): Promise<boolean> {
    const neighbours = await readdir(onDisk(dirname(path))).catch(() => []);
    if (device !== deviceThere && neighbours.length === 0) return false;
    this.#store.forget(path);
    this.#clusters.markGroupedStale();
    return true;
  }
}

async function stampOf(catalogue: string): Promise<string> {
  const stats = await stat(onDisk(catalogue));
  if (!stats.isFile() || isPlaceholder(catalogue, stats)) throw new Error('Not a file on this drive');
  const journals = await Promise.all(JOURNAL_SUFFIXES.map((end) => stat(onDisk(catalogue + end)).catch(() => null)));
  return JSON.stringify([stats, ...journals].map((file) => file && [file.size, file.mtimeMs]));
}
