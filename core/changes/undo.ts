import { dirname, join, relative } from 'node:path';
import { batches } from '../basics/batches.ts';
import { replaceLink } from '../disk/links.ts';
import { checkWritable, look, syncDirectory, untouched } from '../disk/lookup.ts';
import { moveBack } from '../disk/move.ts';
import { hashFile } from '../disk/reading.ts';
import { refusalOf, Refused } from '../disk/refusals.ts';
import { companionOwners, directoryOfOwners } from '../folders/companion-names.ts';
import type { Refusal, Removal } from '../model/removal.ts';
import { isHeld, type JournalEntry } from '../store/journal.ts';
import { isMirrored, tidyBins } from './bins.ts';
import { BATCH_SIZE, type Context } from './context.ts';
import { withFoldersBack } from './emptied-folders.ts';
import { fateOf, settle } from './recovery.ts';
import { takeBackSidecars } from './sidecars.ts';

interface Undone extends Awaited<ReturnType<Removal['undo']>> {
  /** Every path that it may have changed. */
  touched: string[];
}

/** Puts back what a clean-up still holds. What is refused stays in its bin, for another try. */
export async function undo(context: Context, cleanupId: number): Promise<Undone> {
  const entries = context.journal.ofCleanup(cleanupId);
  const held = entries.filter(isHeld);
  const photos = held.filter(({ photo }) => photo);
  const refused = await withFoldersBack(context, cleanupId, () => restore(context, photos));

  const waiting = companionsOfHeldPhotos(entries);
  const companions = held.filter(({ photo, path }) => !photo && !waiting.has(path));
  refused.push(...(await restore(context, companions)));
  await tidyBins(held);
  const sidecars = await takeBackSidecars(context);
  const backOf = (some: JournalEntry[]): string[] =>
    some.filter(({ state }) => state === 'restored').map(({ path }) => path);
  return {
    restored: backOf(photos),
    refused: [...refused, ...sidecars.refused],
    touched: [...backOf(held), ...sidecars.paths],
  };
}

async function restore(context: Context, entries: JournalEntry[]): Promise<Refusal[]> {
  const refused: Refusal[] = [];
  const refuse = ({ path }: JournalEntry, error: unknown): void => {
    refused.push(refusalOf(path, error, 'put back'));
  };
  for (const batch of batches(entries, BATCH_SIZE)) {
    const ready: JournalEntry[] = [];
    const left = new Map<JournalEntry, 'restored' | 'lost'>();
    for (const entry of batch) {
      try {
        if (await look(entry.heldAt)) ready.push(await withFreePlace(context, entry));
        else left.set(entry, await fateOf(context, entry));
        if (left.get(entry) === 'lost') throw new Refused({ code: 'lost' });
      } catch (error) {
        refuse(entry, error);
      }
    }
    context.journal.record(left);
    context.journal.announce(ready, 'restoring');
    const failures = new Map<JournalEntry, unknown>();
    for (const entry of ready) await putBack(context, entry).catch((error) => failures.set(entry, error));
    for (const directory of new Set(ready.map(({ path }) => dirname(path)))) await syncDirectory(directory);
    await settle(context, ready);
    for (const entry of ready.filter(({ state }) => state !== 'restored')) {
      refuse(entry, failures.get(entry) ?? new Refused({ code: 'drive-away', folder: entry.folder }));
    }
  }
  return refused;
}

/** Throws unless the file can go back to where it was. */
async function withFreePlace({ drives }: Context, entry: JournalEntry): Promise<JournalEntry> {
  const { folder, path, heldAt } = entry;
  // A bin in Recently Removed is on the file's own drive. From a quarantine the file could land on another.
  if (!isMirrored(entry) && !(await drives.isPresent(entry))) throw new Refused({ code: 'drive-away', folder });
  await checkWritable(entry.bin);
  if (!entry.photo?.link && (await look(path))) throw new Refused({ code: 'name-taken', heldAt });
  return entry;
}

/** A link gives way only while it has the bytes of the file that comes back. */
async function putBack({ journal }: Context, entry: JournalEntry): Promise<void> {
  const { path, heldAt, photo } = entry;
  const link = photo?.link && (await look(path));
  if (!link) return moveBack(heldAt, path);
  const isUnchanged = link.isFile() && (await hashFile(path)) === (await hashFile(heldAt));
  if (!isUnchanged || !untouched(link, await look(path))) throw new Refused({ code: 'name-taken', heldAt });
  await replaceLink(entry, () => journal.dropLink(entry));
}

/** Beside the file that took their photo's name, these would pass for that file's own. */
function companionsOfHeldPhotos(entries: JournalEntry[]): Set<string> {
  const held = new Set(entries.filter(({ photo, state }) => photo && state === 'removed').map(({ path }) => path));
  const waiting = new Set<string>();
  for (const [directory, here] of Map.groupBy(entries, ({ path }) => directoryOfOwners(path))) {
    for (const [name, owners] of companionOwners(here.map(({ path }) => relative(directory, path)))) {
      if (owners.every((owner) => held.has(join(directory, owner)))) waiting.add(join(directory, name));
    }
  }
  return waiting;
}
