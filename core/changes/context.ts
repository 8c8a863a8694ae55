import type { Catalogues } from '../folders/catalogues.ts';
import type { Drives } from '../folders/drives.ts';
import type { Stayers } from '../model/merge.ts';
import type { CleanProgress } from '../model/removal.ts';
import type { FolderStore } from '../store/folders.ts';
import type { Journal } from '../store/journal.ts';
import type { MarkedFiles } from '../store/marked-files.ts';
import type { MergeableFiles } from '../store/mergeable-files.ts';
import type { RemovedFolders } from '../store/removed-folders.ts';
import type { WrittenSidecars } from '../store/written-sidecars.ts';

/** What the steps of removal work with. */
export interface Context {
  journal: Journal;
  sidecars: WrittenSidecars;
  marked: MarkedFiles;
  mergeable: MergeableFiles;
  folders: FolderStore;
  drives: Drives;
  catalogues: Catalogues;
  removedFolders: RemovedFolders;
  /** The files of a folder that could be marked in favour of a file outside it, each with that file, by their ids. */
  heldOutside(folder: string): Promise<Stayers>;
  onProgress(progress: CleanProgress): void;
  trash(path: string): Promise<void>;
}

/** How many files share one write to the journal, and one stretch of work on the library's thread. */
export const BATCH_SIZE = 200;
