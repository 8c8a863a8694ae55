import type { Statement } from 'better-sqlite3';
import type { Database } from './database.ts';

/** A Lightroom catalogue, as it was last read. */
export interface Catalogue {
  path: string;
  device: string;
  /** Null when it could not be read. What it listed before then still counts. */
  stamp: string | null;
  digest: string | null;
}

/** The systems that Lightroom runs on ignore case and composition, and a catalogue may have either spelling. */
export function catalogueKey(path: string): string {
  return path.normalize().toLowerCase().replaceAll('\\', '/');
}

export class CatalogueStore {
  readonly #db: Database;
  readonly #listing: Statement<[string], string>;

  constructor(db: Database) {
    this.#db = db;
    this.#listing = db.prepare<[string], string>('SELECT catalogue FROM catalogued_files WHERE key = ?').pluck();
  }

  all(): Catalogue[] {
    return this.#db.prepare<[], Catalogue>('SELECT * FROM catalogues ORDER BY path').all();
  }

  /** A catalogue that lists the file. */
  listing(path: string): string | undefined {
    return this.#listing.get(catalogueKey(path));
  }

  keysIn(catalogue: string): string[] {
    return this.#db
      .prepare<[string], string>('SELECT key FROM catalogued_files WHERE catalogue = ?')
      .pluck()
      .all(catalogue);
  }

  save(catalogue: Catalogue): void {
    const sql = `INSERT INTO catalogues VALUES (@path, @device, @stamp, @digest)
      ON CONFLICT DO UPDATE SET (device, stamp, digest) = (@device, @stamp, @digest)
      WHERE (device, stamp, digest) IS NOT (@device, @stamp, @digest)`;
    this.#db.prepare(sql).run(catalogue);
  }

  addKeys(catalogue: string, keys: string[]): void {
    const sql = 'INSERT OR IGNORE INTO catalogued_files SELECT value, ? FROM json_each(?)';
    this.#db.prepare(sql).run(catalogue, JSON.stringify(keys));
  }

  dropKeys(catalogue: string, keys: string[]): void {
    const sql = 'DELETE FROM catalogued_files WHERE catalogue = ? AND key IN (SELECT value FROM json_each(?))';
    this.#db.prepare(sql).run(catalogue, JSON.stringify(keys));
  }

  forget(catalogue: string): void {
    this.#db.prepare('DELETE FROM catalogues WHERE path = ?').run(catalogue);
  }
}
