// The types of the one interface that the app and the command line call. Every value in it can cross a thread.
import type { Decisions } from './decisions.ts';
import type { Archive, Overlaps } from './archive.ts';
import type { Folders, Progress, Scanner, ScanSummary } from './folders.ts';
import type { Groups } from './groups.ts';
import type { Photos } from './photos.ts';
import type { Healing } from './reasons/healing.ts';
import type { Removal } from './removal.ts';
import type { Search } from './search.ts';

export type * from './picture.ts';
export type { Healing };
export type { Transform } from './transform.ts';
export type * from './decisions.ts';
export type * from './archive.ts';
export type * from './folders.ts';
export type * from './groups.ts';
export type * from './photos.ts';
export type * from './removal.ts';
export type * from './search.ts';

export type KeeperRule = 'quality' | 'oldest' | 'newest' | 'folder';
/** `retakes` splits a scene into its bursts, and gives every other shot to the one that is most like it. */
export type SimilarShots = 'bursts' | 'retakes' | 'scene';
export type ExtractorName = 'wasm' | 'opencv';

export interface Settings {
  /** Applied in order; quality settles what they leave open. */
  keeperRules: KeeperRule[];
  /** For the `folder` rule, most preferred first. */
  preferredFolders: string[];
  /** Whether a copy on another drive, which may be a backup, is marked. */
  markAcrossDrives: boolean;
  /** How far a group of similar shots reaches. */
  similarShots: SimilarShots;
  /** Absolute folders, and patterns such as `*.png` or `Screenshots`. */
  exclusions: string[];
  /** The share of the processor's cores that a scan uses, above 0 and up to 1. */
  processorShare: number;
}

export type LibraryEvent =
  | { type: 'progress'; progress: Progress }
  /** Photos, groups, folders or clean-ups have changed, here or in another process. */
  | { type: 'changed' }
  /** While watching: the library is up to date again. */
  | { type: 'scanned'; summary: ScanSummary }
  /** A scan has met damage in the library. Opening it again with `verify` heals it. */
  | { type: 'damaged' }
  /** In the app: the library has been healed. */
  | { type: 'healed'; healing: Healing }
  /** While watching: an update failed. */
  | { type: 'error'; message: string };

export interface LibraryOptions {
  file: string;
  /** Sends a file or folder to the system trash, or rejects with the reason. */
  trash(path: string): Promise<void>;
  onEvent?(event: LibraryEvent): void;
  /** Reads the whole file for damage first, as after a call has met some. */
  verify?: boolean;
  /** A damaged library has been replaced. It has no photos until the next scan. */
  onHealed?(healing: Healing): void;
  /** A library remembers it; another one describes the photos again. */
  extractor?: ExtractorName;
}

export interface Library {
  folders: Folders;
  scanner: Scanner;
  photos: Photos;
  groups: Groups;
  decisions: Decisions;
  search: Search;
  removal: Removal;
  archive: Archive;
  overlaps: Overlaps;
  settings: { get(): Settings; update(changes: Partial<Settings>): Promise<void> };
  /** For the sidebar. */
  counts(): { photos: number; skipped: number; offline: number };
  close(): Promise<void>;
}
