// The folders that a clean-up leaves empty. An album may be nothing but copies, so the plan names them.
import fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isLitterName } from '../coverage/litter.ts';
import { exists, look, namesIn } from '../disk/lookup.ts';
import { isInside, onDisk } from '../disk/paths.ts';
import type { Place } from '../store/journal.ts';
import type { Context } from './context.ts';

export type Origin = Pick<Place, 'path' | 'folder' | 'folderId'>;

interface EmptiedFolder extends Origin {
  /** What a system has put there, such as `.DS_Store`. It goes to the bin with the folder. */
  litter: string[];
}

/** Deepest first. It is never an added folder, nor one above `within`. The files may have gone already. */
export async function emptiedBy(context: Context, going: Origin[], within?: string): Promise<EmptiedFolder[]> {
  const added = new Set(context.folders.roots().map(({ path }) => path));
  const candidates = new Map<string, Origin>();
  for (const { path: file, folder, folderId } of going) {
    for (let path = dirname(file); !candidates.has(path); path = dirname(path)) {
      if (added.has(path) || !isInside(path, folder) || !isInside(path, within ?? folder)) break;
      candidates.set(path, { path, folder, folderId });
    }
  }
  const gone = new Set(going.map(({ path }) => path));
  const emptied: EmptiedFolder[] = [];
  for (const candidate of [...candidates.values()].sort((a, b) => b.path.length - a.path.length)) {
    const litter = await litterAloneIn(candidate.path, gone).catch(() => undefined);
    if (!litter) continue;
    gone.add(candidate.path);
    emptied.push({ ...candidate, litter });
  }
  return emptied;
}

/** Nothing if the folder holds anything else that stays. */
async function litterAloneIn(directory: string, gone: Set<string>): Promise<string[] | undefined> {
  const left = (await namesIn(directory)).filter((name) => !gone.has(join(directory, name)));
  if (!left.every(isLitterName)) return undefined;
  const paths = left.map((name) => join(directory, name));
  return (await Promise.all(paths.map(look))).every((stats) => stats?.isFile()) ? paths : undefined;
}

/** Removes those that are empty now, and gives them. */
export async function removeFolders(context: Context, cleanupId: number, folders: EmptiedFolder[]): Promise<string[]> {
  const modes = new Map<string, number>();
  for (const { path } of folders) {
    const stats = await look(path).catch(() => undefined);
    if (stats) modes.set(path, stats.mode);
  }
  context.removedFolders.add(cleanupId, modes);
  const removed = [];
  for (const path of modes.keys()) {
    if (
      await fs.rmdir(onDisk(path)).then(
        () => true,
        () => false,
      )
    )
      removed.push(path);
  }
  return removed;
}

/** Putting the files back makes their folders again. This gives those folders their permissions back. */
export async function withFoldersBack<Result>(
  { removedFolders }: Context,
  cleanupId: number,
  putBack: () => Promise<Result>,
): Promise<Result> {
  const absent = [];
  for (const folder of removedFolders.of(cleanupId)) if (!(await exists(folder.path))) absent.push(folder);
  const result = await putBack();
  // FAT and many shares have no permissions to set.
  for (const { path, mode } of absent) await fs.chmod(onDisk(path), mode).catch(() => undefined);
  return result;
}
