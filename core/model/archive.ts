// Merging folders into one archive: what a folder has that the library lacks, and copying that in.
import type { Page, Photo, Range, VideoPart } from './photos.ts';
import type { CheckReason } from './reasons/checks.ts';
import type { Refusal } from './removal.ts';
import type { Transform } from './transform.ts';

/** From what most needs a look to what needs none. */
export const STATUSES = ['unreadable', 'new', 'better', 'version', 'covered', 'identical'] as const;

export type Status = (typeof STATUSES)[number];

/** Whether a file could be erased without loss. */
export function isHeld({ status }: { status: Status }): boolean {
  return status === 'identical' || status === 'covered';
}

export interface CheckedFile {
  path: string;
  bytes: number;
  status: Status;
  /** The library's file that the status is about. */
  in: string | null;
  reason: CheckReason;
}

export interface CheckSummary {
  folder: string;
  /** When it ended, in milliseconds. */
  at: number;
  safe: boolean;
  counts: Record<Status, number>;
}

/** A checked file with what the window needs to show it. */
export interface ShownFile extends CheckedFile {
  /** For a picture or a video. It is not in the library, so its ids are negative, and good until the next check. */
  photo?: Photo;
  /** The file at `in`. */
  counterpart?: Photo;
  /** Takes a point of `photo` to the same spot in `counterpart`. */
  transform?: Transform;
}

export interface ImportOptions {
  into: string;
  /** In folders such as `2024/2024-05-17`, and not in those of the source. */
  byDate?: boolean;
  /** A folder to check first. By default the last check says what is lacking. */
  from?: string;
}

export interface Imported {
  /** Its number in the history; null for a plan, and when nothing was copied. */
  importId: number | null;
  copied: { from: string; to: string }[];
  bytes: number;
  refused: Refusal[];
  /** Why it ended early. Running it again copies the rest. */
  stopped: 'cancelled' | 'disk-full' | null;
}

export interface PastImport {
  id: number;
  /** In milliseconds. */
  at: number;
  from: string;
  into: string;
  /** The copies that undoing it would take back, and their size. */
  files: number;
  bytes: number;
}

/** A folder that lies wholly or mostly in another. */
export interface Overlap {
  folder: string;
  in: string;
  /** Its photos and videos, how many of those the other folder holds, and the size of these. */
  files: number;
  covered: number;
  bytes: number;
  /** Files of other kinds, and pictures that can't be read. Only a check compares those. */
  others: number;
}

export interface LeftOver {
  path: string;
  photo?: Photo;
}

export interface ArchiveProgress {
  /** Listing and checking count files, and copying counts bytes. An import ends by scanning its copies. */
  phase: 'idle' | 'listing' | 'checking' | 'copying' | 'scanning';
  done: number;
  total: number;
}

/** One check or import runs at a time. The last check is remembered until a clean-up or an undo may have outdated it. */
export interface Archive {
  /** Compares every file in a folder with the library's other folders, or with some of them. Null if cancelled. */
  check(folder: string, against?: string[]): Promise<CheckSummary | null>;
  lastCheck(): CheckSummary | null;
  /** The last check's files, by path. */
  checkedFiles(): CheckedFile[];
  shownFiles(status: Status, range: Range): Page<ShownFile>;
  /** The file that a negative id stands for. */
  pathOf(id: number): string | undefined;
  /** As in `Photos`, for a negative id. */
  thumbnail(id: number): Promise<Uint8Array | undefined>;
  render(id: number, longSide: number): Promise<Uint8Array | undefined>;
  videoPart(id: number, start: number): Promise<VideoPart | undefined>;

  planImport(options: ImportOptions): Promise<Imported>;
  import(options: ImportOptions): Promise<Imported>;
  /** Those that `Removal.undo` can take back, newest first. */
  imports(): PastImport[];

  progress(): ArchiveProgress;
  cancel(): void;
}

export interface Overlaps {
  /** By their topmost folders, largest first. */
  list(): Promise<Overlap[]>;
  /** The files of a folder that the other doesn't hold, by path. */
  leftOver(overlap: Pick<Overlap, 'folder' | 'in'>, range: Range): Promise<Page<LeftOver>>;
}
