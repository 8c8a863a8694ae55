import type { Catalogues } from '../folders/catalogues.ts';
import type { Drives } from '../folders/drives.ts';
import type { FolderStore } from '../store/folders.ts';
import type { Journal } from '../store/journal.ts';
import type { MarkedFiles } from '../store/marked-files.ts';
import type { WrittenSidecars } from '../store/written-sidecars.ts';

/** What the steps of removal work with. */
export interface Context {
  journal: Journal;
  sidecars: WrittenSidecars;
  marked: MarkedFiles;
  folders: FolderStore;
  drives: Drives;
  catalogues: Catalogues;
  trash(path: string): Promise<void>;
}

/** How many files share one write to the journal, and one stretch of work on the library's thread. */
export const BATCH_SIZE = 200;
