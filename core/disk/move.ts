// The only code that moves a user's file. At every instant the whole file is under one of its two names.
import { createReadStream, type Stats } from 'node:fs';
import fs from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { copyAttributes } from './attributes.ts';
import { hasCode, look, makeFolder, sameSizeAndDate, syncDirectory, untouched } from './lookup.ts';
import { onDisk } from './paths.ts';
import { hashFile, hashOf } from './reading.ts';
import { Refused } from './refusals.ts';

/** Moves a file, known by `checked`, into a bin. A bin is new and one clean-up's own, so one rename is safe. */
export async function moveAway(from: string, to: string, checked: Stats): Promise<void> {
  if (await look(to)) throw new Refused({ code: 'name-taken' });
  const renamed = await move(from, to, checked, (source, target) => fs.rename(onDisk(source), onDisk(target)));
  if (renamed && !sameSizeAndDate(checked, await look(to))) throw new Refused({ code: 'changed-meanwhile' });
}

/** Moves a file out of a bin, to where any program may be writing. */
export async function moveBack(from: string, to: string): Promise<void> {
  await move(from, to, await fs.lstat(onDisk(from)), renameWithoutReplacing);
}

/** Where a copy to another drive grows until it is whole and verified. */
export function partialCopyOf(from: string, to: string): string {
  return join(dirname(to), `.twinlens-${hashOf(Buffer.from(from + basename(to))).slice(0, 16)}.partial`);
}

/** Returns whether renaming was enough. */
async function move(from: string, to: string, checked: Stats, rename: typeof moveBack): Promise<boolean> {
  const created = await makeFolder(dirname(to));
  try {
    await rename(from, to);
    return true;
  } catch (error) {
    if (!hasCode(error, 'EXDEV')) throw error;
  }
  await copyVerified(from, to, checked);
  // The copy's name, and the folders made for it, must be on the disk before the source goes.
  for (let directory = dirname(to); ; directory = dirname(directory)) {
    await syncDirectory(directory);
    if (!created || directory === dirname(directory)) break;
  }
  const now = await look(from);
  if (now && !untouched(checked, now)) {
    await fs.unlink(onDisk(to));
    throw new Refused({ code: 'changed-meanwhile' });
  }
  await fs.unlink(onDisk(from));
  return false;
}

/** The copy has the source's dates and attributes, and gets its name only when it is synced and has been read back. */
export async function copyVerified(
  from: string,
  to: string,
  source: Stats,
  { signal, onCopied }: { signal?: AbortSignal; onCopied?(bytes: number): void } = {},
): Promise<void> {
  const partial = partialCopyOf(from, to);
  async function* chunks(): AsyncGenerator<Buffer> {
    let copied = 0;
    for await (const chunk of createReadStream(onDisk(from), { highWaterMark: 1 << 20, signal })) {
      yield chunk;
      onCopied?.((copied += chunk.length));
    }
  }
  try {
    const copy = await fs.open(onDisk(partial), 'wx');
    try {
      await fs.writeFile(copy, chunks());
      copyAttributes(from, partial);
      // FAT and many shares have no permissions to set.
      await copy.chmod(source.mode).catch(() => undefined);
      await copy.sync();
    } finally {
      await copy.close();
    }
    if ((await hashFile(partial, signal)) !== (await hashFile(from, signal))) {
      throw new Refused({ code: 'bad-copy' });
    }
    await fs.utimes(onDisk(partial), seconds(source.atimeMs), seconds(source.mtimeMs));
    await renameWithoutReplacing(partial, to);
  } finally {
    await fs.rm(onDisk(partial), { force: true });
  }
}

/** Node cuts a time down to microseconds, so aim at the middle of one; and it takes only a string before 1970. */
export function seconds(milliseconds: number): string {
  return String((Math.round(milliseconds * 1000) + 0.5) / 1e6);
}

/** A rename replaces silently, and looking first leaves a gap. Making a link, or a new file, fails if the name is taken. */
export async function renameWithoutReplacing(from: string, to: string): Promise<void> {
  const [source, target] = [onDisk(from), onDisk(to)];
  try {
    await fs.link(source, target);
  } catch (error) {
    if (hasCode(error, 'EXDEV', 'ENOENT')) throw error;
    // No hard links on this drive: claim the name with an empty file, and replace that.
    await fs.writeFile(target, '', { flag: 'wx' }).catch((claimError) => {
      throw hasCode(claimError, 'EEXIST') ? new Refused({ code: 'name-taken' }) : claimError;
    });
    return fs.rename(source, target).catch(async (renameError) => {
      await releaseClaim(to);
      throw renameError;
    });
  }
  await fs.unlink(source);
}

/** Takes away the empty file that claimed a name for a move that never came. */
export async function releaseClaim(path: string): Promise<void> {
  const stats = await look(path);
  if (stats?.isFile() && stats.size === 0) await fs.unlink(onDisk(path));
}
