// A bin is the folder that one clean-up makes, in Recently Removed or in a quarantine, and fills with what it moves.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { UserError } from '../basics/errors.ts';
import { stampOf } from '../disk/drives.ts';
import { makeFolder, namesIn, realPath } from '../disk/lookup.ts';
import { isInside, onDisk, RECENTLY_REMOVED } from '../disk/paths.ts';
import { causeOf } from '../disk/reading.ts';
import { hide } from '../disk/windows.ts';
import type { Place } from '../store/journal.ts';

const MANIFEST = '.twinlens-manifest.jsonl';

type Held = Pick<Place, 'bin' | 'heldAt'>;
type Bin = Pick<Place, 'bin' | 'homeStamp'>;

/** Says where one clean-up puts each file. */
export class Bins {
  readonly #time: string;
  readonly #quarantine?: string;
  readonly #bins = new Map<string, Bin>();
  readonly #driveTops = new Map<string, string>();
  readonly #labels = new Map<string, string>();

  constructor(at: Date, quarantine?: string) {
    this.#time = at.toLocaleString('sv').replaceAll(':', '.');
    this.#quarantine = quarantine;
  }

  async placeOf(path: string, { folder, folderId }: Pick<Place, 'folder' | 'folderId'>): Promise<Place> {
    const top = this.#quarantine ? folder : await this.#driveTop(dirname(path), folder);
    const { bin, homeStamp } = await this.#binIn(this.#quarantine ?? join(top, RECENTLY_REMOVED));
    const heldAt = join(bin, this.#quarantine ? this.#labelOf(folder) : '', relative(top, path));
    return { folder, folderId, path, bin, heldAt, homeStamp };
  }

  /** No two bins have one name, so that each is known again under any path. */
  async #binIn(directory: string): Promise<Bin> {
    let known = this.#bins.get(directory);
    if (!known) {
      const bin = join(directory, `${this.#time} ${randomBytes(4).toString('hex')}`);
      this.#bins.set(directory, (known = { bin, homeStamp: (await stampOf(homeOf(bin))) ?? null }));
    }
    return known;
  }

  /** The added folder, unless another drive is mounted inside it. */
  async #driveTop(directory: string, folder: string): Promise<string> {
    if (directory === folder || !isInside(directory, folder)) return folder;
    let top = this.#driveTops.get(directory);
    if (!top) {
      const [here, above] = await Promise.all([directory, dirname(directory)].map((path) => fs.stat(onDisk(path))));
      top = here.dev === above.dev ? await this.#driveTop(dirname(directory), folder) : directory;
      this.#driveTops.set(directory, top);
    }
    return top;
  }

  /** Added folders share a quarantine, and may share a name. */
  #labelOf(folder: string): string {
    const name = basename(folder) || 'Drive';
    const taken = (label: string): boolean =>
      [...this.#labels].some(([other, used]) => other !== folder && used.toLowerCase() === label.toLowerCase());
    let label = name;
    for (let number = 2; taken(label); number++) label = `${name} ${number}`;
    this.#labels.set(folder, label);
    return label;
  }
}

/** Creates it, and returns where its bins go: inside an added folder, that is a hidden folder which no scan enters. */
export async function openQuarantine(directory: string, addedFolders: { path: string }[]): Promise<string> {
  try {
    await makeFolder(directory);
    const real = await realPath(directory);
    return addedFolders.some(({ path }) => isInside(real, path)) ? join(real, RECENTLY_REMOVED) : real;
  } catch (error) {
    throw new UserError(`Can't use ${directory} as a quarantine. ${causeOf(error)}`);
  }
}

export function isInBin(path: string, bins: string[]): boolean {
  return path.split(sep).includes(RECENTLY_REMOVED) || bins.some((bin) => isInside(path, bin));
}

/** The user's folder that a bin was made in. */
export function homeOf(bin: string): string {
  return basename(dirname(bin)) === RECENTLY_REMOVED ? dirname(dirname(bin)) : dirname(bin);
}

export function manifestOf(bin: string): string {
  return join(bin, MANIFEST);
}

/** Where a held file came from, if its bin mirrors the folder around it. A quarantine's does not. */
export function mirroredPath({ bin, heldAt }: Held): string {
  return join(homeOf(bin), relative(bin, heldAt));
}

export function isMirrored(place: Place): boolean {
  return place.path === mirroredPath(place);
}

/** A leading dot hides nothing on Windows, where other photo programs would then show what was removed. */
export function hideBins(places: Pick<Place, 'bin'>[]): void {
  if (process.platform === 'win32') hiddenFoldersOf(places).forEach(hide);
}

function hiddenFoldersOf(places: Pick<Place, 'bin'>[]): Set<string> {
  return new Set(places.map(({ bin }) => dirname(bin)).filter((path) => basename(path) === RECENTLY_REMOVED));
}

/** Removes the folders that these files have left empty. */
export async function tidyBins(places: Held[]): Promise<void> {
  const bins = new Set(places.map(({ bin }) => bin));
  for (const directory of [...foldersOf(places), ...hiddenFoldersOf(places)]) {
    const names = bins.has(directory) ? await namesIn(directory).catch(() => []) : [];
    if (String(names) === MANIFEST) await fs.unlink(onDisk(manifestOf(directory))).catch(() => undefined);
    await fs.rmdir(onDisk(directory)).catch(() => undefined);
  }
}

/**
 * The fewest files and folders that hold these files and nothing else, each with those that it holds.
 * A whole bin then reaches the trash as one folder, in one call, and a stranger's file never does.
 */
export async function wholeParts<Entry extends Held>(places: Entry[]): Promise<Map<string, Entry[]>> {
  const parts = new Map(places.map((place) => [place.heldAt, [place]]));
  for (const directory of foldersOf(places)) {
    const names = (await namesIn(directory).catch(() => [])).filter((name) => name !== MANIFEST);
    const children = names.map((name) => join(directory, name));
    if (children.length === 0 || !children.every((child) => parts.has(child))) continue;
    const inside = children.flatMap((child) => parts.get(child) ?? []);
    for (const child of children) parts.delete(child);
    parts.set(directory, inside);
  }
  return parts;
}

/** The folders between these files and their bins, the bins included, deepest first. */
function foldersOf(places: Held[]): string[] {
  const directories = new Set<string>();
  for (const { bin, heldAt } of places) {
    for (let at = dirname(heldAt); at.length >= bin.length && !directories.has(at); at = dirname(at))
      directories.add(at);
  }
  return [...directories].sort((a, b) => b.length - a.length);
}
