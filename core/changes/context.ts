import type { FolderStore } from '../store/folders.ts';
import type { Journal } from '../store/journal.ts';
import type { MarkedFiles } from '../store/marked-files.ts';

/** What the steps of removal work with. */
export interface Context {
  journal: Journal;
  marked: MarkedFiles;
  folders: FolderStore;
  trash(path: string): Promise<void>;
}

/** How many files share one write to the journal, and one stretch of work on the library's thread. */
export const BATCH_SIZE = 200;
