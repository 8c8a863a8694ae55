import type { GroupFilter } from './groups.ts';
import type { Conflict, Merged, MergeOptions } from './merge.ts';
import type { RefusalReason } from './reasons/refusals.ts';

/** A file that was left alone, with a code and its parameters. `reason` has the same in words. */
export type Refusal = RefusalReason & { path: string; reason: string };

export interface PlannedFile {
  photoId: number;
  contentId: number;
  path: string;
  bytes: number;
  /** The file that stays for it. */
  stays: string;
  /** Sidecars and videos that go with it. */
  companions: string[];
  /** It has the same bytes as the file that stays, so a link can take its place. */
  identical: boolean;
}

export interface Plan {
  files: PlannedFile[];
  /** The space that it would free. */
  bytes: number;
  refused: Refusal[];
  warnings: string[];
  /** The folders that would be left with nothing, by path. */
  emptiedFolders: string[];
  /** How many copies of this part stay only for tags that `merge` would carry. */
  mergeable: number;
  /** With `merge`. */
  merged?: Merged[];
  /** With `merge`: what keeps some of the refused copies. */
  conflicts?: Conflict[];
}

/** Which part to clean up. Without any of these, it is every marked file. */
export interface CleanScope {
  /** Leaves the copies. */
  only?: 'identical';
  /** The files in this folder. */
  folder?: string;
  /** The marked files of the groups that this filter shows. */
  filter?: GroupFilter;
  /** Not the marked files, but all in this folder that are safely held outside it, whichever is the keeper. */
  from?: string;
}

export interface CleanOptions extends CleanScope, MergeOptions {
  /** Only these photos: those that the user was shown. Any of them that stays is listed, with why. */
  photoIds?: number[];
  /** Another place than Recently Removed. */
  quarantine?: string;
  /** Leaves a clone, or else a hard link, in place of each identical file. */
  link?: boolean;
  /** Also removes the folders that it leaves empty. */
  removeFolders?: boolean;
}

export interface Cleaned {
  cleanupId: number | null;
  removed: string[];
  refused: Refusal[];
  /** With `link`: those of the removed files whose place a link has taken. */
  linked?: string[];
  /** With `merge`: those of the removed files whose tags were written. */
  merged?: Merged[];
  /** With `removeFolders`. */
  removedFolders?: string[];
}

export interface CleanProgress {
  phase: 'idle' | 'comparing' | 'checking' | 'moving';
  done: number;
  total: number;
}

export interface Cleanup {
  id: number;
  /** In milliseconds. */
  at: number;
  /** `lost`: its files were deleted, or taken from their bin, outside Twinlens. */
  state: 'restorable' | 'restored' | 'emptied' | 'lost';
  /** While it is restorable, those that it still holds. Afterwards, all that it moved. */
  photos: number;
  bytes: number;
  /** What has become of the photos that it no longer holds. */
  restored: number;
  emptied: number;
  lost: number;
}

export interface Emptied {
  emptied: string[];
  bytes: number;
  refused: Refusal[];
  /** Photos that had left their bin by another hand. */
  lost: string[];
  /** Files on a drive that has no trash. They stay until `empty` is called with `permanently`. */
  withoutTrash: string[];
}

export interface Removal {
  plan(options?: CleanOptions): Promise<Plan>;
  clean(options?: CleanOptions): Promise<Cleaned>;
  /** How many marked files a part has. It asks nothing of the disk. */
  count(scope: Omit<CleanScope, 'from'>): number;
  /** The same for the copies that can be merged. */
  countMergeable(scope: Omit<CleanScope, 'from'>): number;
  /** Of the plan or clean-up under way. */
  progress(): CleanProgress;
  /** Restores a clean-up, or takes back an import's copies. By default it is the last of either. */
  undo(cleanupId?: number): Promise<{ restored: string[]; refused: Refusal[]; takenBack?: string[] }>;
  /** Settles a clean-up, undo or emptying that was cut short, so that `history` is exact. The others do it first. */
  recover(): Promise<void>;
  /** Newest first. */
  history(): Cleanup[];
  /** The photos of a clean-up, by their original paths. */
  files(cleanupId: number, range: { offset: number; limit: number }): { path: string; contentId: number | null }[];
  /** Sends one clean-up, or all, to the system trash. */
  empty(options?: { cleanupId?: number; permanently?: boolean }): Promise<Emptied>;
}
