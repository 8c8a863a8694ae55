import type { Database } from './database.ts';

export interface ProtectedFolder {
  path: string;
  stamp: string | null;
  /** It has left its path, and is protected where it went. The path stays protected too. */
  followed: 0 | 1;
}

/** Where the protected folders were last seen, and the files that may be from one that is missing. */
export class ProtectionStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  all(): ProtectedFolder[] {
    return this.#db.prepare<[], ProtectedFolder>('SELECT path, stamp, followed FROM protected_folders').all();
  }

  /** Protects the folder that is at a path now. */
  setSeen(path: string, stamp: string | null): void {
    this.#db
      .prepare(
        `INSERT INTO protected_folders (path, stamp) VALUES (@path, @stamp)
         ON CONFLICT DO UPDATE SET stamp = @stamp, followed = 0 WHERE stamp IS NOT @stamp OR followed`,
      )
      .run({ path, stamp });
  }

  setFollowed(path: string): void {
    this.#db.prepare('UPDATE protected_folders SET followed = 1 WHERE path = ? AND NOT followed').run(path);
  }

  /** The file at a path may have been in this folder. */
  doubt(path: string, folder: string): void {
    this.#db
      .prepare(
        `INSERT OR IGNORE INTO maybe_protected SELECT id, protected_folders.path FROM files, protected_folders
         WHERE files.path = ? AND protected_folders.path = ? AND content_id IS NOT NULL`,
      )
      .run(path, folder);
  }

  liftDoubts(folder: string): void {
    this.#db.prepare('DELETE FROM maybe_protected WHERE folder = ?').run(folder);
  }
}
