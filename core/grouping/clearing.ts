// Clearing a folder asks the usual rules an unusual question: what could go from it, if everything outside it stayed?
import { isInside } from '../disk/paths.ts';
import type { Cluster, StoredFile } from './types.ts';

/** The cluster as those rules have to see it. Only proof counts, so the user's marks are left out. */
export function forClearing({ contents, pairs }: Cluster, folder: string): Cluster {
  const seen = (file: StoredFile): StoredFile =>
    isInside(file.path, folder)
      ? { ...file, leaving: true, isClone: false }
      : { ...file, protected: true, leaving: file.offline };
  return {
    pairs,
    contents: contents.map((content) => ({
      ...content,
      files: content.files.map(seen),
      decisions: content.decisions.filter(({ kind }) => kind !== 'remove'),
    })),
  };
}
