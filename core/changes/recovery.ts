// The journal says what was about to happen, and the disk says how far it got. Finished, failed and killed
// commands all end here, so recovery is the path that every move takes.
import fs from 'node:fs/promises';
import { driveOf, stampOf } from '../disk/drives.ts';
import { exists, look, realPath } from '../disk/lookup.ts';
import { partialCopyOf, releaseClaim } from '../disk/move.ts';
import { onDisk } from '../disk/paths.ts';
import { hashFile } from '../disk/reading.ts';
import { Refused } from '../disk/refusals.ts';
import type { JournalEntry, Journal, Place, SettledState } from '../store/journal.ts';
import { homeOf, tidyBins } from './bins.ts';
import type { Context } from './context.ts';
import { takeBackSidecars } from './sidecars.ts';

/** `null`: it never moved. `undefined`: that can't be found out now. */
type Outcome = SettledState | null | undefined;

/** Records where each announced file is now. One that can't be found out stays announced, for the next time. */
export function settle(context: Context, entries: JournalEntry[]): Promise<void> {
  return recordKnown(context.journal, entries, (entry) => outcomeOf(context, entry));
}

export async function recordKnown(
  journal: Journal,
  entries: JournalEntry[],
  findOut: (entry: JournalEntry) => Promise<Outcome>,
): Promise<void> {
  const outcomes = new Map<JournalEntry, SettledState | null>();
  for (const entry of entries) {
    const outcome = await findOut(entry).catch(() => undefined);
    if (outcome !== undefined) outcomes.set(entry, outcome);
  }
  journal.record(outcomes);
}

/** Finishes the records of a command that was cut short. */
export async function recover(context: Context): Promise<void> {
  const entries = context.journal.unsettled();
  for (const entry of entries) await clearLeftovers(entry).catch(() => undefined);
  await settle(context, entries);
  await tidyBins(entries);
  await takeBackSidecars(context);
}

/** What became of a file that has left its bin by another hand. It throws while the bin's drive is away. */
export async function fateOf(context: Context, entry: JournalEntry): Promise<'restored' | 'lost'> {
  if (!(await isOnPresentDrive(context, entry))) throw new Refused({ code: 'drive-away', folder: homeOf(entry.bin) });
  const isBack = (await look(entry.path))?.isFile() && (await hashFile(entry.path)) === entry.hash;
  return isBack && !entry.photo?.link ? 'restored' : 'lost';
}

async function isOnPresentDrive({ drives }: Context, place: Place): Promise<boolean> {
  if (await exists(place.bin)) return true;
  const home = homeOf(place.bin);
  if (home === place.folder) return drives.isPresent(place);
  // The bins of older versions have no stamp.
  return place.homeStamp ? place.homeStamp === (await stampOf(home)) : (await driveOf(home)) !== undefined;
}

async function outcomeOf(context: Context, entry: JournalEntry): Promise<Outcome> {
  const otherEnd = entry.state === 'emptying' ? 'emptied' : entry.state === 'restoring' ? 'restored' : null;
  if (!(await look(entry.heldAt))) return (await isOnPresentDrive(context, entry)) ? otherEnd : undefined;
  if (entry.state === 'emptying') return 'removed';
  const inPlace = await look(entry.path);
  if (!inPlace && entry.state === 'removing') context.journal.dropLink(entry);
  const isLink = entry.photo?.link && inPlace?.ino !== entry.photo.link.inode;
  if (!inPlace?.isFile() || isLink || !(await areTwins(entry.path, entry.heldAt))) return 'removed';
  // The move stopped with the file under both names. The one in the user's folder is the one to keep.
  await fs.unlink(onDisk(entry.heldAt));
  return otherEnd;
}

async function areTwins(first: string, second: string): Promise<boolean> {
  return (await realPath(first)) !== (await realPath(second)) && (await hashFile(first)) === (await hashFile(second));
}

/** Unfinished copies, and empty files that only claimed a name. */
async function clearLeftovers({ state, path, heldAt }: JournalEntry): Promise<void> {
  if (state === 'emptying') return;
  const returning = partialCopyOf(heldAt, path);
  // The last is from replacing a link, which makes a whole copy beside it first.
  for (const partial of [partialCopyOf(path, heldAt), returning, partialCopyOf(heldAt, returning)]) {
    await fs.rm(onDisk(partial), { force: true });
  }
  if ((await look(heldAt))?.size) await releaseClaim(path);
  if ((await look(path))?.size) await releaseClaim(heldAt);
}
