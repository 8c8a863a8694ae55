// The journal says what was about to happen, and the disk says how far it got. Finished, failed and killed
// commands all end here, so recovery is the path that every move takes.
import fs from 'node:fs/promises';
import { join, relative } from 'node:path';
import { look, realPath } from '../disk/lookup.ts';
import { partialCopyOf, releaseClaim } from '../disk/move.ts';
import { isInside, onDisk } from '../disk/paths.ts';
import { hashFile } from '../disk/reading.ts';
import type { JournalEntry, Journal, SettledState } from '../store/journal.ts';
import { isOnPresentDrive, tidyBins } from './bins.ts';
import type { Context } from './context.ts';

/** Records where each announced file is now. One that can't be found out stays announced, for the next time. */
export async function settle(journal: Journal, entries: JournalEntry[]): Promise<void> {
  const outcomes = new Map<JournalEntry, SettledState | null>();
  for (const entry of entries) {
    const outcome = await outcomeOf(entry).catch(() => undefined);
    if (outcome !== undefined) outcomes.set(entry, outcome);
  }
  journal.record(outcomes);
}

/** Finishes the records of a command that was cut short. Returns whether there was anything to do. */
export async function recover(context: Context): Promise<boolean> {
  const followed = await followMovedFolders(context);
  const entries = context.journal.unsettled();
  if (entries.length === 0) return followed;
  for (const entry of entries) await clearLeftovers(entry).catch(() => undefined);
  await settle(context.journal, entries);
  await tidyBins(entries);
  return true;
}

async function outcomeOf(entry: JournalEntry): Promise<SettledState | null | undefined> {
  const held = await look(entry.heldAt);
  if (entry.state === 'emptying') return held ? 'removed' : 'emptied';
  const inPlace = await look(entry.path);
  const atHome = entry.state === 'restoring' ? 'restored' : null;
  if (!held) return inPlace || (await isOnPresentDrive(entry)) ? atHome : undefined;
  if (!inPlace?.isFile() || !(await areTwins(entry.path, entry.heldAt))) return 'removed';
  // The move stopped with the file under both names. The one in the user's folder is the one to keep.
  await fs.unlink(onDisk(entry.heldAt));
  return atHome;
}

async function areTwins(first: string, second: string): Promise<boolean> {
  return (await realPath(first)) !== (await realPath(second)) && (await hashFile(first)) === (await hashFile(second));
}

/** Unfinished copies, and empty files that only claimed a name. */
async function clearLeftovers({ state, path, heldAt }: JournalEntry): Promise<void> {
  if (state === 'emptying') return;
  await fs.rm(onDisk(partialCopyOf(path, heldAt)), { force: true });
  await fs.rm(onDisk(partialCopyOf(heldAt, path)), { force: true });
  if ((await look(heldAt))?.size) await releaseClaim(path);
  if ((await look(path))?.size) await releaseClaim(heldAt);
}

/** Recently Removed travels with its folder, as when a drive returns under another path. A bin's name is unique. */
async function followMovedFolders({ journal, folders }: Context): Promise<boolean> {
  const exists = async (path: string): Promise<boolean> => Boolean(await look(path).catch(() => undefined));
  let followed = false;
  for (const { bin, folder: old } of journal.bins()) {
    if (!isInside(bin, old) || (await exists(bin))) continue;
    for (const { path: folder } of folders.roots()) {
      const moved = (path: string): string => join(folder, relative(old, path));
      if (!(await exists(moved(bin)))) continue;
      const entries = journal.inBin(bin).map((entry) => {
        const place = { bin: moved(bin), heldAt: moved(entry.heldAt) };
        return { ...entry, ...place, ...(entry.folder === old && { folder, path: moved(entry.path) }) };
      });
      journal.relocate(entries);
      followed = true;
      break;
    }
  }
  return followed;
}
