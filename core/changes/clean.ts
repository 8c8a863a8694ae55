// A clean-up goes batch by batch: check, write the journal, move, and record where each file ended up.
import { basename } from 'node:path';
import { look, untouched } from '../disk/lookup.ts';
import { moveAway, moveBack } from '../disk/move.ts';
import { causeOf } from '../disk/reading.ts';
import { Refused } from '../disk/refusals.ts';
import type { Removal } from '../model/removal.ts';
import type { JournalEntry, NewEntry } from '../store/journal.ts';
import type { MarkedFile } from '../store/marked-files.ts';
import { Bins, hideBins, openQuarantine, tidyBins } from './bins.ts';
import { BATCH_SIZE, type Context } from './context.ts';
import { addToManifest } from './manifest.ts';
import { settle } from './recovery.ts';
import { bytesFreed, Selection, type Approved } from './selection.ts';
import { takeBackSidecars } from './sidecars.ts';

/** Large files make shorter batches, so that a check is never old when its file moves. */
const BATCH_BYTES = 256 << 20;

export async function clean(context: Context, ids: number[], quarantine?: string): ReturnType<Removal['clean']> {
  const { journal, folders } = context;
  const now = new Date();
  const bins = new Bins(now, quarantine && (await openQuarantine(quarantine, folders.roots())));
  const selection = await Selection.of(context, ids, 'thorough');
  const removed: string[] = [];
  let cleanupId: number | undefined;

  for (const batch of batchesByWeight(selection.files)) {
    selection.inspector.forgetDirectories();
    const ready: { approved: Approved; entries: NewEntry[] }[] = [];
    for (const file of batch) {
      const approved = await selection.approve(file);
      if (!approved) continue;
      await entriesFor(approved, bins, selection).then(
        (entries) => ready.push({ approved, entries }),
        (error) => selection.refuse(file.path, error),
      );
    }
    if (ready.length === 0) continue;

    cleanupId ??= journal.startCleanup(now.getTime());
    const families = journal.add(
      cleanupId,
      ready.map(({ entries }) => entries),
    );
    const failures = new Map<JournalEntry, unknown>();
    for (const [, entries] of Map.groupBy(families.flat(), ({ bin }) => bin)) {
      await addToManifest(entries, now.getTime()).catch((error) => entries.forEach((one) => failures.set(one, error)));
    }
    for (const [index, family] of families.entries()) {
      if (failures.has(family[0])) continue;
      await moveFamily(ready[index].approved, family, selection).catch((error) => failures.set(family[0], error));
    }
    await settle(context, families.flat());
    await takeBackSidecars(context);
    for (const [photo] of families) {
      // One that failed, and then could not be put back either, is in the bin like the others.
      if (photo.state === 'removed' || !failures.has(photo)) removed.push(photo.path);
      else selection.refuse(photo.path, failures.get(photo));
    }
    await hideBins(families.flat());
    await tidyBins(families.flat().filter(({ state }) => state !== 'removed'));
  }
  return { cleanupId: (removed.length > 0 && cleanupId) || null, removed, refused: selection.refused };
}

function* batchesByWeight(files: MarkedFile[]): Generator<MarkedFile[]> {
  let batch: MarkedFile[] = [];
  let bytes = 0;
  for (const file of files) {
    batch.push(file);
    bytes += file.size;
    if (batch.length < BATCH_SIZE && bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  yield batch;
}

async function entriesFor(approved: Approved, bins: Bins, { inspector }: Selection): Promise<NewEntry[]> {
  const { file, stayer, stats, companions } = approved;
  const entries: NewEntry[] = [
    {
      ...(await bins.placeOf(file.path, file)),
      hash: file.hash,
      bytes: bytesFreed(stats),
      photo: {
        file: file.row,
        stayer: { path: stayer.path, hash: stayer.hash, dated: stayer.dated },
        chosen: file.chosen,
      },
    },
  ];
  for (const { path, stats } of companions) {
    const hash = await inspector.hash(path, stats);
    entries.push({ ...(await bins.placeOf(path, file)), hash, bytes: bytesFreed(stats), photo: null });
  }
  return entries;
}

/** Moves a photo and its companions, all or none. */
async function moveFamily(approved: Approved, [photo, ...rest]: JournalEntry[], selection: Selection): Promise<void> {
  const stats = await selection.checkPair(approved.file, approved.stayer);
  try {
    await moveAway(photo.path, photo.heldAt, stats);
    // Another program, or another library, may have taken the stayer at the same moment, counting on this file.
    await selection.inspector.stillStays(approved.stayer);
    for (const [index, companion] of approved.companions.entries()) await moveCompanion(companion, rest[index]);
  } catch (error) {
    for (const { path, heldAt } of [photo, ...rest]) {
      if ((await look(heldAt)) && !(await look(path))) await moveBack(heldAt, path);
    }
    throw error;
  }
}

async function moveCompanion(
  { path, owners, stats }: Approved['companions'][number],
  entry: JournalEntry,
): Promise<void> {
  // A file that shares it was to go too, but may have been refused since.
  if ((await Promise.all(owners.map(look))).some(Boolean)) return;
  try {
    if (!untouched(stats, await look(path))) throw new Refused({ code: 'changed-meanwhile' });
    await moveAway(path, entry.heldAt, stats);
  } catch (error) {
    throw new Refused({ code: 'companion-stays', name: basename(path), cause: causeOf(error) });
  }
}
