// A clean-up goes batch by batch: check, write the journal, move, and record where each file ended up.
import fs from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { makeLink } from '../disk/links.ts';
import { look, untouched } from '../disk/lookup.ts';
import { moveAway, moveBack } from '../disk/move.ts';
import { onDisk } from '../disk/paths.ts';
import { causeOf } from '../disk/reading.ts';
import { Refused } from '../disk/refusals.ts';
import type { Merged } from '../model/merge.ts';
import type { Cleaned, CleanOptions } from '../model/removal.ts';
import type { JournalEntry, NewEntry } from '../store/journal.ts';
import type { MarkedFile } from '../store/marked-files.ts';
import { Bins, hideBins, openQuarantine, tidyBins } from './bins.ts';
import { BATCH_SIZE, type Context } from './context.ts';
import { emptiedBy, removeFolders, type Origin } from './emptied-folders.ts';
import { addToManifest } from './manifest.ts';
import { settle } from './recovery.ts';
import { bytesFreed, mergedBy, Selection, type Approved } from './selection.ts';
import { takeBackSidecars, writeSidecar } from './sidecars.ts';

/** Large files make shorter batches, so that a check is never old when its file moves. */
const BATCH_BYTES = 256 << 20;

export async function clean(context: Context, files: MarkedFile[], options: CleanOptions): Promise<Cleaned> {
  const quarantine = options.quarantine && (await openQuarantine(resolve(options.quarantine), context.folders.roots()));
  const selection = await Selection.of(context, files, 'thorough', options);
  const cleaning = new Cleaning(context, selection, quarantine);
  for (const batch of batchesByWeight(files)) await cleaning.remove(batch);

  const { removed } = cleaning;
  const linked = removed.filter(({ photo }) => photo?.link).map(({ path }) => path);
  return {
    cleanupId: removed[0]?.cleanupId ?? null,
    removed: removed.map(({ path }) => path),
    refused: selection.refused,
    ...(options.merge && { merged: removed.flatMap(({ path }) => cleaning.merged.get(path) ?? []) }),
    ...(options.link && { linked }),
    ...(options.removeFolders && { removedFolders: await cleaning.removeEmptiedFolders(options.from) }),
  };
}

/** Entries that go together, and what moves them. */
interface Family {
  entries: NewEntry[];
  move(entries: JournalEntry[]): Promise<void>;
}

class Cleaning {
  /** The entries of the photos that have gone. */
  readonly removed: JournalEntry[] = [];
  /** By the photo's path, whether or not it went. */
  readonly merged = new Map<string, Merged[]>();
  readonly #context: Context;
  readonly #selection: Selection;
  readonly #at = new Date();
  readonly #bins: Bins;
  #id?: number;
  #checked = 0;

  constructor(context: Context, selection: Selection, quarantine?: string) {
    this.#context = context;
    this.#selection = selection;
    this.#bins = new Bins(this.#at, quarantine);
  }

  async remove(batch: MarkedFile[]): Promise<void> {
    const selection = this.#selection;
    selection.inspector.forgetDirectories();
    const families: Family[] = [];
    for (const file of batch) {
      // Reading the two files is nearly all of the work.
      this.#context.onProgress({ phase: 'moving', done: this.#checked++, total: selection.files.length });
      const approved = await selection.approve(file);
      if (!approved) continue;
      const move: Family['move'] = (entries) => moveFamily(this.#context, approved, entries, selection);
      this.merged.set(file.path, mergedBy(approved));
      await entriesFor(approved, this.#bins, selection).then(
        (entries) => families.push({ entries, move }),
        (error) => selection.refuse(file.path, error),
      );
    }
    for (const [photo, failure] of await this.#transfer(families)) {
      // One that failed, and then could not be put back either, is in the bin like the others.
      if (photo.state === 'removed' || !failure) this.removed.push(photo);
      else selection.refuse(photo.path, failure);
    }
  }

  /** A folder that can't be removed stays, and is not among those that it gives. */
  async removeEmptiedFolders(within?: string): Promise<string[]> {
    const cleanupId = this.#id;
    if (cleanupId === undefined) return [];
    const gone = this.#context.journal
      .ofCleanup(cleanupId)
      .filter(({ state, photo }) => state === 'removed' && !photo?.link);
    const folders = await emptiedBy(this.#context, gone, within);
    const litter = folders.flatMap((folder) => folder.litter.map((path) => this.#litter({ ...folder, path })));
    await this.#transfer(
      (await Promise.allSettled(litter)).flatMap((one) => (one.status === 'fulfilled' ? one.value : [])),
    );
    return (await removeFolders(this.#context, cleanupId, folders)).sort();
  }

  async #litter(origin: Origin): Promise<Family> {
    const stats = await fs.lstat(onDisk(origin.path));
    const hash = await this.#selection.inspector.hash(origin.path, stats);
    return {
      entries: [{ ...(await this.#bins.placeOf(origin.path, origin)), hash, bytes: bytesFreed(stats), photo: null }],
      move: ([{ path, heldAt }]) => moveAway(path, heldAt, stats),
    };
  }

  /** Gives the first entry of each family, with the error if it failed. */
  async #transfer(families: Family[]): Promise<[JournalEntry, unknown][]> {
    if (families.length === 0) return [];
    const { journal } = this.#context;
    this.#id ??= journal.startCleanup(this.#at.getTime());
    const announced = journal.add(
      this.#id,
      families.map(({ entries }) => entries),
    );
    const all = announced.flat();
    const failures = new Map<JournalEntry, unknown>();
    for (const entries of Map.groupBy(all, ({ bin }) => bin).values()) {
      await addToManifest(entries, this.#at.getTime()).catch((error) =>
        entries.forEach((one) => failures.set(one, error)),
      );
    }
    for (const [index, entries] of announced.entries()) {
      if (!failures.has(entries[0]))
        await families[index].move(entries).catch((error) => failures.set(entries[0], error));
    }
    await settle(this.#context, all);
    await takeBackSidecars(this.#context);
    hideBins(all);
    await tidyBins(all.filter(({ state }) => state !== 'removed'));
    return announced.map(([first]) => [first, failures.get(first)]);
  }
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
  const { file, stayer, stats, companions, isLinked, merge, inSidecars } = approved;
  const entries: NewEntry[] = [
    {
      ...(await bins.placeOf(file.path, file)),
      hash: file.hash,
      bytes: bytesFreed(stats),
      photo: {
        file: file.row,
        stayer: { path: stayer.path, hash: stayer.hash, dated: stayer.dated },
        chosen: file.chosen,
        ...(isLinked && { link: { inode: stats.ino } }),
        ...(merge && { merged: true }),
        ...(inSidecars && { inSidecars }),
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
async function moveFamily(
  context: Context,
  approved: Approved,
  [photo, ...rest]: JournalEntry[],
  selection: Selection,
): Promise<void> {
  const stats = await selection.checkPair(approved.file, approved.stayer);
  if (approved.merge) await writeSidecar(context, photo, approved.merge.path, approved.merge.edit);
  try {
    await moveAway(photo.path, photo.heldAt, stats);
    // Another program, or another library, may have taken the stayer at the same moment, counting on this file.
    await selection.inspector.stillStays(approved.stayer);
    for (const [index, companion] of approved.companions.entries()) await moveCompanion(companion, rest[index]);
    if (approved.isLinked) await makeLink(approved.stayer.path, photo, stats);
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
