// Works out where each lacking file goes. Files that belong together by their names keep belonging together, and
// never come to lie beside a stranger of their name, whose sidecars would pass for theirs.
import { basename, dirname, extname, join, parse, relative, sep } from 'node:path';
import { localDate } from '../../basics/dates.ts';
import type { Assessment } from '../../coverage/assessor.ts';
import { look } from '../../disk/lookup.ts';
import { BIN_NAME, canonical, isInside, RECENTLY_REMOVED } from '../../disk/paths.ts';
import { refusalOf, Refused } from '../../disk/refusals.ts';
import { companionOwners } from '../../folders/companion-names.ts';
import { readCompanion } from '../../folders/companions.ts';
import { isHeld } from '../../model/archive.ts';
import type { Refusal } from '../../model/removal.ts';
import type { Copy } from '../../store/imports.ts';
import { Destination, folded } from './destination.ts';

export interface Route {
  /** Both canonical. */
  from: string;
  into: string;
  byDate: boolean;
}

export interface ImportPlan {
  copies: Copy[];
  refused: Refusal[];
}

/** The files of a directory that differ only in their extensions, as a RAW file and its JPEG, with their companions. */
interface Family {
  files: Assessment[];
  companions: Assessment[];
}

const isLacking = (file: Assessment): boolean => !isHeld(file) && file.status !== 'unreadable';

export async function planImport(files: Assessment[], route: Route, signal: AbortSignal): Promise<ImportPlan> {
  const unreadable = files.filter(({ status }) => status === 'unreadable');
  const plan: ImportPlan = {
    copies: [],
    refused: unreadable.map(({ path, reason }) =>
      refusalOf(path, new Refused({ code: 'not-copied', why: reason }), 'copied'),
    ),
  };
  const destination = new Destination(signal);
  for (const family of familiesOf(files)) {
    const wanted = wantedOf(family);
    if (wanted.length === 0) continue;
    try {
      plan.copies.push(...(await place(family, wanted, directoryFor(family, route), destination)));
    } catch (error) {
      signal.throwIfAborted();
      plan.refused.push(...wanted.map(({ path }) => refusalOf(path, error, 'copied')));
    }
  }
  return plan;
}

function familiesOf(files: Assessment[]): Iterable<Family> {
  const keyOf = (path: string): string => join(dirname(path), '/') + folded(parse(path).name);
  const families = new Map<string, Family>();
  const familyOf = (key: string): Family =>
    families.get(key) ?? (families.set(key, { files: [], companions: [] }).get(key) as Family);
  for (const file of files) {
    if (!file.owners) familyOf(keyOf(file.path)).files.push(file);
    for (const key of new Set(file.owners?.map(keyOf))) familyOf(key).companions.push(file);
  }
  return families.values();
}

/** A lacking file comes with all its companions, and a lacking companion with its file. */
function wantedOf({ files, companions }: Family): Assessment[] {
  const companionsOf = ({ path }: Assessment): Assessment[] =>
    companions.filter(({ owners }) => owners?.includes(path));
  const owners = files.filter((file) => [file, ...companionsOf(file)].some(isLacking));
  return [...new Set([...owners, ...owners.flatMap(companionsOf)])].filter(({ status }) => status !== 'unreadable');
}

function directoryFor(family: Family, { from, into, byDate }: Route): string {
  const day = byDate && dateOf(family).slice(0, 10);
  const parts = day ? [day.slice(0, 4), day] : relative(from, dirname(family.files[0].path)).split(sep);
  const directory = join(into, ...parts.map(ordinaryName));
  if (isInside(canonical(directory), from)) throw new Refused({ code: 'into-source', directory });
  return directory;
}

/** Under their own names, the copies of Recently Removed and its bins would be taken for bins, and could be emptied. */
function ordinaryName(folder: string): string {
  if (folder === RECENTLY_REMOVED) return folder.slice(1);
  return BIN_NAME.test(folder) ? folder.slice(0, folder.lastIndexOf(' ')) : folder;
}

/** The capture time, from a file or from a Takeout sidecar, or else the time of the file. */
function dateOf({ files, companions }: Family): string {
  const takenAt = files.map(({ facts }) => facts?.metadata.takenAt).find(Boolean);
  if (takenAt) return takenAt;
  const seconds = companions.map(({ path }) => Number(readCompanion(dirname(path), basename(path)).holds.date));
  return localDate(1000 * (seconds.find(Boolean) ?? 0) || files[0].modifiedAt);
}

/** Under the first name that is free: `IMG`, `IMG (2)`, and so on. What is there already is not copied again. */
async function place(
  family: Family,
  wanted: Assessment[],
  directory: string,
  destination: Destination,
): Promise<Copy[]> {
  const members = [...family.files, ...family.companions];
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? '' : ` (${number})`;
    const targetOf = (file: Assessment): string => join(directory, renamed(file, family, suffix));
    const targets = members.map((file) => ({ source: file.path, path: targetOf(file) }));
    const present = await destination.admit(parse(family.files[0].path).name + suffix, targets);
    if (!present) continue;
    // The library lists one name of a hard link, and no check would find what is put beside another.
    if (await hasHardLink(wanted.filter(({ path, owners }) => !owners && present.has(path)).map(targetOf))) continue;
    const missing = wanted.filter(({ path }) => !present.has(path));
    // The check has compared it with that very file, and found that it holds more, such as a Finder tag.
    if (missing.length === 0 && wanted.some((file) => isLacking(file) && file.in === targetOf(file))) continue;
    const copies = [];
    for (const file of missing) copies.push(await destination.reserve(file, targetOf(file)));
    return copies;
  }
}

async function hasHardLink(paths: string[]): Promise<boolean> {
  return (await Promise.all(paths.map(look))).some((stats) => stats && stats.nlink > 1);
}

/** A member's path from the family's directory, with the suffix where the rules for companions look for it. */
function renamed({ path, owners }: Assessment, { files }: Family, suffix: string): string {
  const name = relative(dirname(files[0].path), path);
  if (!suffix) return name;
  const { name: stem, ext } = parse(files.find((file) => owners?.includes(file.path))?.path ?? path);
  const owner = stem + suffix + ext;
  if (!owners) return owner;
  const rest = folded(basename(name)).startsWith(folded(stem)) ? basename(name).slice(stem.length) : extname(name);
  const usual = join(dirname(name), stem + suffix + rest);
  return companionOwners([owner, usual]).has(usual) ? usual : join(dirname(name), stem + suffix + extname(name));
}
