// Companions are the files that belong to a photo by their names. This says which they are, and whose.
import { basename, dirname, join, parse, sep } from 'node:path';
import { namesIn } from '../disk/lookup.ts';
import { looksLikePicture } from '../imaging/formats.ts';
import type { Holding } from '../model/companions.ts';

const KINDS: [name: RegExp, holding: Holding][] = [
  [/.\.(xmp|aae|acr|arp|dop|on1|pp3|cos|comask|icm|lcc|nksc)$/is, 'edits'],
  [/.\.(mov|mp4|mp(~\d+)?)$/is, 'video'],
  [/.\.wav$/is, 'audio'],
  [/.\.json$/is, 'notes'],
  // Older cameras keep the EXIF of a video or a RAW file in a small JPEG beside it.
  [/.\.thm$/is, 'thumbnail'],
];

/** Capture One and Nikon's editors keep their sidecars in folders beside the photos: these, and what they hold. */
const SIDECAR_FOLDER = /^(CaptureOne|NKSC_PARAM)$/i;
const CAPTURE_ONE_SETTINGS = /^Settings\d*$/i;

/** Takeout adds this to a photo's name, cuts the whole to a length, and then adds any number, and `.json`. */
const TAKEOUT = { middle: '.supplemental-metadata', length: 46 };

/** What a file of this name adds to a photo, if it belongs to one. */
export function holdingOf(name: string): Holding | undefined {
  return KINDS.find(([pattern]) => pattern.test(name))?.[1];
}

/** A sidecar is nothing without its file. A video that belongs to no photo is a file of its own. */
export function isSidecarName(name: string): boolean {
  return (holdingOf(name) ?? 'video') !== 'video';
}

/** The sidecars in the folders that editors make among a directory's names, each by its path from the directory. */
export async function nestedSidecars(directory: string, names: string[]): Promise<string[]> {
  const namesBelow = async (folder: string): Promise<string[]> => {
    const inside = await namesIn(join(directory, folder)).catch((error: NodeJS.ErrnoException) => {
      // One that can't be listed may hold any photo's edits, and so fails the listing of its directory.
      if (error.code !== 'ENOTDIR' && error.code !== 'ENOENT') throw error;
      return [];
    });
    const deeper = inside.filter((name) => CAPTURE_ONE_SETTINGS.test(name)).map((name) => join(folder, name));
    const sidecars = inside.filter((name) => holdingOf(name) === 'edits').map((name) => join(folder, name));
    return sidecars.concat(...(await Promise.all(deeper.map(namesBelow))));
  };
  return (await Promise.all(names.filter((name) => SIDECAR_FOLDER.test(name)).map(namesBelow))).flat();
}

/** The directory of the photos whose companion may be at this path. */
export function directoryOfOwners(path: string): string {
  const directory = dirname(path);
  const folder = CAPTURE_ONE_SETTINGS.test(basename(directory)) ? dirname(directory) : directory;
  return SIDECAR_FOLDER.test(basename(folder)) ? dirname(folder) : directory;
}

/** For each file among the names of one directory that has companions, their names. */
export function companionsByOwner(owners: Map<string, string[]>): Map<string, string[]> {
  const companions = new Map<string, string[]>();
  for (const [companion, files] of owners) {
    for (const file of files) companions.set(file, [...(companions.get(file) ?? []), companion]);
  }
  return companions;
}

/** For each companion among the names of one directory and its `nestedSidecars`, the files that it belongs to. */
export function companionOwners(allNames: string[]): Map<string, string[]> {
  // macOS keeps a file's attributes in `._NAME` on foreign drives, and moves that with the file.
  const names = allNames.filter((name) => !basename(name).startsWith('._'));
  const companions = names.filter(holdingOf).sort();
  const owners = new Map<string, string[]>();
  if (companions.length === 0) return owners;

  const files = new NameIndex(names.filter((name) => !isSidecarName(name) && !name.includes(sep)));
  const photosOf = (name: string): string[] =>
    holdingOf(name) === 'video' ? videoStems(folded(name)).flatMap(files.withStem).filter(mayBePhoto) : [];
  // The sidecar of a Live video follows the video to its photo.
  const throughVideo = (file: string): string[] => (photosOf(file).length > 0 ? photosOf(file) : [file]);
  for (const name of companions) {
    const found = isSidecarName(name) ? subjectsOf(name, files).flatMap(throughVideo) : photosOf(name);
    if (found.length > 0) owners.set(name, [...new Set(found)]);
  }
  return owners;
}

/** Finds files by their `folded` names. */
class NameIndex {
  readonly named: (name: string) => string[];
  readonly withStem: (stem: string) => string[];
  readonly cutTo: (cutName: string) => string[];

  constructor(names: string[]) {
    const by = (keysOf: (name: string) => string[]): ((key: string) => string[]) => {
      const entries = names.flatMap((name) => keysOf(folded(name)).map((key) => ({ key, name })));
      const index = Map.groupBy(entries, ({ key }) => key);
      return (key) => (index.get(key) ?? []).map(({ name }) => name);
    };
    this.named = by((name) => [name]);
    this.withStem = by((name) => [parse(name).name]);
    this.cutTo = by(takeoutCuts);
  }
}

function folded(name: string): string {
  return name.normalize().toLowerCase();
}

function mayBePhoto(name: string): boolean {
  return looksLikePicture(name) || parse(name).ext === '';
}

/** The photos of `IMG.MOV`, `IMG_HEVC.MOV` (iCloud downloads) and `PXL.MP` (Pixel) are `IMG.*` and `PXL.MP.*`. */
function videoStems(name: string): string[] {
  const { name: stem, ext } = parse(name);
  const [plain, number] = withoutNumber(stem);
  return [stem, stem.replace(/_hevc$/, ''), name, plain + ext + number];
}

/** The files that a sidecar describes. */
function subjectsOf(sidecar: string, files: NameIndex): string[] {
  const { name: stem, ext } = parse(folded(sidecar));
  if (ext === '.json') return takeoutSubjects(stem, files);
  // An iPhone's `IMG_O1234.AAE` holds what the camera itself adjusted in `IMG_1234`. Photos exports it as `NAME_O.AAE`.
  const original = ext === '.aae' ? files.withStem(stem.replace(/(?<=^img_|^[a-z]{4})o(?=\d)|_o$/, '')) : [];
  return [...files.named(stem), ...files.withStem(stem), ...original];
}

function takeoutSubjects(stem: string, files: NameIndex): string[] {
  const [plain, number] = withoutNumber(stem);
  const middle = plain.slice(plain.lastIndexOf('.'));
  const title = TAKEOUT.middle.startsWith(middle) ? plain.slice(0, -middle.length) : plain;
  const { name, ext } = parse(title);
  const exact = files.named(name + number + ext);
  return exact.length > 0 ? exact : [...files.withStem(title + number), ...files.cutTo(stem)];
}

/** How Takeout may have cut a long name. It sometimes leaves the number of a second file out of its sidecar's name. */
function takeoutCuts(name: string): string[] {
  if (name.length <= TAKEOUT.length) return [];
  const { name: stem, ext } = parse(name);
  const [plain, number] = withoutNumber(stem);
  return [name.slice(0, TAKEOUT.length), (plain + ext).slice(0, TAKEOUT.length) + number];
}

/** `IMG(2)` is `IMG` and `(2)`. */
function withoutNumber(stem: string): [plain: string, number: string] {
  const number = /\(\d+\)$/.exec(stem)?.[0] ?? '';
  return [stem.slice(0, stem.length - number.length), number];
}
