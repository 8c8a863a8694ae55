// Reads what a photo's companions hold.
import { hash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { onDisk } from '../disk/paths.ts';
import { isPlaceholder } from '../disk/reading.ts';
import { digestsOf } from '../imaging/tags/digests.ts';
import type { Companion } from '../model/companions.ts';
import { companionOwners, companionsByOwner, holdingOf } from './companion-names.ts';
import { parseObject, sidecarTags, TAKEOUT_BOOKKEEPING } from './sidecar-tags.ts';

/** A scan reads only the two ends of a longer file. Removal compares the whole. */
const END_BYTES = { recording: 1 << 16, sidecar: 1 << 22 };

/** The companions of each file of one directory that has any, from its names and their `nestedSidecars`. */
export function findCompanions(directory: string, names: string[]): Map<string, Companion[]> {
  const byOwner = [...companionsByOwner(companionOwners(names))];
  return new Map(byOwner.map(([owner, own]) => [owner, own.map((name) => readCompanion(directory, name))]));
}

export function readCompanion(directory: string, name: string): Companion {
  const path = join(directory, name);
  const holding = holdingOf(name) ?? 'edits';
  try {
    const bytes = readEnds(path, END_BYTES[holding === 'video' || holding === 'audio' ? 'recording' : 'sidecar']);
    const holds = (holding === 'notes' && takeoutHoldings(bytes)) || { [holding]: digest(bytes) };
    const { tags, isPortable } = sidecarTags(name, bytes) ?? {};
    return { name, holds, ...(tags && { tags: digestsOf(tags) }), ...(isPortable && { isPortable }) };
  } catch {
    // What can't be read equals no other file's companion.
    return { name, holds: { [holding]: digest(path) } };
  }
}

function readEnds(path: string, length: number): Buffer {
  const stats = lstatSync(onDisk(path));
  if (!stats.isFile() || isPlaceholder(path, stats)) throw new Error('Not a file on this drive');
  const file = openSync(onDisk(path), 'r');
  const read = (start: number, count: number): Buffer => {
    const bytes = Buffer.alloc(count);
    return bytes.subarray(0, readSync(file, bytes, 0, count, start));
  };
  try {
    if (stats.size <= 2 * length) return read(0, stats.size);
    return Buffer.concat([read(0, length), read(stats.size - length, length), Buffer.from(String(stats.size))]);
  } finally {
    closeSync(file);
  }
}

/** Undefined for another program's JSON, of which every byte counts. */
function takeoutHoldings(bytes: Buffer): Companion['holds'] | undefined {
  const { photoTakenTime, geoData, ...fields } = parseObject(bytes);
  if (!photoTakenTime?.timestamp) return undefined;
  const isPlaced = geoData?.latitude || geoData?.longitude;
  const isCamerasPlace = ['latitude', 'longitude'].every((axis) => geoData?.[axis] === fields.geoDataExif?.[axis]);
  const notes = Object.entries({ ...fields, geoData: isPlaced && !isCamerasPlace && geoData })
    .filter(([field, value]) => value && String(value) !== '' && !TAKEOUT_BOOKKEEPING.test(field))
    .sort(([first], [second]) => (first < second ? -1 : 1));
  return { ...(notes.length > 0 && { notes: digest(JSON.stringify(notes)) }), date: String(photoTakenTime.timestamp) };
}

function digest(data: string | Buffer): string {
  return hash('sha256', data, 'base64url').slice(0, 22);
}
