// A link takes the place of a removed file that was identical to the one that stays, and needs no space.
import type { Stats } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { hasCode, syncDirectory } from './lookup.ts';
import { copyVerified, partialCopyOf, renameWithoutReplacing, seconds } from './move.ts';
import { onDisk } from './paths.ts';
import { causeOf } from './reading.ts';
import { Refused } from './refusals.ts';

/** A clone is a file of its own that shares the other's blocks. Where the drive can't make one, it is a hard link. */
export async function makeLink(target: string, { path, heldAt }: Removed, removed: Stats): Promise<void> {
  const clone = partialCopyOf(heldAt, path);
  try {
    await fs.copyFile(onDisk(target), onDisk(clone), fs.constants.COPYFILE_FICLONE_FORCE);
    await fs.utimes(onDisk(clone), seconds(removed.atimeMs), seconds(removed.mtimeMs));
    await renameWithoutReplacing(clone, path);
  } catch {
    await fs.rm(onDisk(clone), { force: true });
    await fs.link(onDisk(target), onDisk(path)).catch((error) => {
      throw new Refused({ code: 'cannot-link', cause: causeOf(error) });
    });
  }
}

interface Removed {
  path: string;
  heldAt: string;
}

/**
 * Puts the removed file back over its link in one step, since the link may by now be the only other copy.
 * From another drive it comes as a copy, and `onReplaced` is called before the held file goes.
 */
export async function replaceLink({ path, heldAt }: Removed, onReplaced: () => void): Promise<void> {
  try {
    return await fs.rename(onDisk(heldAt), onDisk(path));
  } catch (error) {
    if (!hasCode(error, 'EXDEV')) throw error;
  }
  const copy = partialCopyOf(heldAt, path);
  try {
    await copyVerified(heldAt, copy, await fs.lstat(onDisk(heldAt)));
    await fs.rename(onDisk(copy), onDisk(path));
    onReplaced();
  } finally {
    await fs.rm(onDisk(copy), { force: true });
  }
  await syncDirectory(dirname(path));
  await fs.unlink(onDisk(heldAt));
}
