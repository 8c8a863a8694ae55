// Which files a clean-up is about: all that are marked, a part of them, or what one folder has that is held outside it.
import { setImmediate as breathe } from 'node:timers/promises';
import { batches } from '../basics/batches.ts';
import { UserError } from '../basics/errors.ts';
import { canonical, isInside } from '../disk/paths.ts';
import { existingFolder } from '../folders/added-folders.ts';
import type { CleanScope } from '../model/removal.ts';
import type { MarkedFile } from '../store/marked-files.ts';
import { BATCH_SIZE, type Context } from './context.ts';
import { isIdentical, stemsOf } from './selection.ts';

/** With its folders spelt as the library spells them. A folder that can't be meant is an error. */
export function checkedScope<Scope extends CleanScope>({ folders }: Context, scope: Scope): Scope {
  const roots = folders.roots();
  const checked = (given: string): string => {
    const folder = roots.some((root) => root.offline && isInside(canonical(given), root.path))
      ? canonical(given)
      : existingFolder(given);
    if (roots.some(({ path }) => isInside(folder, path) || isInside(path, folder))) return folder;
    throw new UserError(`${folder} is not in the library. Scan it first.`);
  };
  const [from, folder] = [scope.from, scope.folder].map((given) => (given === undefined ? given : checked(given)));
  if (from && folders.isProtected(from)) throw new UserError(`${from} is protected, so nothing is removed from it.`);
  return { ...scope, from, folder };
}

/** In the order of their paths. With `among`, only files with those ids. */
export async function filesIn(context: Context, scope: CleanScope, among?: Set<number>): Promise<MarkedFile[]> {
  const { marked } = context;
  const stayers = scope.from === undefined ? undefined : await context.heldOutside(scope.from);
  const ids = stayers ? marked.inOrder([...stayers.keys()], scope.folder) : marked.ids(scope);
  const files: MarkedFile[] = [];
  for (const batch of batches(
    ids.filter((id) => !among || among.has(id)),
    BATCH_SIZE,
  )) {
    files.push(...(stayers ? marked.withStayers(batch, stayers) : marked.get(batch)));
    await breathe();
  }
  if (!scope.only) return files;
  // An identical RAW file stays if its JPEG, which is only a copy, does.
  const copies = Map.groupBy(
    files.filter((file) => !isIdentical(file)),
    stemsOf,
  );
  const hasPartnerThatStays = (file: MarkedFile): boolean =>
    (copies.get(stemsOf(file)) ?? []).some(({ stayer }) => stayer?.id !== file.stayer?.id);
  return files.filter((file) => isIdentical(file) && !hasPartnerThatStays(file));
}
