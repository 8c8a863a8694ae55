import { join, relative } from 'node:path';
import type { Database } from './database.ts';
import { FileStore, type FileRecord } from './files.ts';
import type { Root } from './folders.ts';

/** Keeps the records of photos that are excluded while offline, until their drive or the exclusion comes back. */
export class ExcludedPhotos {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Those of the records that are photos in these folders, which go by their ids. */
  keep(records: FileRecord[], roots: Map<number, Root>): void {
    const insert = this.#db.prepare('REPLACE INTO excluded_photos VALUES (?, ?, ?, ?)');
    for (const record of records) {
      const root = roots.get(record.folderId);
      if (!root || record.contentId === null) continue;
      const json = JSON.stringify({ ...record, path: relative(root.path, record.path) });
      insert.run(record.id, root.id, record.contentId, json);
    }
  }

  /** Returns those that are excluded no longer to the library, as offline photos. */
  release(root: Root, isExcluded: (path: string) => boolean): void {
    const files = new FileStore(this.#db);
    const select = this.#db.prepare<[number], string>('SELECT record FROM excluded_photos WHERE folder_id = ?').pluck();
    const drop = this.#db.prepare('DELETE FROM excluded_photos WHERE id = ?');
    this.#db
      .transaction(() => {
        for (const json of select.all(root.id)) {
          const record: FileRecord = JSON.parse(json);
          const path = join(root.path, record.path);
          if (isExcluded(path)) continue;
          if (!files.byPath(path)) files.save({ ...record, path, offline: 1 });
          drop.run(record.id);
        }
      })
      .immediate();
  }

  forget(root: Root): void {
    this.#db.prepare('DELETE FROM excluded_photos WHERE folder_id = ?').run(root.id);
  }
}
