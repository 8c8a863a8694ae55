// A clean-up may write a sidecar for the file that stays, to keep the tags of the photo that goes.
// It stands for as long as that photo is removed: undo, a failed move and a crash all take it back alike.
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { exists, look, syncDirectory } from '../disk/lookup.ts';
import { partialCopyOf, releaseClaim, renameWithoutReplacing, seconds } from '../disk/move.ts';
import { onDisk } from '../disk/paths.ts';
import { hashFile, hashOf } from '../disk/reading.ts';
import { refusalOf, Refused } from '../disk/refusals.ts';
import type { Refusal } from '../model/removal.ts';
import type { JournalEntry } from '../store/journal.ts';
import type { WrittenSidecar } from '../store/written-sidecars.ts';
import type { Context } from './context.ts';

/** Call it after the photo's entry is in the journal, and before the photo moves. `edit` gets the file as it is. */
export async function writeSidecar(
  { sidecars }: Context,
  photo: JournalEntry,
  path: string,
  edit: (previous: Buffer | null) => Buffer,
): Promise<void> {
  const stats = await look(path);
  if (stats && !stats.isFile()) throw new Refused({ code: 'not-a-file', file: path });
  const previous = stats ? await fs.readFile(onDisk(path)) : null;
  const content = edit(previous);
  if (content.equals(previous ?? Buffer.alloc(0))) return;
  const previousModifiedAt = stats?.mtimeMs ?? null;
  sidecars.announce({ entryId: photo.id, path, hash: hashOf(content), previous, previousModifiedAt });
  await replace(path, previous && hashOf(previous), content);
}

/** Takes back the sidecars whose photos are in place. Gives those that it changed, and those that have to stay. */
export async function takeBackSidecars({ sidecars }: Context): Promise<{ paths: string[]; refused: Refusal[] }> {
  const paths: string[] = [];
  const refused = new Map<string, Refusal>();
  for (const sidecar of sidecars.needless()) {
    const { id, path } = sidecar;
    // One that failed for a passing reason is tried again, and those before it wait for it.
    const isWaiting = refused.has(path) && refused.get(path)?.code !== 'sidecar-changed';
    if (isWaiting || !(await exists(dirname(path)))) continue;
    try {
      if (await takeBack(sidecar)) paths.push(path);
      else refused.set(path, refusalOf(path, new Refused({ code: 'sidecar-changed' }), 'put back'));
      sidecars.forget(id);
    } catch (error) {
      refused.set(path, refusalOf(path, error, 'put back'));
    }
  }
  return { paths, refused: [...refused.values()] };
}

/** False when somebody has written to it since. */
async function takeBack({ path, hash, previous, previousModifiedAt }: WrittenSidecar): Promise<boolean> {
  await fs.rm(onDisk(partialCopyOf(path, path)), { force: true });
  if (!previous) await releaseClaim(path);
  const now = (await look(path)) ? await hashFile(path) : null;
  if (now !== hash) return now === (previous && hashOf(previous));
  if (previous) await replace(path, hash, previous, previousModifiedAt);
  else await fs.unlink(onDisk(path));
  return true;
}

/** Puts a whole file in the place of one with the `expected` hash, or of none. */
async function replace(path: string, expected: string | null, content: Buffer, date?: number | null): Promise<void> {
  const partial = partialCopyOf(path, path);
  try {
    await fs.writeFile(onDisk(partial), content, { mode: (await look(path))?.mode, flush: true });
    if (date) await fs.utimes(onDisk(partial), seconds(date), seconds(date));
    if (!expected) await renameWithoutReplacing(partial, path);
    else if ((await hashFile(path)) === expected) await fs.rename(onDisk(partial), onDisk(path));
    else throw new Refused({ code: 'changed', file: path });
    await syncDirectory(dirname(path));
  } finally {
    await fs.rm(onDisk(partial), { force: true });
  }
}
