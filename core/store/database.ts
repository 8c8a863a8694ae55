import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { messageOf, UserError } from '../basics/errors.ts';
import { canonical } from '../disk/paths.ts';
import type { LibraryOptions } from '../model/index.ts';
import { explained, isCorruption } from './failures.ts';
import { discardSecondCopy, healIfDamaged, isCutOff, isLibrary } from './healing.ts';
import { formatOf, migrate } from './migrate.ts';
import { applyRevisions } from './revisions.ts';
import { keepSecondCopy } from './second-copy.ts';

export type Database = Sqlite.Database;

/** How long a write waits for another process's. Begin a transaction that writes with `.immediate()`. */
const BUSY_TIMEOUT = 30_000;

type Opening = Pick<LibraryOptions, 'verify' | 'onHealed'>;

/**
 * Opens a library, creates it, or heals it. Any other file, and a library in a newer format, is refused before any
 * write.
 */
export function openDatabase(file: string, { verify, onHealed }: Opening = {}): Database {
  try {
    if (file === ':memory:') return connect(file);
    // On Windows, making a drive's root fails even though it is there.
    if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true });
    if (!existsSync(file)) {
      discardSecondCopy(file);
      return connect(file);
    }
    try {
      if (!verify && !isCutOff(file)) return connect(file);
    } catch (error) {
      if (!isCorruption(error) || !isLibrary(file)) throw error;
    }
    const healing = healIfDamaged(canonical(file), BUSY_TIMEOUT);
    if (healing) onHealed?.(healing);
    return connect(file);
  } catch (error) {
    throw new UserError(`Cannot open the library ${file}. ${messageOf(explained(error))}`);
  }
}

function connect(file: string): Database {
  const db = new Sqlite(file, { timeout: BUSY_TIMEOUT });
  try {
    const format = formatOf(db);
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = NORMAL');
    // A plain fsync on macOS ends in the drive's cache, which a power cut empties.
    db.pragma('fullfsync = ON');
    db.pragma('foreign_keys = ON');
    migrate(db, format);
    applyRevisions(db);
    if (!db.memory) keepSecondCopy(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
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
