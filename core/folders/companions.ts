// Companions are the files that belong to a photo by their names: sidecars, and a Live Photo's video.
import { hash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { join, parse } from 'node:path';
import { onDisk } from '../disk/paths.ts';
import { isPlaceholder } from '../disk/reading.ts';
import type { Companion } from '../model/companions.ts';

const COMPANION = /.\.(xmp|aae|acr|dop|on1|pp3|mov|json)$/is;
const VIDEO = /\.mov$/i;
const TAKEOUT = /\.json$/i;
/** Google cuts the middle part short in long names, and numbers the second `IMG.jpg` after the extension. */
const TAKEOUT_MIDDLE = '.supplemental-metadata';

/** A scan reads only the two ends of a longer file. Removal compares the whole. */
const SAMPLE_BYTES = { video: 1 << 16, sidecar: 1 << 22 };

export function isCompanionName(name: string): boolean {
  return COMPANION.test(name) && !name.startsWith('._');
}

/** The companions of each file of one directory that has any. A companion may be shared by several files. */
export function findCompanions(directory: string, names: string[]): Map<string, Companion[]> {
  const found = new Map<string, Companion[]>();
  for (const [name, owners] of companionOwners(names)) {
    const companion = readCompanion(directory, name);
    for (const owner of owners) found.set(owner, [...(found.get(owner) ?? []), companion]);
  }
  return found;
}

/** For each companion among the names of one directory, the files that it belongs to. */
export function companionOwners(names: string[]): Map<string, string[]> {
  const owners = new Map<string, string[]>();
  const companions = names.filter(isCompanionName).sort();
  if (companions.length === 0) return owners;

  const others = names.filter((name) => !isCompanionName(name));
  const byName = Map.groupBy(others, folded);
  const byStem = Map.groupBy(others, (name) => parse(folded(name)).name);
  for (const name of companions) {
    const subject = subjectOf(folded(name));
    const found = new Set([
      ...(byName.get(subject) ?? []),
      ...(TAKEOUT.test(name) ? [] : (byStem.get(subject) ?? [])),
      // The sidecar of a Live video follows the video.
      ...(VIDEO.test(subject) ? (byStem.get(parse(subject).name) ?? []) : []),
    ]);
    if (found.size > 0) owners.set(name, [...found]);
  }
  return owners;
}

export function readCompanion(directory: string, name: string): Companion {
  const path = join(directory, name);
  const holding = VIDEO.test(name) ? 'video' : TAKEOUT.test(name) ? 'notes' : 'edits';
  try {
    const bytes = readEnds(path, SAMPLE_BYTES[holding === 'video' ? 'video' : 'sidecar']);
    return { name, holds: holding === 'notes' ? takeoutHoldings(bytes) : { [holding]: digest(bytes) } };
  } catch {
    // What can't be read equals no other file's companion.
    return { name, holds: { [holding]: digest(path) } };
  }
}

function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/** The name, or the name without its extension, of the file that a companion describes. */
function subjectOf(name: string): string {
  if (!TAKEOUT.test(name)) return parse(name).name;
  const [, plain = '', number = ''] = /^(.*?)(\(\d+\))?\.json$/s.exec(name) ?? [];
  const middle = plain.slice(plain.lastIndexOf('.'));
  const subject = parse(TAKEOUT_MIDDLE.startsWith(middle) ? plain.slice(0, -middle.length) : plain);
  return subject.name + number + subject.ext;
}

function readEnds(path: string, length: number): Buffer {
  const stats = lstatSync(onDisk(path));
  if (!stats.isFile() || isPlaceholder(stats)) throw new Error('Not a file on this drive');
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

/** Two exports of one photo differ in their titles, links and view counts, which are nothing to keep. */
function takeoutHoldings(bytes: Buffer): Companion['holds'] {
  const { description, people, favorited, geoData, geoDataExif, photoTakenTime } = JSON.parse(bytes.toString());
  const placeIsAdded = geoData?.latitude && geoData.latitude !== geoDataExif?.latitude;
  const notes = [description, people?.length && people, favorited, placeIsAdded && geoData].filter(Boolean);
  return {
    ...(notes.length > 0 && { notes: digest(JSON.stringify(notes)) }),
    ...(photoTakenTime?.timestamp && { date: String(photoTakenTime.timestamp) }),
  };
}

function digest(data: string | Buffer): string {
  return hash('sha256', data, 'base64url').slice(0, 22);
}
