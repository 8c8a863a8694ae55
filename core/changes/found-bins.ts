// After a scan has listed the folders, the journal is made to agree with the bins that are really there.
import { basename, join, relative } from 'node:path';
import { stampOf } from '../disk/drives.ts';
import { exists, namesIn } from '../disk/lookup.ts';
import { isInside, RECENTLY_REMOVED } from '../disk/paths.ts';
import { hashFile } from '../disk/reading.ts';
import { rootOf } from '../store/folders.ts';
import { isHeld, type JournalEntry, type Place } from '../store/journal.ts';
import { homeOf, isMirrored, manifestOf, mirroredPath, tidyBins } from './bins.ts';
import type { Context } from './context.ts';
import { addToManifest, readManifest } from './manifest.ts';
import { fateOf, recordKnown } from './recovery.ts';

/** `places` are bins, and Recently Removed folders. */
export async function reconcileBins(context: Context, places: string[]): Promise<void> {
  const { journal } = context;
  const known = new Set([...journal.bins(), ...journal.lostBins()]);
  const missing = new Set<string>();
  for (const bin of known) if (!(await exists(bin))) missing.add(bin);

  for (const bin of await binsAt(places)) {
    if (!known.has(bin) && !(await follow(context, bin, missing))) await adopt(context, bin);
  }
  for (const bin of missing) {
    const entries = journal.inBin(bin, 'removed');
    // One file answers for the drive, which spares asking about each on every scan while it is away.
    if (entries.length === 0 || !(await fateOf(context, entries[0]).catch(() => undefined))) continue;
    await recordKnown(journal, entries, (entry) => fateOf(context, entry));
  }
  for (const bin of journal.lostBins().filter((lost) => !missing.has(lost))) {
    await recordKnown(journal, journal.inBin(bin, 'lost'), async ({ heldAt }) =>
      (await exists(heldAt)) ? 'removed' : undefined,
    );
  }
  for (const bin of journal.bins()) if (!missing.has(bin)) await describe(context, bin);
}

async function binsAt(places: string[]): Promise<Set<string>> {
  const bins = new Set<string>();
  for (const place of places) {
    if (basename(place) !== RECENTLY_REMOVED) bins.add(place);
    else for (const name of await namesIn(place).catch(() => [])) bins.add(join(place, name));
  }
  return bins;
}

/** Recently Removed travels with its folder, as when a drive returns under another path. */
async function follow(context: Context, bin: string, missing: Set<string>): Promise<boolean> {
  for (const old of missing) {
    if (basename(old) !== basename(bin)) continue;
    const entries = context.journal.inBin(old);
    const moved = await Promise.all(entries.map((entry) => movedTo(context, bin, entry)));
    if (!(await holdsAny(moved))) continue;
    context.journal.relocate(moved);
    return missing.delete(old);
  }
  return false;
}

/** The name is no proof: older clean-ups gave theirs to a bin on each drive. */
async function holdsAny(entries: JournalEntry[]): Promise<boolean> {
  for (const { heldAt, hash } of entries) if ((await hashFile(heldAt).catch(() => '')) === hash) return true;
  return false;
}

async function movedTo(context: Context, bin: string, entry: JournalEntry): Promise<JournalEntry> {
  const held = { bin, heldAt: join(bin, relative(entry.bin, entry.heldAt)) };
  // A quarantine inside the added folder shows where that folder is now. One outside it shows nothing.
  const inFolder = entry.bin.slice(entry.folder.length);
  const folder = isInside(entry.bin, entry.folder) && bin.endsWith(inFolder) ? bin.slice(0, -inFolder.length) : '';
  const path = isMirrored(entry)
    ? mirroredPath(held)
    : join(folder || entry.folder, relative(entry.folder, entry.path));
  return { ...entry, ...held, ...(await originOf(context, bin, path)) };
}

/** A clean-up by another library, or by one that was lost. A file is never restored outside the added folders. */
async function adopt(context: Context, bin: string): Promise<void> {
  const listed = await readManifest(bin);
  const held = [];
  for (const file of listed) {
    const origin = (await exists(file.heldAt)) && (await originOf(context, bin, file.path));
    if (origin) held.push({ ...file, ...origin, bin });
  }
  if (held.length === 0) return tidyBins(listed.map(({ heldAt }) => ({ bin, heldAt })));
  context.journal.adopt(held[0].at, [...Map.groupBy(held, ({ of, heldAt }) => of ?? heldAt).values()]);
}

async function originOf(
  { folders }: Context,
  bin: string,
  path: string,
): Promise<Omit<Place, 'bin' | 'heldAt'> | null> {
  const root = rootOf(path, folders.roots());
  return root ? { path, folder: root.path, folderId: root.id, homeStamp: (await stampOf(homeOf(bin))) ?? null } : null;
}

/** A bin of an older version has no manifest. On a read-only drive it stays without. */
async function describe({ journal }: Context, bin: string): Promise<void> {
  if (await exists(manifestOf(bin))) return;
  const entries = journal.inBin(bin).filter(isHeld);
  await addToManifest(entries, journal.timeOf(entries[0].cleanupId)).catch(() => undefined);
}
