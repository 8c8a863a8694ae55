import { mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { original, PAIR, scanned } from './fixture.ts';

/** The tables and columns that say where the files are. It is left open, as while Lightroom runs. */
function catalogue(file: string, root: string, fromCatalogue: string | null = null) {
  mkdirSync(dirname(file), { recursive: true });
  const db = new Sqlite(file);
  onTestFinished(() => void db.close());
  db.pragma('journal_mode = WAL');
  db.exec(`
    CREATE TABLE AgLibraryRootFolder (id_local INTEGER PRIMARY KEY, absolutePath, name, relativePathFromCatalog);
    CREATE TABLE AgLibraryFolder (id_local INTEGER PRIMARY KEY, pathFromRoot, rootFolder);
    CREATE TABLE AgLibraryFile (id_local INTEGER PRIMARY KEY, baseName, extension, folder, sidecarExtensions);`);
  db.prepare('INSERT INTO AgLibraryRootFolder VALUES (7, ?, NULL, ?)').run(
    `${root}/`.replaceAll('\\', '/'),
    fromCatalogue,
  );
  function list(folder: string, baseName: string, extension: string, sidecars = '') {
    const { lastInsertRowid } = db.prepare('INSERT INTO AgLibraryFolder VALUES (NULL, ?, 7)').run(folder);
    db.prepare('INSERT INTO AgLibraryFile VALUES (NULL, ?, ?, ?, ?)').run(
      baseName,
      extension,
      lastInsertRowid,
      sidecars,
    );
  }
  return { db, list };
}

test.for([
  ['in', 'photos/deep/down/My.lrcat'],
  ['beside', 'Main/Main.LRCAT'],
  ['two folders beside', 'Catalogs/2024/2024.lrcat'],
  ['above', 'All.lrcat'],
  ["in Lightroom's own place, away from", 'x/home/Pictures/Lightroom/Lightroom Catalog.lrcat'],
])('a file is not marked when a catalogue %s the added folder lists it', async ([, place]) => {
  const { library, removal, root, photos, marked } = await scanned({ ...PAIR, 'c.jpg': PAIR['b/copy.jpg'] });
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, join(root, 'x/home'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { db, list } = catalogue(join(root, place), photos);
  list('b/', 'copy', 'jpg');
  db.close();
  const folder = dirname(join(root, place));
  const before = [readdirSync(folder), statSync(folder).mtimeMs];
  await library.scanner.scan();
  expect(marked()).toEqual(['c.jpg']);
  expect((await removal.plan()).warnings).toEqual([]);
  expect([readdirSync(folder), statSync(folder).mtimeMs]).toEqual(before);
});

test('a listed file wins among equals, in any spelling, on a drive that had another name, or as the JPEG of a RAW', async () => {
  const files = { 'a.jpg': original, 'Café/a copy.jpg': original, 'raw/IMG.JPG': original };
  const { library, root, marked } = await scanned(files);
  const { list } = catalogue(join(root, 'Lightroom/L.lrcat'), 'Q:/photos', '../photos/');
  list('CAFE\u0301/', 'A Copy', 'JPG');
  list('raw/', 'IMG', 'CR2', 'JPG,xmp');
  await library.scanner.scan();
  expect(marked()).toEqual(['a.jpg']);
});

test('a file that was imported since the scan is not removed, even by choice, until Lightroom lets go of it', async () => {
  const { library, removal, root, photos, marked, idOf } = await scanned(PAIR);
  await library.decisions.choose([idOf('b/copy.jpg')], 'remove');
  const { db, list } = catalogue(join(root, 'Lightroom/L.lrcat'), photos);
  list('b/', 'copy', 'jpg');
  expect(await removal.clean()).toMatchObject({ removed: [], refused: [{ code: 'catalogued' }] });
  expect(marked()).toEqual([]);
  db.exec('DELETE FROM AgLibraryFile');
  await library.scanner.scan();
  expect(marked()).toEqual(['b/copy.jpg']);
});

test("one that can't be read keeps its last list and draws a warning, and a deleted one is forgotten", async () => {
  const { library, removal, root, photos, marked, write } = await scanned({ ...PAIR, 'c.jpg': PAIR['b/copy.jpg'] });
  const file = join(root, 'Lightroom/L.lrcat');
  const { db, list } = catalogue(file, photos);
  list('b/', 'copy', 'jpg');
  db.close();
  await library.scanner.scan();
  renameSync(write('../rubbish', 'not a database'), file);
  await library.scanner.scan();
  expect(marked()).toEqual(['c.jpg']);
  expect((await removal.plan()).warnings).toEqual([expect.stringContaining(file)]);
  rmSync(dirname(file), { recursive: true });
  await library.scanner.scan();
  expect(marked()).toEqual(['b/copy.jpg', 'c.jpg']);
  expect((await removal.plan()).warnings).toEqual([]);
});
