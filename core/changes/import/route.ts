// The checks on the folders that a check or an import is given. Each fails before anything is read or written.
import fs from 'node:fs/promises';
import { sep } from 'node:path';
import { UserError } from '../../basics/errors.ts';
import { namesIn } from '../../disk/lookup.ts';
import { isInside, onDisk } from '../../disk/paths.ts';
import { causeOf } from '../../disk/reading.ts';
import { existingFolder } from '../../folders/added-folders.ts';
import { Drives } from '../../folders/drives.ts';
import { isManaged } from '../../folders/not-photos.ts';
import { identityOf } from '../../coverage/listing.ts';
import type { Folder } from '../../model/folders.ts';
import type { Database } from '../../store/database.ts';
import { FolderStore, rootOf } from '../../store/folders.ts';

export async function readableFolder(given: string): Promise<string> {
  const folder = existingFolder(given);
  await namesIn(folder).catch((error: unknown) => {
    throw new UserError(`The folder ${folder} cannot be read. ${causeOf(error)}.`);
  });
  return folder;
}

/** The folders that count as the archive: those given, or else all the added ones. */
export function archiveFolders(folder: string, given: string[], added: Folder[]): string[] {
  const roots = added.map(({ path }) => path);
  const within = (against: string): string[] => {
    if (isInside(against, folder)) throw new UserError(`${folder} cannot be checked against itself.`);
    const parts = roots.some((root) => isInside(against, root))
      ? [against]
      : roots.filter((root) => isInside(root, against));
    if (parts.length === 0) throw new UserError(`${against} is not in the library. Scan it first.`);
    return parts;
  };
  return given.length > 0 ? given.map(existingFolder).flatMap(within) : roots;
}

export async function destinationFolder(given: string, from: string, db: Database): Promise<string> {
  const into = await readableFolder(given);
  const [identity, sourceIdentity] = await Promise.all(
    [into, from].map((path) => identityOf(path).catch(() => undefined)),
  );
  if (isInside(into, from) || (identity && identity === sourceIdentity))
    throw new UserError(`${from} cannot be imported into itself. Choose a folder outside it.`);
  const managed = into.split(sep).find(isManaged);
  if (managed)
    throw new UserError(`Nothing can be imported into ${into}: "${managed}" is not a folder to add files to.`);
  // The empty mount point of an absent drive would take the copies, and hide them when the drive returns.
  const store = new FolderStore(db);
  const root = rootOf(into, store.roots());
  if (
    root &&
    store.samplePhotos(root, 1).length > 0 &&
    !(await new Drives(db).isPresent({ folder: root.path, folderId: root.id }))
  )
    throw new UserError(`The drive with ${into} is offline, or another is in its place. Connect it, or scan again.`);
  await fs.access(onDisk(into), fs.constants.W_OK).catch((error: unknown) => {
    throw new UserError(`The folder ${into} cannot be written to. ${causeOf(error)}.`);
  });
  return into;
}
