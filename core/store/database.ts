import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { messageOf, UserError } from '../basics/errors.ts';
import { formatOf, migrate } from './migrate.ts';

export type Database = Sqlite.Database;

/** How long a write waits for another process's. Begin a transaction that writes with `.immediate()`. */
const BUSY_TIMEOUT = 30_000;

/** Opens a library, or creates it. Any other file, and a library in a newer format, is refused before any write. */
export function openDatabase(file: string): Database {
  let db: Database | undefined;
  try {
    // On Windows, making a drive's root fails even though it is there.
    if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true });
    db = new Sqlite(file, { timeout: BUSY_TIMEOUT });
    const format = formatOf(db);
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = NORMAL');
    db.pragma('foreign_keys = ON');
    migrate(db, format);
    return db;
  } catch (error) {
    db?.close();
    throw new UserError(`Cannot open the library ${file}. ${messageOf(explained(error))}`, { cause: error });
  }
}

export function openReadOnly(file: string): Database {
  return new Sqlite(file, { readonly: true, timeout: BUSY_TIMEOUT });
}

/** Changes whenever another connection has written to the library. */
export function dataVersion(db: Database): number {
  return db.pragma('data_version', { simple: true }) as number;
}

/** How many rows this connection has written. */
export function rowsWritten(db: Database): number {
  return db.prepare('SELECT total_changes()').pluck().get() as number;
}

/** A transaction that outlives a power cut. The rest of the library can lose its last writes and find them again. */
export function durably<Result>(db: Database, write: () => Result): Result {
  const usual = db.pragma('synchronous', { simple: true });
  db.pragma('synchronous = FULL');
  try {
    return db.transaction(write).immediate();
  } finally {
    db.pragma(`synchronous = ${usual}`);
  }
}

const CAUSES: Record<string, string> = {
  FULL: 'The disk that holds the library is full. Free some space and try again: nothing was lost.',
  IOERR: 'The disk that holds the library is full or failing. Check it and try again.',
  BUSY: 'Another program is holding the library. Try again when it has finished.',
  READONLY: 'The library is read-only.',
  CANTOPEN: 'The library is not a file that you may read and write.',
  CORRUPT: 'The library file is damaged. Your photos are not affected: move it away and scan them again.',
  NOTADB: 'It is not a Twinlens library.',
};

/** A failure of the library's file as a `UserError`, and any other error as it is. */
export function explained(error: unknown): unknown {
  const cause = error instanceof Sqlite.SqliteError && CAUSES[error.code.split('_')[1]];
  return cause ? new UserError(cause, { cause: error }) : error;
}
