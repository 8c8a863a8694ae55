import { isDependable } from './pictures.ts';
import type { GroupedFile } from './types.ts';

/**
 * The files whose `remove` choice holds. It holds only while the picture that the user saw staying is still there,
 * in a file that isn't chosen for removal itself. So choices never add up to a whole group.
 */
export function chosenForRemoval(files: GroupedFile[], others: GroupedFile[] = files): Set<GroupedFile> {
  const staying = new Set(
    others.filter((file) => isDependable(file) && !file.choices.remove).map((file) => file.picture.hash),
  );
  return new Set(
    files.filter((file) => !file.protected && !file.offline && staying.has(file.choices.remove?.staysHash ?? '')),
  );
}
