// A damaged library is set aside, and a new one takes its place with the lasting tables. A scan makes the rest again.
import { closeSync, existsSync, openSync, readSync, renameSync, rmSync, statSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import type { Healing } from '../model/reasons/healing.ts';
import type { Database } from './database.ts';
import { isCorruption } from './failures.ts';
import { APPLICATION_ID, checkFormat, migrate } from './migrate.ts';
import { MIGRATIONS } from './schema/index.ts';
import { COPY_PREFIX, lastingTablesOf, secondCopyOf } from './second-copy.ts';

const SQLITE_SUFFIXES = ['', '-wal', '-shm'];
const HEADER = { bytes: 100, applicationIdAt: 68 };

/** SQLite would take a library that has been cut to nothing for a new one. */
export function isCutOff(file: string): boolean {
  return existsSync(secondCopyOf(file)) && statSync(file).size < HEADER.bytes;
}

/** A library that has been deleted starts afresh. The copy of any other is made again when it is opened. */
export function discardSecondCopy(file: string): void {
  for (const suffix of SQLITE_SUFFIXES) rmSync(secondCopyOf(file) + suffix, { force: true });
}

/** Reads the whole library and its second copy, and heals the one that is damaged. */
export function healIfDamaged(file: string, timeout: number): Healing | undefined {
  // Whoever comes second finds it healed.
  const lock = new Sqlite(`${file}-healing`, { timeout });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    const healing = isCutOff(file) || !isIntact(file) ? replace(file) : undefined;
    if (healing || (existsSync(secondCopyOf(file)) && !isIntact(secondCopyOf(file)))) discardSecondCopy(file);
    return healing;
  } finally {
    lock.close();
  }
}

/** Another program's file is never set aside. */
export function isLibrary(file: string): boolean {
  if (existsSync(secondCopyOf(file))) return true;
  const header = Buffer.alloc(HEADER.bytes);
  const handle = openSync(file, 'r');
  try {
    readSync(handle, header);
  } finally {
    closeSync(handle);
  }
  return header.readInt32BE(HEADER.applicationIdAt) === APPLICATION_ID;
}

function isIntact(file: string): boolean {
  const db = new Sqlite(file, { readonly: true });
  try {
    return db.pragma('integrity_check(1)', { simple: true }) === 'ok';
  } catch (error) {
    if (isCorruption(error)) return false;
    throw error;
  } finally {
    db.close();
  }
}

function replace(file: string): Healing {
  const fresh = `${file}-healed`;
  const copy = secondCopyOf(file);
  // A library of an older version has no second copy. What can still be read of its own tables has to do.
  const isWhole = existsSync(copy) && isIntact(copy) ? rebuild(fresh, copy, COPY_PREFIX) : rebuild(fresh, file, '');
  const setAside = `${file}-damaged-${new Date().toISOString().slice(0, 19).replaceAll(':', '.')}`;
  for (const suffix of SQLITE_SUFFIXES) if (existsSync(file + suffix)) renameSync(file + suffix, setAside + suffix);
  renameSync(fresh, file);
  return { setAside, isWhole };
}

/** Makes a library of the lasting tables in `source`, and says whether all their rows could be read. */
function rebuild(file: string, source: string, prefix: string): boolean {
  for (const suffix of ['', '-journal']) rmSync(file + suffix, { force: true });
  const from = new Sqlite(source, { readonly: true });
  const db = new Sqlite(file);
  try {
    // Lets SQLite read a file that is shorter than its header says.
    from.unsafeMode().pragma('writable_schema = ON');
    const format = attempt(() => from.pragma('user_version', { simple: true }) as number);
    checkFormat(format ?? 0);
    migrate(db, 0, format || MIGRATIONS.length);
    db.pragma('foreign_keys = OFF');
    return db.transaction(() => {
      db.exec('DELETE FROM sqlite_sequence');
      copyRows(from, prefix, db, 'sqlite_sequence');
      const copied = lastingTablesOf(db).map((table) => copyRows(from, prefix, db, table));
      retireFileIds(db);
      return !copied.includes(false);
    })();
  } finally {
    from.close();
    db.close();
  }
}

function copyRows(from: Database, prefix: string, to: Database, table: string): boolean {
  const columns = (to.pragma(`table_info(${table})`) as { name: string }[]).map(({ name }) => name);
  const insert = to.prepare(`INSERT OR IGNORE INTO ${table} VALUES (${columns.map(() => '?')})`);
  const rows: unknown[] = [];
  const isWhole = attempt(() => {
    for (const row of from.prepare(`SELECT ${columns} FROM ${prefix}${table}`).raw().iterate()) rows.push(row);
    return true;
  });
  for (const row of rows) insert.run(row);
  return isWhole ?? false;
}

/** The records speak of files by their ids, which the next scan must not give to other files. */
function retireFileIds(db: Database): void {
  const tables = lastingTablesOf(db).filter((table) =>
    db.prepare(`SELECT 1 FROM pragma_table_info(?) WHERE name = 'file_id'`).get(table),
  );
  db.exec(`
    CREATE TEMP TABLE highest AS SELECT coalesce(max(id), 0) FROM (
      SELECT seq AS id FROM sqlite_sequence WHERE name = 'files'
      UNION ALL SELECT photo ->> '$.file.id' FROM journal WHERE json_valid(photo)
      ${tables.map((table) => `UNION ALL SELECT file_id FROM ${table}`).join(' ')});
    DELETE FROM sqlite_sequence WHERE name = 'files';
    INSERT INTO sqlite_sequence SELECT 'files', * FROM highest`);
}

function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Sqlite.SqliteError) return undefined;
    throw error;
  }
}
