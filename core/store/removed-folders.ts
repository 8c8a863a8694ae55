import { durably, type Database } from './database.ts';

/** The folders that clean-ups emptied and removed, with their permissions. */
export class RemovedFolders {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(cleanupId: number, modes: Map<string, number>): void {
    const insert = this.#db.prepare('INSERT INTO removed_folders (cleanup_id, path, mode) VALUES (?, ?, ?)');
    durably(this.#db, () => modes.forEach((mode, path) => insert.run(cleanupId, path, mode)));
  }

  of(cleanupId: number): { path: string; mode: number }[] {
    const sql = 'SELECT path, mode FROM removed_folders WHERE cleanup_id = ?';
    return this.#db.prepare<[number], { path: string; mode: number }>(sql).all(cleanupId);
  }
}
