// Takes an import back. A copy is deleted only while its source, read just now, holds all that the copy does.
import type { Stats } from 'node:fs';
import fs from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { Surroundings } from '../../coverage/surroundings.ts';
import { readAttributes } from '../../disk/attributes.ts';
import { isSameFile, look, untouched } from '../../disk/lookup.ts';
import { onDisk } from '../../disk/paths.ts';
import { hashFile, isPlaceholder } from '../../disk/reading.ts';
import { refusalOf, Refused } from '../../disk/refusals.ts';
import { directoryOfOwners } from '../../folders/companion-names.ts';
import type { Drives } from '../../folders/drives.ts';
import type { Refusal } from '../../model/removal.ts';
import type { FolderStore } from '../../store/folders.ts';
import type { ImportJournal, RecordedCopy } from '../../store/imports.ts';
import { isDriveThere, recoverImports, removeEmptyFolders } from './recovery.ts';

/** A copy and its source, as they were when they were found equal. */
interface Verified {
  copy: RecordedCopy;
  stats: [copy: Stats, source: Stats];
}

interface Places {
  folders: FolderStore;
  drives: Drives;
}

export async function undoImport(
  journal: ImportJournal,
  places: Places,
  importId: number,
): Promise<{ takenBack: string[]; refused: Refusal[] }> {
  const copies = journal.ofImport(importId);
  // An import that was cut short may have copied a sidecar before this one copied its photo.
  const earlier = new Set(journal.pathsBefore(importId));
  const takenBack: string[] = [];
  const refused: Refusal[] = [];
  const refuse = ({ path }: RecordedCopy, error: unknown): void =>
    void refused.push(refusalOf(path, error, 'taken back'));

  for (const here of Map.groupBy(copies, ({ path }) => directoryOfOwners(path)).values()) {
    const going = new Map<string, Verified>();
    const elsewhere: RecordedCopy[] = [];
    for (const copy of here) {
      await verify(copy, places).then(
        (verified) => (verified ? going.set(copy.path, verified) : elsewhere.push(copy)),
        (error) => refuse(copy, error),
      );
    }
    await keepFamiliesWhole(going, here, earlier, refuse);
    journal.record({ foreign: elsewhere });
    journal.unsettle([...going.values()].map(({ copy }) => copy));
    for (const verified of going.values()) {
      await remove(verified).then(
        () => takenBack.push(verified.copy.path),
        (error) => refuse(verified.copy, error),
      );
    }
    await recoverImports(journal);
  }
  await removeEmptyFolders(copies);
  return { takenBack, refused };
}

/** Undefined for a copy that the user has moved or deleted. Throws for one that must stay. */
async function verify(copy: RecordedCopy, { folders, drives }: Places): Promise<Verified | undefined> {
  const { path, source } = copy;
  const stats = await look(path);
  if (!stats && (await isDriveThere(copy))) return undefined;
  if (!stats) throw new Refused({ code: 'drive-away', folder: dirname(path) });
  if (folders.isProtected(path) || (await drives.isInProtected(dirname(path))))
    throw new Refused({ code: 'protected' });
  if (!stats.isFile() || isPlaceholder(path, stats))
    throw new Refused({ code: stats.isFile() ? 'placeholder' : 'not-a-file' });

  const original = await look(source);
  if (!original?.isFile() || isPlaceholder(source, original) || (await isSameFile(path, source)))
    throw new Refused({ code: 'only-copy', source });
  const attributes = readAttributes(source);
  const isEqual =
    stats.size === original.size &&
    readAttributes(path).every((attribute) => attributes.includes(attribute)) &&
    (await hashFile(path)) === (await hashFile(source));
  if (!isEqual) throw new Refused({ code: 'differs-from-source', source });
  return { copy, stats: [stats, original] };
}

/** A photo stays with a companion that stays, such as a sidecar written since, and its other companions with it. */
async function keepFamiliesWhole(
  going: Map<string, Verified>,
  copies: RecordedCopy[],
  earlier: Set<string>,
  refuse: (copy: RecordedCopy, error: unknown) => void,
): Promise<void> {
  const surroundings = new Surroundings();
  for (let before = Infinity; going.size > 0 && going.size < before;) {
    before = going.size;
    for (const { path } of copies) {
      const family = [path, ...(await surroundings.companionsOf(path))];
      const staying = family.find((member) => !going.has(member) && !earlier.has(member));
      if (!staying || !(await look(path))) continue;
      for (const { copy } of family.flatMap((member) => going.get(member) ?? [])) {
        going.delete(copy.path);
        refuse(copy, new Refused({ code: 'belongs-with', name: basename(staying) }));
      }
    }
  }
}

async function remove({ copy, stats }: Verified): Promise<void> {
  if (!untouched(stats[0], await look(copy.path))) throw new Refused({ code: 'changed' });
  if (!untouched(stats[1], await look(copy.source))) throw new Refused({ code: 'only-copy', source: copy.source });
  await fs.unlink(onDisk(copy.path));
}
