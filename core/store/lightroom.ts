// Reads the list of files from a Lightroom Classic catalogue, which is an SQLite database.
import { constants } from 'node:fs';
import { chmod, copyFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import type { Pace } from '../basics/pace.ts';
import { isAbsence } from '../disk/drives.ts';
import { canonical, onDisk } from '../disk/paths.ts';

/** Beside a catalogue that is open, or that was not closed, these hold its latest changes. */
export const JOURNAL_SUFFIXES = ['-wal', '-journal'];

interface FolderRow {
  id: number;
  pathFromRoot: string;
  absolutePath: string;
  /** Set when the photos are on the catalogue's drive, so that they are found wherever that is mounted. */
  relativePathFromCatalog?: string | null;
}

interface FileRow {
  folder: number;
  baseName: string;
  extension: string;
  /** Such as "JPG,xmp": the JPEG of a RAW file has no row of its own. */
  sidecarExtensions?: string | null;
}

/** It reads a copy: SQLite makes files beside a database that it only reads, and its locks would hinder Lightroom. */
export async function filesInCatalogue(catalogue: string, pace: Pace): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), 'twinlens-catalogue-'));
  const copy = async (suffix: string): Promise<void> => {
    await copyFile(onDisk(catalogue + suffix), join(folder, `copy${suffix}`), constants.COPYFILE_FICLONE);
    // Taking in a journal writes to the copy, also that of a read-only catalogue.
    await chmod(join(folder, `copy${suffix}`), 0o600);
  };
  let db: Sqlite.Database | undefined;
  try {
    await copy('');
    for (const suffix of JOURNAL_SUFFIXES) {
      await copy(suffix).catch((error) => (isAbsence(error) ? undefined : Promise.reject(error)));
    }
    db = new Sqlite(join(folder, 'copy'));
    return await filesIn(db, dirname(catalogue), pace);
  } finally {
    db?.close();
    await rm(folder, { recursive: true, force: true });
  }
}

/** All columns are asked for, since older versions lack some. */
async function filesIn(db: Sqlite.Database, home: string, pace: Pace): Promise<string[]> {
  const folders = db.prepare<[], FolderRow>(`
    SELECT root.*, folder.id_local AS id, pathFromRoot
    FROM AgLibraryFolder folder JOIN AgLibraryRootFolder root ON root.id_local = folder.rootFolder`);
  const places = new Map<number, string[]>();
  for (const { id, pathFromRoot, absolutePath, relativePathFromCatalog: fromHome } of folders.all()) {
    const roots = [absolutePath, ...(typeof fromHome === 'string' ? [resolve(home, fromHome)] : [])];
    // Another system's path is not absolute here.
    places.set(id, [...new Set(roots.filter(isAbsolute).map((root) => canonical(join(root, pathFromRoot))))]);
    await pace();
  }

  const paths: string[] = [];
  for (const file of db.prepare<[], FileRow>('SELECT * FROM AgLibraryFile').iterate()) {
    for (const extension of [file.extension, ...(file.sidecarExtensions?.match(/[^,\s]+/g) ?? [])]) {
      const name = extension ? `${file.baseName}.${extension}` : String(file.baseName);
      for (const place of places.get(file.folder) ?? []) paths.push(join(place, name));
    }
    await pace();
  }
  return paths;
}
