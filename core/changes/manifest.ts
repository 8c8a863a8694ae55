// A bin describes itself, so that its files can be restored without the library that moved them.
// The manifest has a line of JSON for each file, written before the file moves.
import fs from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { makeFolder } from '../disk/lookup.ts';
import { isInside, onDisk } from '../disk/paths.ts';
import type { JournalEntry, NewEntry } from '../store/journal.ts';
import { isMirrored, manifestOf, mirroredPath } from './bins.ts';
import type { Line } from './manifest-line.ts';

/** A file of a manifest. `of` is where the photo that a companion went with is held. */
export type Listed = Pick<NewEntry, 'path' | 'heldAt' | 'hash' | 'bytes' | 'photo'> & { at: number; of?: string };

/** Adds entries of one bin, and of the clean-up that began `at` that time. */
export async function addToManifest(entries: JournalEntry[], at: number): Promise<void> {
  const [{ bin }] = entries;
  const names = new Map(entries.map(({ id, heldAt }) => [id, relative(bin, heldAt).replaceAll(sep, '/')]));
  const lines = entries.map((entry) => ({
    at,
    name: names.get(entry.id),
    from: isMirrored(entry) ? undefined : entry.path,
    hash: entry.hash,
    bytes: entry.bytes,
    photo: entry.photo ? { ...entry.photo, file: undefined } : undefined,
    of: names.get(entry.photoEntryId ?? 0),
  }));
  await makeFolder(bin);
  const file = await fs.open(onDisk(manifestOf(bin)), 'a');
  try {
    // Each line begins with its break, so that one which a crash cut short spoils no other.
    await file.appendFile(lines.map((line) => `\n${JSON.stringify(line)}`).join(''));
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Leaves out what it can't understand, and any name that leads out of the bin. */
export async function readManifest(bin: string): Promise<Listed[]> {
  const text = await fs.readFile(onDisk(manifestOf(bin)), 'utf8').catch(() => '');
  if (!text) return [];
  const { parseLine } = await import('./manifest-line.ts');
  const lines = text.split('\n').flatMap((line): Line | [] => parseLine(line) ?? []);
  return [...new Map(lines.map((line) => [join(bin, line.name), line]))]
    .filter(([heldAt]) => heldAt !== bin && isInside(heldAt, bin))
    .map(([heldAt, { at, from, hash, bytes, photo, of }]) => ({
      at,
      heldAt,
      path: from ? join(from) : mirroredPath({ bin, heldAt }),
      hash,
      bytes,
      photo: photo ?? null,
      of: of && join(bin, of),
    }));
}
