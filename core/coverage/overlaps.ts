// Finds the folders that lie wholly or mostly in another, from what the last scan knew. It reads no file.
import { sep } from 'node:path';
import { isInside } from '../disk/paths.ts';
import type { Overlap } from '../model/archive.ts';

export interface PlacedFile {
  path: string;
  bytes: number;
  /** The files that hold all of it. Null for a file that is neither a photo nor a video. */
  holders: PlacedFile[] | null;
  folder?: Folder;
}

interface Folder {
  path: string;
  parent?: Folder;
  depth: number;
  children: Folder[];
  /** Those directly in it. */
  files: PlacedFile[];
  /** While one folder is tallied: how much of that this one holds, and the last file that was counted for it. */
  covered: number;
  bytes: number;
  last?: PlacedFile;
}

/** "Mostly" is more than this share of a folder's files. */
const MOSTLY = 0.5;

/** `roots` are the added folders. */
export function findOverlaps(files: PlacedFile[], roots: string[]): Overlap[] {
  const overlaps: Overlap[] = [];
  const pending = treeOf(files, roots);
  for (const folder of pending) {
    const overlap = overlapOf(folder);
    if (overlap) overlaps.push(overlap);
    else for (const child of folder.children) pending.push(child);
  }
  return overlaps.sort((a, b) => b.bytes - a.bytes || (a.folder < b.folder ? -1 : 1));
}

/** Gives each file its folder, and returns the topmost folders. */
function treeOf(files: PlacedFile[], roots: string[]): Folder[] {
  const newFolder = (path: string, parent?: Folder): Folder => {
    return { path, parent, depth: parent ? parent.depth + 1 : 0, children: [], files: [], covered: 0, bytes: 0 };
  };
  const tops = roots
    .filter((root) => !roots.some((outer) => outer !== root && isInside(root, outer)))
    .map((root) => newFolder(root));
  // Keyed without the separator that ends a drive's root.
  const folders = new Map(tops.map((top) => [top.path.endsWith(sep) ? top.path.slice(0, -1) : top.path, top]));
  const folderAbove = (path: string): Folder | undefined => {
    const end = path.lastIndexOf(sep);
    if (end < 0) return undefined;
    const directory = path.slice(0, end);
    const known = folders.get(directory);
    const parent = known ? undefined : folderAbove(directory);
    if (!parent) return known;
    const folder = newFolder(directory, parent);
    parent.children.push(folder);
    folders.set(directory, folder);
    return folder;
  };
  for (const file of files) (file.folder = folderAbove(file.path))?.files.push(file);
  return tops;
}

function overlapOf(folder: Folder): Overlap | undefined {
  const below = [folder];
  for (const { children } of below) for (const child of children) below.push(child);
  // Neither a folder above it nor one inside it is another folder.
  const related = new Set(below);
  for (let above = folder.parent; above; above = above.parent) related.add(above);

  const rivals: Folder[] = [];
  let [files, others] = [0, 0];
  for (const file of below.flatMap(({ files }) => files)) {
    const { holders } = file;
    if (holders) files++;
    else others++;
    for (const holder of holders ?? []) {
      for (let rival = holder.folder; rival && rival.last !== file && !related.has(rival); rival = rival.parent) {
        if (rival.covered++ === 0) rivals.push(rival);
        rival.bytes += file.bytes;
        rival.last = file;
      }
    }
  }
  // Of those that hold as much, the innermost says most.
  const [best] = rivals
    .filter(({ covered }) => covered > MOSTLY * files)
    .sort((a, b) => b.covered - a.covered || b.depth - a.depth || (a.path < b.path ? -1 : 1));
  const overlap = best && {
    folder: folder.path,
    in: best.path,
    files,
    covered: best.covered,
    bytes: best.bytes,
    others,
  };
  for (const rival of rivals) [rival.covered, rival.bytes, rival.last] = [0, 0, undefined];
  return overlap;
}

/** The paths in a folder that the other doesn't hold, in order. */
export function findLeftOver(files: PlacedFile[], overlap: Pick<Overlap, 'folder' | 'in'>): string[] {
  const isHeld = (file: PlacedFile): unknown => file.holders?.some(({ path }) => isInside(path, overlap.in));
  return files
    .filter((file) => isInside(file.path, overlap.folder) && !isHeld(file))
    .map(({ path }) => path)
    .sort();
}
