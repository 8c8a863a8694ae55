// The archive's side of a check. The library says where to look, and only the disk says what is there.
import fs from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { look, realPath } from '../disk/lookup.ts';
import { fromDisk, isInside, onDisk, RECENTLY_REMOVED } from '../disk/paths.ts';
import { hashFile, isPlaceholder } from '../disk/reading.ts';
import { companionOwners, isSidecarName } from '../folders/companion-names.ts';
import { isNotPhotos } from '../folders/not-photos.ts';
import type { SizedFile } from '../store/coverage.ts';
import { identityOf } from './listing.ts';

export interface Scope {
  /** The checked folder, and the identities of its directories. */
  folder: string;
  directories: Set<string>;
  /** The folders that count as the archive. */
  against: string[];
  signal: AbortSignal;
}

export class Holders {
  readonly #scope: Scope;
  /** By size, and then by hash where the library knows it. */
  readonly #known = new Map<number, Map<string | null, SizedFile[]>>();
  readonly #hashes = new Map<string, Promise<string | undefined>>();
  readonly #places = new Map<string, Promise<boolean>>();
  #loneSidecars?: Promise<Map<number, string[]>>;

  /** `known` are the library's files that have the size of a checked one. */
  constructor(scope: Scope, known: SizedFile[]) {
    this.#scope = scope;
    const inScope = known.filter(({ path }) => this.covers(path));
    for (const [size, files] of Map.groupBy(inScope, (file) => file.size)) {
      this.#known.set(
        size,
        Map.groupBy(files, ({ hash }) => hash),
      );
    }
  }

  /** Whether a path is the archive's by its spelling. */
  covers(path: string): boolean {
    const { folder, against } = this.#scope;
    return !isInside(path, folder) && against.some((archive) => isInside(path, archive));
  }

  hasSize(size: number): boolean {
    return this.#known.has(size);
  }

  /** The files that had these bytes when they were scanned. */
  knownWith(size: number, hash: string): SizedFile[] {
    return this.#known.get(size)?.get(hash) ?? [];
  }

  /** The files that have these bytes now, likeliest first. Each is read only when it is asked for. */
  async *twinsOf(file: { path: string; size: number }, hash: string): AsyncGenerator<SizedFile> {
    const hasItsName = ({ path }: SizedFile): number => Number(basename(path) === basename(file.path));
    const unhashed = this.#known.get(file.size)?.get(null) ?? [];
    const candidates = [...this.knownWith(file.size, hash), ...unhashed].sort((a, b) => hasItsName(b) - hasItsName(a));
    for (const candidate of candidates) if ((await this.hashOf(candidate.path)) === hash) yield candidate;
  }

  /** The library doesn't know a sidecar that belongs to no file, such as a voice memo, so this searches the disk. */
  async loneSidecarsOfSize(size: number): Promise<string[]> {
    return (await (this.#loneSidecars ??= this.#findLoneSidecars())).get(size) ?? [];
  }

  /** The hash of a file of the archive as it is now, unless it can't count or can't be read. */
  hashOf(path: string): Promise<string | undefined> {
    const read = async (): Promise<string | undefined> =>
      (await this.isPresent(path)) ? hashFile(path, this.#scope.signal).catch(() => undefined) : undefined;
    const hash = this.#hashes.get(path) ?? read();
    this.#hashes.set(path, hash);
    return hash;
  }

  /** A real file on this computer, which erasing the checked folder, or emptying Recently Removed, would not take. */
  async isPresent(path: string): Promise<boolean> {
    const stats = this.covers(path) && (await look(path).catch(() => undefined));
    if (!stats || !stats.isFile() || isPlaceholder(path, stats)) return false;
    const directory = dirname(path);
    const isSafe = this.#places.get(directory) ?? this.#isSafePlace(directory).catch(() => false);
    this.#places.set(directory, isSafe);
    return isSafe;
  }

  async #isSafePlace(directory: string): Promise<boolean> {
    const [real, identity] = await Promise.all([realPath(directory), identityOf(directory)]);
    if (identity && this.#scope.directories.has(identity)) return false;
    return !isInside(real, this.#scope.folder) && !real.split(sep).includes(RECENTLY_REMOVED);
  }

  async #findLoneSidecars(): Promise<Map<number, string[]>> {
    const bySize = new Map<number, string[]>();
    const pending = new Set(this.#scope.against);
    for (const directory of pending) {
      this.#scope.signal.throwIfAborted();
      if (!this.covers(directory)) continue;
      const { names, folders } = await listDirectory(directory);
      for (const name of folders) if (!isNotPhotos(name)) pending.add(join(directory, name));
      const owned = companionOwners(names);
      for (const name of names.filter((name) => isSidecarName(name) && !owned.has(name))) {
        const stats = await look(join(directory, name)).catch(() => undefined);
        if (stats) bySize.set(stats.size, [...(bySize.get(stats.size) ?? []), join(directory, name)]);
      }
    }
    return bySize;
  }
}

async function listDirectory(directory: string): Promise<{ names: string[]; folders: string[] }> {
  const items = await fs.readdir(onDisk(directory), { encoding: 'buffer', withFileTypes: true }).catch(() => []);
  const namesOf = (some: typeof items): string[] => some.map(({ name }) => fromDisk(name));
  return {
    names: namesOf(items.filter((item) => item.isFile())),
    folders: namesOf(items.filter((item) => item.isDirectory())),
  };
}
