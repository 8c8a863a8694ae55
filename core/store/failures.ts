import Sqlite from 'better-sqlite3';
import { UserError } from '../basics/errors.ts';

const CAUSES: Record<string, string> = {
  FULL: 'The disk that holds the library is full. Free some space and try again: nothing was lost.',
  IOERR: 'The disk that holds the library is full or failing. Check it and try again.',
  BUSY: 'Another program is holding the library. Try again when it has finished.',
  READONLY: 'The library is read-only.',
  CANTOPEN: 'The library is not a file that you may read and write.',
  CORRUPT: 'The library file is damaged. Your photos are not affected.',
  NOTADB: 'It is not a Twinlens library.',
};

function kindOf(error: unknown): string {
  return error instanceof Sqlite.SqliteError ? error.code.split('_')[1] : '';
}

/** A failure of the library's file as a `UserError`, and any other error as it is. */
export function explained(error: unknown): unknown {
  const cause = CAUSES[kindOf(error)];
  return cause ? new UserError(cause, { cause: error }) : error;
}

/** Whether SQLite could make no sense of a file, here or in what caused this error. */
export function isCorruption(error: unknown): boolean {
  return ['CORRUPT', 'NOTADB'].includes(kindOf(error)) || (error instanceof Error && isCorruption(error.cause));
}
