import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, onTestFinished } from 'vitest';
import { manifestOf } from '../../core/changes/bins.ts';
import { RECENTLY_REMOVED } from '../../core/disk/paths.ts';
import { hashOf } from '../../core/disk/reading.ts';
import { openLibrary, type Library, type LibraryOptions } from '../../core/library.ts';
import { Pool } from '../../core/workers/pool.ts';
import { sandbox } from '../support/library.ts';
import { jpeg, mirror, scene } from '../support/pictures.ts';

export const original = await jpeg(scene(1));
export const smaller = await jpeg(scene(1, { width: 320, height: 240 }), { quality: 80 });
export const larger = await jpeg(scene(1, { width: 1280, height: 960 }), { quality: 95 });
export const mirrored = await jpeg(mirror(scene(1)));
export const another = await jpeg(scene(2));

export const MANIFEST = manifestOf('');

export type Files = Record<string, Uint8Array | string>;

/** `a.jpg` is the keeper, and `b/copy.jpg` is marked. */
export const PAIR = { 'a.jpg': original, 'b/copy.jpg': smaller };

/** Starting workers takes longer than a test, so these outlive each library. */
const pool = Object.assign(new Pool(), { close: async () => undefined });
afterAll(() => Pool.prototype.close.call(pool));

/** A scanned library of these files. */
export async function scanned(
  files: Files,
  trash: LibraryOptions['trash'] = async (path) => rmSync(path, { recursive: true }),
) {
  const box = sandbox();
  for (const [name, bytes] of Object.entries(files)) {
    const path = box.write(name, bytes);
    // Whole milliseconds: a copy keeps a date to the microsecond, so a finer one can round the other way in `filesIn`.
    const { atime, mtime } = lstatSync(path);
    utimesSync(path, atime, mtime);
  }
  async function open(file = box.file) {
    const opened = await openLibrary({ file, trash }, pool);
    onTestFinished(opened.close);
    return opened;
  }
  const library = await open();
  library.folders.add([box.photos]);
  await library.scanner.scan();
  const nameOf = (path: string) => relative(box.photos, path).replaceAll(sep, '/');
  return {
    ...box,
    open,
    library,
    removal: library.removal,
    bin: box.path(RECENTLY_REMOVED),
    /** The names of the files in the folder, without Recently Removed. */
    names: () => Object.keys(filesIn(box.photos)).filter((name) => !name.startsWith(RECENTLY_REMOVED)),
    marked: (from = library) =>
      membersOf(from)
        .filter(({ suggestion }) => suggestion === 'remove')
        .map(({ photo }) => nameOf(photo.path))
        .sort(),
    idOf: (name: string) =>
      library.photos.page({ offset: 0, limit: 1000 }).items.find(({ path }) => path === box.path(name))?.id as number,
    /** Changes the library behind its back. */
    sql(statements: string) {
      const db = new Sqlite(box.file);
      db.exec(statements).close();
    },
  };
}

function groupsOf(library: Library) {
  return library.groups.get(library.groups.ids({ kind: 'duplicates', sort: 'gain' }), 1000);
}

export function membersOf(library: Library) {
  return groupsOf(library).flatMap(({ members }) => members);
}

/** Every real file below a folder but the bins' manifests, by its name there, as its hash and its date. */
export function filesIn(folder: string): Record<string, string> {
  if (!existsSync(folder)) return {};
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== MANIFEST)
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
  return Object.fromEntries(
    files.map((path) => [
      relative(folder, path).replaceAll(sep, '/'),
      `${hashOf(readFileSync(path))} ${lstatSync(path).mtime.toISOString()}`,
    ]),
  );
}

/** The names of the files in the bins below a folder, without the bins' own. */
export function heldIn(folder: string) {
  return Object.keys(filesIn(folder)).map((name) => name.slice(name.indexOf('/') + 1));
}
