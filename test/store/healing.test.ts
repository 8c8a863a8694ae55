import * as fs from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { openLibrary, type Healing } from '../../core/library.ts';
import { openDatabase } from '../../core/store/database.ts';
import { migrate } from '../../core/store/migrate.ts';
import { COPY_PREFIX, lastingTablesOf, secondCopyOf } from '../../core/store/second-copy.ts';
import { another, filesIn, original, PAIR, scanned } from '../removal/fixture.ts';
import { sandbox } from '../support/library.ts';

const PAGE_BYTES = 4096;

function overwrite(file: string, at: number) {
  fs.writeFileSync(file, fs.readFileSync(file).fill(0xab, at, at + PAGE_BYTES));
}

function destroyTable(file: string, table: string) {
  const db = new Sqlite(file);
  const page = db.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(table) as number;
  db.close();
  overwrite(file, (page - 1) * PAGE_BYTES);
}

const DAMAGE: [string, (file: string) => void][] = [
  ['its end is cut off', (file) => fs.truncateSync(file, fs.statSync(file).size - 4 * PAGE_BYTES)],
  ['it is cut to nothing', (file) => fs.truncateSync(file)],
  ['its header is gone', (file) => overwrite(file, 0)],
  ['its protection is overwritten', (file) => destroyTable(file, 'protected_folders')],
];

/** A closed library with a clean-up, a protected folder, a decision and a setting. */
async function withRecords() {
  const twins = { 'c.jpg': another, 'c (1).jpg': another, 'safe/c (2).jpg': another, 'kept/a (1).jpg': original };
  const box = await scanned({ ...PAIR, ...twins });
  const files = filesIn(box.photos);
  await box.removal.clean({ photoIds: [box.idOf('b/copy.jpg')] });
  await box.library.folders.protect(box.path('safe'), true);
  await box.library.decisions.choose([box.idOf('kept/a (1).jpg')], 'keep');
  await box.library.settings.update({ processorShare: 0.5 });
  const marks = box.marked();
  await box.library.close();
  return { ...box, files, marks };
}

it.each(DAMAGE)('a library heals, with its records, when %s', async (_, damage) => {
  const { file, open, files, photos, marks, marked } = await withRecords();
  damage(file);
  const damaged = fs.readFileSync(file);
  const healings: Healing[] = [];
  openDatabase(file, { verify: true, onHealed: (healing) => healings.push(healing) }).close();
  expect(healings).toMatchObject([{ isWhole: true }]);
  expect(fs.readFileSync(healings[0].setAside).equals(damaged)).toBe(true);

  const library = await open();
  await library.scanner.scan();
  expect(marked(library)).toEqual(marks);
  expect(library.settings.get().processorShare).toBe(0.5);
  await library.removal.undo();
  expect(filesIn(photos)).toEqual(files);
});

it('a command that meets damage on its way heals the library, says so, and answers', async () => {
  const { file, run, marks, path } = await withRecords();
  destroyTable(file, 'members');
  const { status, stdout, stderr } = await run('clean', '--json');
  expect(stderr).toMatch(/was damaged.*were kept.*library\.db-damaged/);
  expect([status, JSON.parse(stdout).removed]).toEqual([0, marks.map(path)]);
});

it('the second copy follows every write, and catches up with one that it missed', async () => {
  const { file, sql } = await withRecords();
  for (const behindItsBack of ['', 'DELETE FROM protected_folders; UPDATE copy_token SET token = 1']) {
    sql(behindItsBack);
    const db = openDatabase(file);
    for (const table of lastingTablesOf(db)) {
      const rows = (name: string) => db.prepare(`SELECT * FROM ${name} ORDER BY 1, 2`).all();
      expect(rows(COPY_PREFIX + table), table).toEqual(rows(table));
    }
    db.close();
  }
});

it('a damaged second copy is made again, and the library stays', async () => {
  const { file, open, marks, marked } = await withRecords();
  overwrite(secondCopyOf(file), 0);
  expect(marked(await open())).toEqual(marks);
});

it('a library that was deleted starts afresh', async () => {
  const { file, open } = await withRecords();
  fs.rmSync(file);
  expect((await open()).folders.list()).toEqual([]);
});

it.each([
  ['files', true],
  ['protected_folders', false],
])('a library of format 1, which has no second copy, is salvaged without its %s', async (table, isWhole) => {
  const { file, root } = sandbox();
  const old = new Sqlite(file);
  migrate(old, 0, 1);
  old.exec(`INSERT INTO folders (path) VALUES ('/photos'); INSERT INTO protected_folders VALUES ('/photos/safe')`);
  old.close();
  destroyTable(file, table);
  let healing;
  const library = await openLibrary({
    file,
    trash: async () => {},
    verify: true,
    onHealed: (result) => (healing = result),
  });
  expect(healing).toEqual({ isWhole, setAside: expect.stringContaining(join(root, 'library.db-damaged')) });
  expect(library.folders.list()).toMatchObject([{ path: '/photos' }]);
  expect(library.folders.protectedPaths()).toEqual(isWhole ? ['/photos/safe'] : []);
  await library.close();
});

it("another program's damaged database is left alone", () => {
  const { file, root } = sandbox();
  new Sqlite(file).exec('CREATE TABLE images AS SELECT zeroblob(50000)').close();
  fs.truncateSync(file, 2 * PAGE_BYTES);
  expect(() => openDatabase(file)).toThrow(/Cannot open/);
  expect(fs.readdirSync(root)).toEqual(['library.db', 'photos']);
});
