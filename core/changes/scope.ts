// Which files a clean-up is about: all that are marked, a part of them, or what one folder has that is held outside it.
import { setImmediate as breathe } from 'node:timers/promises';
import { batches } from '../basics/batches.ts';
import { UserError } from '../basics/errors.ts';
import { canonical, isInside } from '../disk/paths.ts';
import { existingFolder } from '../folders/added-folders.ts';
import type { CleanOptions, CleanScope } from '../model/removal.ts';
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

/** The marked files, and with `merge` those that can be merged, in the order of their paths. */
export function idsIn(context: Context, scope: CleanOptions): number[] {
  const ids = context.marked.ids(scope);
  return scope.merge ? context.marked.inOrder([...ids, ...mergeableIn(context, scope).keys()]) : ids;
}

/** The copies that can be merged, each with its keeper. */
export function mergeableIn({ marked, mergeable }: Context, { filter, folder }: CleanScope): Map<number, number> {
  const stayers = mergeable.stayers(filter);
  return new Map(marked.inOrder([...stayers.keys()], folder).map((id) => [id, stayers.get(id) as number]));
}

/** A file that was marked in favour of its identical twin follows that twin to the keeper. */
function markedOrMerging({ marked }: Context, ids: number[], merging: Map<number, number>): MarkedFile[] {
  const files = new Map(marked.get(ids).map((file) => [file.id, file]));
  const stayers = new Map<number, number>();
  for (const id of ids) {
    const file = files.get(id);
    const twin = file && !file.chosen && isIdentical(file) ? file.stayer : null;
    const stayer = file ? twin && merging.get(twin.id) : merging.get(id);
    if (stayer) stayers.set(id, stayer);
  }
  if (stayers.size > 0) for (const file of marked.withStayers([...stayers.keys()], stayers)) files.set(file.id, file);
  return ids.flatMap((id) => files.get(id) ?? []);
}

/** In the order of their paths. With `among`, only files with those ids. It also counts those that `merge` adds. */
export async function filesIn(
  context: Context,
  scope: CleanOptions,
  among?: Set<number>,
): Promise<{ files: MarkedFile[]; mergeable: number }> {
  const { marked } = context;
  const outside = scope.from === undefined ? undefined : await context.heldOutside(scope.from);
  const mergeable = outside?.mergeable ?? mergeableIn(context, scope);
  const merging = scope.merge ? mergeable : new Map<number, number>();
  const stayers = outside && new Map([...outside.held, ...merging]);
  const ids = stayers ? marked.inOrder([...stayers.keys()], scope.folder) : idsIn(context, scope);
  const files: MarkedFile[] = [];
  for (const batch of batches(
    ids.filter((id) => !among || among.has(id)),
    BATCH_SIZE,
  )) {
    files.push(...(stayers ? marked.withStayers(batch, stayers) : markedOrMerging(context, batch, merging)));
    await breathe();
  }
  return { files: scope.only ? identicalOnes(files) : files, mergeable: mergeable.size };
}

/** An identical RAW file stays if its JPEG, which is only a copy, does. */
function identicalOnes(files: MarkedFile[]): MarkedFile[] {
  const copies = Map.groupBy(
    files.filter((file) => !isIdentical(file)),
    stemsOf,
  );
  const hasPartnerThatStays = (file: MarkedFile): boolean =>
    (copies.get(stemsOf(file)) ?? []).some(({ stayer }) => stayer?.id !== file.stayer?.id);
  return files.filter((file) => isIdentical(file) && !hasPartnerThatStays(file));
}
