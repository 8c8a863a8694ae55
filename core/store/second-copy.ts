// The lasting tables have a second copy in a small file beside the library, where damage to the bulk can't reach.
// Triggers repeat each write there, within the same transaction.
import { canonical } from '../disk/paths.ts';
import type { Database } from './database.ts';
import { LASTING_TABLES } from './schema/lasting.ts';

/** A trigger can't name a database, so the copy's tables have names of their own. */
export const COPY_PREFIX = 'kept_';

export function secondCopyOf(libraryFile: string): string {
  return `${canonical(libraryFile)}-records`;
}

/** Those that the library's format has. */
export function lastingTablesOf(db: Database): string[] {
  const tables = db.prepare<[], string>(`SELECT name FROM main.sqlite_schema WHERE type = 'table'`).pluck().all();
  return LASTING_TABLES.filter((table) => tables.includes(table));
}

/** Has this connection keep the copy up to date. One that is missing or behind is made anew. */
export function keepSecondCopy(db: Database): void {
  db.prepare('ATTACH ? AS copy').run(secondCopyOf(db.name));
  db.pragma('copy.journal_mode = WAL');
  db.pragma('copy.synchronous = NORMAL');
  const tables = lastingTablesOf(db);
  if (!isCurrent(db)) db.transaction(() => isCurrent(db) || copyAll(db, tables)).immediate();
  db.exec(tables.map((table) => triggersFor(db, table)).join(''));
}

function isCurrent(db: Database): boolean {
  const isOfThisFormat = db.pragma('copy.user_version', { simple: true }) === formatIn(db);
  return isOfThisFormat && Boolean(db.prepare(`SELECT 1 FROM copy_token JOIN ${COPY_PREFIX}token USING (token)`).get());
}

function formatIn(db: Database): number {
  return db.pragma('main.user_version', { simple: true }) as number;
}

function copyAll(db: Database, tables: string[]): void {
  const old = db.prepare<[], string>(`SELECT name FROM copy.sqlite_schema WHERE type = 'table'`).pluck().all();
  for (const table of old) db.exec(`DROP TABLE copy.${table}`);
  for (const table of [...tables, 'sqlite_sequence']) {
    db.exec(`CREATE TABLE copy.${COPY_PREFIX}${table} AS SELECT * FROM main.${table}`);
  }
  for (const table of tables) {
    db.exec(`CREATE UNIQUE INDEX copy.${table}_key ON ${COPY_PREFIX}${table} (${keyOf(db, table)})`);
  }
  db.exec(`CREATE TABLE copy.${COPY_PREFIX}token AS SELECT * FROM copy_token`);
  db.pragma(`copy.user_version = ${formatIn(db)}`);
}

function keyOf(db: Database, table: string): string[] {
  const columns = db.pragma(`main.table_info(${table})`) as { name: string; pk: number }[];
  return columns.filter(({ pk }) => pk > 0).map(({ name }) => name);
}

function triggersFor(db: Database, table: string): string {
  const key = keyOf(db, table);
  const is = (row: string): string => key.map((column) => `${column} = ${row}.${column}`).join(' AND ');
  const drop = (row: string): string => `DELETE FROM ${COPY_PREFIX}${table} WHERE ${is(row)};`;
  const copy = `${drop('new')} INSERT INTO ${COPY_PREFIX}${table} SELECT * FROM ${table} WHERE ${is('new')};`;
  return Object.entries({ INSERT: copy, UPDATE: drop('old') + copy, DELETE: drop('old') })
    .map(
      ([event, steps]) => `CREATE TEMP TRIGGER copy_${table}_${event} AFTER ${event} ON main.${table} BEGIN ${steps}
        UPDATE copy_token SET token = random(); UPDATE ${COPY_PREFIX}token SET token = (SELECT token FROM copy_token);
      END;`,
    )
    .join('');
}
