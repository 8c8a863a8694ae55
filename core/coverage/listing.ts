// Lists all that erasing a folder would take. Unlike a scan, it knows no exclusions.
import fs from 'node:fs/promises';
import { basename, join } from 'node:path';
import pMap from 'p-map';
import { namesIn, realPath } from '../disk/lookup.ts';
import { isInside, onDisk } from '../disk/paths.ts';
import { causeOf, isPlaceholder, readPhoto } from '../disk/reading.ts';
import { lstat, stateOf } from '../folders/walker.ts';
import type { CheckReason } from '../model/reasons/checks.ts';
import { isLitterName } from './litter.ts';

export interface FoundFile {
  path: string;
  size: number;
  modifiedAt: number;
  /** Why it can't be read, when listing it already shows that. */
  problem?: CheckReason;
}

export interface CheckedFolder {
  /** By path. */
  entries: FoundFile[];
  /** The `identityOf` each directory, by which it is known again through any link or second mount. */
  directories: Set<string>;
}

/** How the `._NAME` begins in which macOS keeps a file's attributes on a foreign drive. */
const APPLE_DOUBLE = Buffer.of(0, 5, 22, 7);
const ICLOUD_STUB = /^\..+\.icloud$/s;
const LOOKUPS_AT_ONCE = 64;

/** Undefined on the network drives that number everything 0. */
export async function identityOf(directory: string): Promise<string | undefined> {
  const { dev, ino } = await fs.stat(onDisk(directory), { bigint: true });
  return ino === 0n ? undefined : `${dev} ${ino}`;
}

export async function listAll(
  folder: string,
  signal: AbortSignal,
  onListed: (n: number) => void,
): Promise<CheckedFolder> {
  const { entries, directories }: CheckedFolder = { entries: [], directories: new Set() };
  const pending = [folder];
  const visit = async (path: string): Promise<void> => {
    const found = await lookAt(path, folder);
    if (found === 'directory') pending.push(path);
    else if (found) entries.push(found);
  };
  for (const directory of pending) {
    try {
      directories.add((await identityOf(directory)) ?? '');
      const paths = (await namesIn(directory)).map((name) => join(directory, name));
      await pMap(paths, visit, { concurrency: LOOKUPS_AT_ONCE, signal });
    } catch (error) {
      entries.push(unreadable(directory, { code: 'cannot-list', cause: causeOf(error) }));
    }
    signal.throwIfAborted();
    onListed(entries.length);
  }
  return { entries: entries.sort((a, b) => (a.path < b.path ? -1 : 1)), directories };
}

/** Nothing for litter, and for a link that is only a second name of something in the folder. */
async function lookAt(path: string, folder: string): Promise<FoundFile | 'directory' | undefined> {
  const name = basename(path);
  if (isLitterName(name)) return undefined;
  try {
    const stats = await lstat(path);
    if (stats.isDirectory()) return 'directory';
    if (stats.isSymbolicLink()) {
      const target = await realPath(path).catch(() => undefined);
      return target && isInside(target, folder) ? undefined : unreadable(path, { code: 'link' });
    }
    if (!stats.isFile()) return unreadable(path, { code: 'not-a-file' });
    if (isPlaceholder(path, stats) || ICLOUD_STUB.test(name)) return unreadable(path, { code: 'in-cloud' });
    if (name.startsWith('._') && APPLE_DOUBLE.equals(await readPhoto(path, APPLE_DOUBLE.length))) return undefined;
    const { size, modifiedAt } = stateOf(stats);
    return { path, size, modifiedAt };
  } catch (error) {
    return unreadable(path, { code: 'cannot-read', cause: causeOf(error) });
  }
}

function unreadable(path: string, problem: CheckReason): FoundFile {
  return { path, size: 0, modifiedAt: 0, problem };
}
