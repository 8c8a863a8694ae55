import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { onDisk } from './paths.ts';

/** The device of an added folder. One that is missing or empty, as a mount point is without its drive, has none. */
export async function driveOf(folder: string): Promise<string | undefined> {
  try {
    // A folder that may not be opened is there, and the scan says what is wrong with it.
    const directory = await fs.opendir(onDisk(folder)).catch((error: NodeJS.ErrnoException) => {
      if (!['EACCES', 'EPERM'].includes(error.code ?? '')) throw error;
    });
    const isEmpty = directory && !(await directory.read().finally(() => directory.close()));
    return isEmpty ? undefined : await deviceOf(folder);
  } catch {
    return undefined;
  }
}

export async function deviceOf(path: string): Promise<string | undefined> {
  return (await fs.stat(onDisk(path), { bigint: true }).catch(() => undefined))?.dev.toString();
}

/**
 * What tells a directory from others that take its path: its number and its time of birth, which a rename and a new
 * mount keep. Windows also gives the volume's serial number, where other systems give one that changes.
 */
export async function stampOf(directory: string): Promise<string | undefined> {
  const stats = await fs.stat(onDisk(directory), { bigint: true }).catch(() => undefined);
  return stats && `${process.platform === 'win32' ? stats.dev : 0} ${stats.ino} ${stats.birthtimeNs}`;
}

/** A birth in whole seconds may be none at all, as on the root of any FAT card, or come from an unset clock. */
export function isUnique(stamp: string): boolean {
  return !/( 0|0{9})$/.test(stamp);
}

/** Whether two stamps can't be of one directory. FAT numbers them anew at each mount, and some systems keep no birth. */
export function areDifferent(first: string | null, second: string): boolean {
  if (!first) return false;
  const [[volume, inode, birth], other] = [first.split(' '), second.split(' ')];
  return volume !== other[0] || (isUnique(first) && isUnique(second) && inode !== other[1] && birth !== other[2]);
}

/** The device of a path, or else of the nearest folder above it that exists. */
export async function deviceNear(path: string): Promise<string | undefined> {
  return (await deviceOf(path)) ?? (path === dirname(path) ? undefined : deviceNear(dirname(path)));
}

/** Whether an error means that nothing is at the path, and not that it can't be reached. */
export function isAbsence(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}
