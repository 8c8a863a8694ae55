// Comparing folders takes a second in a large library, so the pool does it and the window's calls go on.
import { basename } from 'node:path';
import type { Overlap } from '../model/archive.ts';
import { attributeLosses, companionLosses } from '../model/companions.ts';
import { CoverageStore, type LibraryFile } from '../store/coverage.ts';
import { openReadOnly } from '../store/database.ts';
import { FolderStore } from '../store/folders.ts';
import { isLitterName } from './litter.ts';
import { findLeftOver, findOverlaps, type PlacedFile } from './overlaps.ts';

/** A logo or a blank frame can lie in thousands of folders, and each would be tallied for each. */
const MAX_HOLDERS = 64;

export function overlaps(library: string): Overlap[] {
  return findOverlaps(...read(library));
}

export function leftOver(input: Pick<Overlap, 'folder' | 'in'> & { library: string }): string[] {
  return findLeftOver(read(input.library)[0], input);
}

type File = LibraryFile & PlacedFile;

/** A file is held by those with its bytes that lack none of its companions, and by the one that it is marked for. */
function read(library: string): [files: PlacedFile[], roots: string[]] {
  const db = openReadOnly(library);
  try {
    const store = new CoverageStore(db);
    const [rows, stayers, roots] = db.transaction(
      () => [store.files(), store.stayersOfCopies(), new FolderStore(db).roots()] as const,
    )();
    const files = rows.filter(({ contentId, path }) => contentId !== null || !isLitterName(basename(path))) as File[];
    const byContent = Map.groupBy(files, ({ contentId }) => contentId);
    const twinsOf = (file: LibraryFile): File[] =>
      (byContent.get(file.contentId) ?? [])
        .slice(0, MAX_HOLDERS)
        .filter((twin) => !twin.offline && holdsAll(twin, file));
    const holdersOf = (file: File): PlacedFile[] => {
      const stayer = stayers.get(file.id);
      return stayer ? [...twinsOf(file), ...twinsOf(stayer)] : twinsOf(file);
    };
    for (const file of files) file.holders = file.contentId === null ? null : holdersOf(file);
    return [files, roots.map(({ path }) => path)];
  } finally {
    db.close();
  }
}

function holdsAll(twin: LibraryFile, file: LibraryFile): boolean {
  const lacksAttribute =
    file.attributes && attributeLosses(JSON.parse(file.attributes), JSON.parse(twin.attributes ?? '[]')).length > 0;
  if (lacksAttribute) return false;
  if (file.companions === null || file.companions === twin.companions) return true;
  return companionLosses(JSON.parse(file.companions), JSON.parse(twin.companions ?? '[]')).length === 0;
}
