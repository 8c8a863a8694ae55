import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { realPathSync } from '../disk/paths.ts';
import type { Database } from './database.ts';
import { secondCopyOf } from './second-copy.ts';

/** Work that one process at a time does on a library. */
const LOCKS = ['scan', 'removal'] as const;
type Lock = (typeof LOCKS)[number];

const RETRY_MILLISECONDS = 50;

/** The library, its second copy, and the files that SQLite and the locks keep beside them. */
export function ownFiles(db: Database): string[] {
  if (db.memory) return [];
  const file = realPathSync(db.name);
  const databases = [file, secondCopyOf(file)].flatMap((path) => [
    path,
    `${path}-wal`,
    `${path}-shm`,
    `${path}-journal`,
  ]);
  return [...databases, ...LOCKS.map((name) => `${file}-${name}`)];
}

/**
 * Takes a lock and gives the function that lets go of it, or nothing while another has it.
 * The lock is SQLite's, on an empty file, so the system frees it however the process ends.
 */
export function tryLock(db: Database, name: Lock): (() => void) | undefined {
  const lock = new Sqlite(db.memory ? ':memory:' : `${ownFiles(db)[0]}-${name}`, { timeout: 0 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return () => void lock.close();
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}

export async function waitForLock(db: Database, name: Lock, signal?: AbortSignal): Promise<() => void> {
  for (;;) {
    const release = tryLock(db, name);
    if (release) return release;
    await sleep(RETRY_MILLISECONDS, undefined, { signal });
  }
}
