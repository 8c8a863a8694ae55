// Small questions to the file system, for stored paths.
import type { Stats } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { fromDisk, onDisk, realPathSync } from './paths.ts';

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException).code ?? '');
}

/** Undefined only when nothing is there: not being able to look is an error. Links are not followed. */
export async function look(path: string): Promise<Stats | undefined> {
  try {
    return await fs.lstat(onDisk(path));
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ENAMETOOLONG')) return undefined;
    throw error;
  }
}

/** False also when it can't be looked at. */
export async function exists(path: string): Promise<boolean> {
  return Boolean(await look(path).catch(() => undefined));
}

/** Fails on a read-only drive, where making a folder may fail as if something were missing. */
export async function checkWritable(directory: string): Promise<void> {
  await fs.access(onDisk(directory), fs.constants.W_OK).catch((error) => {
    if (hasCode(error, 'EROFS')) throw error;
  });
}

export async function namesIn(directory: string): Promise<string[]> {
  return (await fs.readdir(onDisk(directory), { encoding: 'buffer' })).map(fromDisk);
}

/** Makes a folder and those above it, and returns whether any was missing. Windows fails to for a drive's root. */
export async function makeFolder(directory: string): Promise<boolean> {
  return directory !== dirname(directory) && Boolean(await fs.mkdir(onDisk(directory), { recursive: true }));
}

export async function realPath(path: string): Promise<string> {
  return fs.realpath(onDisk(path), { encoding: 'buffer' }).then(fromDisk, () => realPathSync(path));
}

/** Inode numbers can be too long for a double. On a drive that has none, any two names may be one file. */
export async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([first, second].map((path) => fs.stat(onDisk(path), { bigint: true })));
  return a.dev === b.dev && a.ino === b.ino;
}

/** As far as a move keeps them. */
export function sameSizeAndDate(first: Stats, second: Stats | undefined): boolean {
  return first.size === second?.size && first.mtimeMs === second.mtimeMs;
}

export function untouched(before: Stats, now: Stats | undefined): boolean {
  return sameSizeAndDate(before, now) && before.ino === now?.ino && before.ctimeMs === now.ctimeMs;
}

/** Makes a directory's entries outlive a power cut, where the system allows it: Windows and some shares don't. */
export async function syncDirectory(directory: string): Promise<void> {
  const handle = await fs.open(onDisk(directory), 'r').catch(() => undefined);
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}
