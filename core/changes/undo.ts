import { dirname, join, relative } from 'node:path';
import { batches } from '../basics/batches.ts';
import { look, namesIn, syncDirectory } from '../disk/lookup.ts';
import { moveBack } from '../disk/move.ts';
import { hashFile } from '../disk/reading.ts';
import { refusalOf, Refused } from '../disk/refusals.ts';
import { companionOwners, directoryOfOwners } from '../folders/companion-names.ts';
import type { Refusal, Removal } from '../model/removal.ts';
import type { JournalEntry, Journal } from '../store/journal.ts';
import { tidyBins } from './bins.ts';
import { BATCH_SIZE } from './context.ts';
import { settle } from './recovery.ts';

/** Puts back what a clean-up still holds. What is refused stays in its bin, for another try. */
export async function undo(journal: Journal, cleanupId: number): ReturnType<Removal['undo']> {
  const entries = journal.ofCleanup(cleanupId);
  const held = entries.filter(({ state }) => state !== 'restored' && state !== 'emptied');
  const photos = held.filter(({ photo }) => photo);
  const refused = await restore(journal, photos);

  const waiting = companionsOfHeldPhotos(entries);
  const companions = held.filter(({ photo, path }) => !photo && !waiting.has(path));
  refused.push(...(await restore(journal, companions)));
  await tidyBins(held);
  return { restored: photos.filter(({ state }) => state === 'restored').map(({ path }) => path), refused };
}

async function restore(journal: Journal, entries: JournalEntry[]): Promise<Refusal[]> {
  const refused: Refusal[] = [];
  const refuse = ({ path }: JournalEntry, error: unknown): void => {
    refused.push(refusalOf(path, error, 'put back'));
  };
  for (const batch of batches(entries, BATCH_SIZE)) {
    const ready = new Map<JournalEntry, 'held' | 'back'>();
    for (const entry of batch) {
      await whereabouts(entry).then(
        (where) => ready.set(entry, where),
        (error) => refuse(entry, error),
      );
    }
    journal.announce([...ready.keys()], 'restoring');
    const failures = new Map<JournalEntry, unknown>();
    for (const [entry, where] of ready) {
      if (where === 'held') await moveBack(entry.heldAt, entry.path).catch((error) => failures.set(entry, error));
    }
    for (const directory of new Set(batch.map(({ path }) => dirname(path)))) await syncDirectory(directory);
    await settle(journal, [...ready.keys()]);
    for (const entry of ready.keys()) {
      if (entry.state !== 'restored') refuse(entry, failures.get(entry) ?? 'its drive stopped answering');
    }
  }
  return refused;
}

/** `back`: the user has put it back by hand. Throws when it can't be restored. */
async function whereabouts({ folder, path, heldAt, hash, photo }: JournalEntry): Promise<'held' | 'back'> {
  const inPlace = await look(path);
  if (!(await look(heldAt))) {
    if (inPlace?.isFile() && (await hashFile(path)) === hash) return 'back';
    throw new Refused({ code: 'drive-away', folder: heldAt });
  }
  if (inPlace) throw new Refused({ code: 'name-taken', heldAt });
  // Making the folder again, or filling the mount point of an absent drive, would put the photo on the wrong one.
  const home = await look(folder);
  const isMountPoint = photo && home && String(home.dev) !== photo.file.device && (await namesIn(folder)).length === 0;
  if (!home || isMountPoint) throw new Refused({ code: 'drive-away', folder });
  return 'held';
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
