import { hash } from 'node:crypto';
import { lstat as lstatWithCallback, type BigIntStats } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { batches } from '../basics/batches.ts';
import type { Area } from '../disk/areas.ts';
import { isAbsence } from '../disk/drives.ts';
import { realPath } from '../disk/lookup.ts';
import { BIN_NAME, fromDisk, onDisk, prefixOf, RECENTLY_REMOVED } from '../disk/paths.ts';
import { asUnreadable, causeOf } from '../disk/reading.ts';
import { looksLikePicture } from '../imaging/formats.ts';
import type { SkipReason } from '../model/reasons/skips.ts';
import type { FileState } from '../store/files.ts';
import { rootOf, type Root } from '../store/folders.ts';
import { isCatalogueName } from './catalogues.ts';
import { companionOwners, companionsByOwner, isSidecarName, nestedSidecars } from './companion-names.ts';
import type { Exclusions } from './exclusions.ts';

/** A file that may be a picture, or a place where pictures may be missed. A folder's path ends in a separator. */
export interface ListedFile extends FileState {
  companionNames?: string[];
  /** Why it can't be read, when listing it already shows that. */
  problem?: SkipReason;
  /** Not even its size and dates could be had. */
  isUnreachable?: boolean;
}

/** Some network and virtual drives give their files no numbers. */
export const NO_INODE = '0';

/** How many files are looked up at once: enough to hide a network's delay, too few to hold up this thread. */
const BATCH = 256;
const ICLOUD_STUB = /^\.(.+)\.icloud$/s;

/** Lists folders without following links, so that no loop can trap it and no file is met twice. */
export class Walker {
  /** Files and folders that failed to answer. What the library knows of them may still be there. */
  readonly unreachable: string[] = [];
  /** The Recently Removed folders that it passed, and the bins of a quarantine. */
  readonly binPlaces: string[] = [];
  /** The Lightroom catalogues that it came across. */
  readonly catalogues: string[] = [];
  readonly #roots: Root[];
  readonly #exclusions: Exclusions;

  constructor(roots: Root[], exclusions: Exclusions) {
    this.#roots = roots;
    this.#exclusions = exclusions;
  }

  /** The entries of an area in batches, but for those of another added folder inside it. */
  async *walk(root: Root, { path, deep }: Area): AsyncGenerator<ListedFile[]> {
    if (this.#exclusions.has(path, root.path)) return;
    const pending = [path];
    for (let directory; (directory = pending.pop());) {
      const listing = await this.#list(root, directory);
      if ('problem' in listing) {
        yield [blankEntry(root, prefixOf(directory), listing.problem)];
        continue;
      }
      yield* this.#entries(root, directory, listing);
      if (deep) for (const folder of listing.folders) if (rootOf(folder, this.#roots) === root) pending.push(folder);
    }
  }

  async #list(root: Root, directory: string): Promise<Listing | { problem: SkipReason }> {
    const listing: Listing = { device: '', names: [], sidecarsBelow: [], folders: [] };
    try {
      const stats = directory === root.path ? await stat(onDisk(directory), { bigint: true }) : await lstat(directory);
      if (!stats.isDirectory()) return listing;
      listing.device = String(stats.dev);
      for (const item of await readdir(onDisk(directory), { encoding: 'buffer', withFileTypes: true })) {
        const name = fromDisk(item.name);
        const path = prefixOf(directory) + name;
        // Windows lists every reparse point as a link, and OneDrive's folders are reparse points.
        const kind = item.isSymbolicLink() ? await lstat(path).catch(() => item) : item;
        if (name === RECENTLY_REMOVED || BIN_NAME.test(name)) this.binPlaces.push(path);
        if (!kind.isDirectory()) listing.names.push(name);
        else if (!this.#exclusions.hasEntry(path, root.path)) listing.folders.push(path);
      }
      listing.sidecarsBelow = await nestedSidecars(
        directory,
        listing.folders.map((folder) => basename(folder)),
      );
      return listing;
    } catch (error) {
      if (isAbsence(error)) return listing;
      this.unreachable.push(directory);
      return { problem: { code: 'unreadable-folder', detail: causeOf(error) } };
    }
  }

  async *#entries(
    root: Root,
    directory: string,
    { device, names, sidecarsBelow }: Listing,
  ): AsyncGenerator<ListedFile[]> {
    const prefix = prefixOf(directory);
    for (const name of names) if (isCatalogueName(name)) this.catalogues.push(prefix + name);
    const owners = companionOwners([...names, ...sidecarsBelow]);
    const companions = companionsByOwner(owners);

    const entryOf = async (name: string): Promise<ListedFile | undefined> => {
      const path = prefix + name;
      try {
        const stats = await lstat(path);
        if (stats.isSymbolicLink()) return await this.#link(root, path);
        if (!stats.isFile()) return undefined;
        if (looksLikePicture(ICLOUD_STUB.exec(name)?.[1] ?? ''))
          return blankEntry(root, path, { code: 'in-the-cloud' });
        const companionNames = companions.get(name);
        const companionsStamp = companionNames ? await stampOf(prefix, companionNames) : null;
        return { folderId: root.id, path, device, ...stateOf(stats), companionNames, companionsStamp };
      } catch (error) {
        if (isAbsence(error)) return undefined;
        this.unreachable.push(path);
        return looksLikePicture(name)
          ? { ...blankEntry(root, path, asUnreadable(error).reason), isUnreachable: true }
          : undefined;
      }
    };

    const wanted = names.filter((name) => !isSidecarName(name) && !owners.has(name));
    for (const some of batches(wanted, BATCH)) {
      const batch = some.filter((name) => !this.#exclusions.hasEntry(prefix + name, root.path));
      yield (await Promise.all(batch.map(entryOf))).filter((entry) => entry !== undefined);
    }
  }

  /** A link is worth listing when it may lead to pictures that the library would otherwise miss. */
  async #link(root: Root, path: string): Promise<ListedFile | undefined> {
    const isPicture = looksLikePicture(basename(path));
    const target = await realPath(path).catch(() => undefined);
    if (!target) return isPicture ? blankEntry(root, path, { code: 'broken-link' }) : undefined;
    if (rootOf(target, this.#roots) || !(isPicture || (await lstat(target)).isDirectory())) return undefined;
    return blankEntry(root, path, { code: 'outside-link', target });
  }
}

interface Listing {
  /** The directory's, which its files share: on a layered file system their own would tell the layers apart. */
  device: string;
  names: string[];
  sidecarsBelow: string[];
  folders: string[];
}

/** `fs/promises` takes about twice as long for each call, and a rescan is little else. */
export function lstat(path: string): Promise<BigIntStats> {
  return new Promise((resolve, reject) =>
    lstatWithCallback(onDisk(path), { bigint: true }, (error, stats) => (error ? reject(error) : resolve(stats))),
  );
}

export function stateOf(stats: BigIntStats): Pick<FileState, 'size' | 'modifiedAt' | 'changedAt' | 'inode' | 'links'> {
  return {
    size: Number(stats.size),
    modifiedAt: milliseconds(stats.mtimeNs),
    changedAt: milliseconds(stats.ctimeNs),
    // Windows' file systems say "none" with all ones (MS-FSCC 2.1.9), and others with zero.
    inode: BigInt.asIntN(64, stats.ino) === -1n ? NO_INODE : String(stats.ino),
    links: Number(stats.nlink),
  };
}

/** Rounded as `Stats.mtimeMs` is. */
function milliseconds(nanoseconds: bigint): number {
  return Number(nanoseconds / 1_000_000_000n) * 1000 + Number(nanoseconds % 1_000_000_000n) / 1e6;
}

async function stampOf(prefix: string, names: string[]): Promise<string> {
  const states = await Promise.all(names.map((name) => lstat(prefix + name).then(stateOf, () => undefined)));
  const stamps = states.map((state, index) => [names[index], state?.size, state?.modifiedAt, state?.changedAt]);
  return hash('sha256', JSON.stringify(stamps), 'base64url').slice(0, 16);
}

function blankEntry(root: Root, path: string, problem: SkipReason): ListedFile {
  const nothing = {
    size: 0,
    modifiedAt: 0,
    changedAt: 0,
    device: '',
    inode: NO_INODE,
    links: 1,
    companionsStamp: null,
  };
  return { folderId: root.id, path, problem, ...nothing };
}
