// Works out which record a changed file continues, because the user's decisions hang on the record's id.
import { basename, sep } from 'node:path';
import type { Pace } from '../basics/pace.ts';
import { isAbsence } from '../disk/drives.ts';
import { prefixOf } from '../disk/paths.ts';
import { lstat, NO_INODE, type ListedFile } from '../folders/walker.ts';
import type { FileRecord, FileState, FileStore } from '../store/files.ts';
import type { Root } from '../store/folders.ts';

/** A file that is not as the library has it. */
export interface Arrival {
  entry: ListedFile;
  /** Its record, when that is known without reading it. */
  previous?: FileRecord;
}

export function sameSizeAndDate(a: FileState, b: Pick<FileState, 'size' | 'modifiedAt'>): boolean {
  return a.size === b.size && a.modifiedAt === b.modifiedAt;
}

/** The name counts because a FAT drive keeps no real inode or ctime, and a burst's RAW files are of one size. */
export function isUntouched(record: FileRecord, entry: ListedFile): boolean {
  return (
    sameSizeAndDate(record, entry) &&
    record.changedAt === entry.changedAt &&
    basename(record.path) === basename(entry.path)
  );
}

export class Identities {
  readonly #files: FileStore;
  readonly #roots: Root[];
  /** The records whose file is not at their path as it was. */
  readonly #departed = new Map<number, FileRecord>();
  readonly #claimed = new Set<number>();
  /** The departed that may turn up under a new inode. */
  #byContent = new Map<number | null, FileRecord[]>();

  constructor(files: FileStore, roots: Root[]) {
    this.#files = files;
    this.#roots = roots;
  }

  /** Pairs entries with departed records by path and inode, and drops the second names of one file. */
  async pair(entries: ListedFile[], departedIds: Iterable<number>, pace: Pace): Promise<Arrival[]> {
    for (const id of departedIds) {
      const record = this.#files.byId(id);
      if (record) this.#departed.set(id, record);
      await pace();
    }
    const atPath = new Map([...this.#departed.values()].map((record) => [record.path, record]));
    const arrivals = entries.map((entry): Arrival => {
      const here = atPath.get(entry.path);
      const stayed = here && (here.inode === entry.inode || isUntouched(here, entry) || entry.problem);
      return { entry, previous: stayed ? here : undefined };
    });

    // Files that stayed go first, so that of several names the known one is kept.
    const met = new Set<string>();
    const secondNames = new Set<Arrival>();
    for (const arrival of arrivals.toSorted((a, b) => Number(!a.previous) - Number(!b.previous))) {
      if (!(await this.#identify(arrival, met))) secondNames.add(arrival);
      else if (arrival.previous) this.#claimed.add(arrival.previous.id);
      await pace();
    }

    // A file of the same size in a record's place is probably that file, restored, and gets the first claim.
    const replaced = new Set(
      entries.filter(({ path, size }) => atPath.get(path)?.size === size).map(({ path }) => path),
    );
    const movable = this.unclaimed().filter(({ path }) => !replaced.has(path));
    this.#byContent = Map.groupBy(movable, (record) => record.contentId);
    return arrivals.filter((arrival) => !secondNames.has(arrival));
  }

  /** The record of a file that was read: one with its content that has left its place, or else the one in its place. */
  claim(entry: ListedFile, contentId: number | null): FileRecord | undefined {
    const isFree = (record?: FileRecord): boolean => record !== undefined && !this.#claimed.has(record.id);
    const here = [this.#files.byPath(entry.path)].find(isFree);
    let record = here;
    if (contentId !== null && here?.contentId !== contentId) {
      const moved = (this.#byContent.get(contentId) ?? []).filter((other) => !other.offline);
      const returned = this.#files.offlineWith(contentId).filter((other) => this.#hasReturnedAs(other, entry));
      record = closestTo(entry.path, [...moved, ...returned].filter(isFree)) ?? here;
    }
    if (record) this.#claimed.add(record.id);
    return record;
  }

  /** The departed records that no file continues. */
  unclaimed(): FileRecord[] {
    return [...this.#departed.values()].filter((record) => !this.#claimed.has(record.id));
  }

  /** Finds a moved file's record by its inode. False for another name of a file that has a record or will get one. */
  async #identify(arrival: Arrival, met: Set<string>): Promise<boolean> {
    const { device, inode, size, modifiedAt, path } = arrival.entry;
    if (inode === NO_INODE) return true;
    const key = `${device} ${inode} ${size} ${modifiedAt}`;
    if (met.has(key)) return false;
    for (const record of this.#files.byInode(arrival.entry)) {
      if (record.path === path || this.#claimed.has(record.id)) continue;
      if (this.#departed.has(record.id) || record.offline || (await lstat(record.path).then(() => false, isAbsence))) {
        if (record.device === device || basename(record.path) === basename(path)) arrival.previous ??= record;
      } else if (record.device === device) return false;
    }
    met.add(key);
    return true;
  }

  /** A copy of an offline photo is not that photo, unless it has the same place in its folder. */
  #hasReturnedAs(record: FileRecord, entry: ListedFile): boolean {
    const root = this.#roots.find(({ id }) => id === record.folderId);
    if (!root) return false;
    const inFolder = record.path.slice(prefixOf(root.path).length - 1);
    // A drive inside an added folder comes back under another name of its own.
    const inDrive = record.device === root.device ? inFolder : sep + inFolder.split(sep).slice(2).join(sep);
    return entry.path.endsWith(inDrive);
  }
}

/** Of identical files, the one whose path ends most like this one. */
function closestTo(path: string, records: FileRecord[]): FileRecord | undefined {
  const likeness = ({ path: other }: FileRecord): number => {
    let length = 0;
    while (length < path.length && path.at(-1 - length) === other.at(-1 - length)) length++;
    return length;
  };
  const likenesses = records.map(likeness);
  return records[likenesses.indexOf(likenesses.reduce((a, b) => Math.max(a, b), 0))];
}
