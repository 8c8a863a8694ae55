import Sqlite from 'better-sqlite3';
import { realpathSync } from 'node:fs';
import type { Database } from './database.ts';

/**
 * Takes the right to move a library's files, and returns how to give it back; undefined while someone else has it.
 * It is a lock on an empty database beside the library, so the system frees it the moment its owner dies.
 */
export function tryRemovalLock(db: Database): (() => void) | undefined {
  const lock = new Sqlite(db.memory ? ':memory:' : `${realpathSync(db.name)}-removal`, { timeout: 0 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
