import { statSync } from 'node:fs';
import { UserError } from '../basics/errors.ts';
import type { Database } from './database.ts';
import { MIGRATIONS } from './schema/index.ts';

/** "TwLn", in the header of every library. */
export const APPLICATION_ID = 0x54774c6e;

/** The library's format, 0 for an empty file. It only reads, and refuses what this version must not write to. */
export function formatOf(db: Database): number {
  const { application, format, tables } = db
    .prepare(
      `SELECT application_id AS application, user_version AS format, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    )
    .get() as { application: number; format: number; tables: number };
  // SQLite takes a file of one byte for an empty one.
  const empty = !application && !format && !tables && (db.memory || statSync(db.name).size !== 1);
  if (!empty && application !== APPLICATION_ID) throw new UserError('It is not a Twinlens library.');
  checkFormat(format);
  return format;
}

export function checkFormat(format: number): void {
  if (format > MIGRATIONS.length) {
    throw new UserError(
      `A newer version of Twinlens wrote it, in format ${format}. This version reads up to format ${MIGRATIONS.length}.`,
    );
  }
}

/** Brings a library from its format to the current one or to `target`, wholly or not at all. */
export function migrate(db: Database, format: number, target = MIGRATIONS.length): void {
  if (format === target) return;
  db.transaction(() => {
    // Another process may have done it while this one waited for the lock.
    for (const migration of MIGRATIONS.slice(formatOf(db), target)) db.exec(migration);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${target}`);
  }).immediate();
}
