import type { Database } from './database.ts';
import { isUnreadHash } from './videos.ts';

export interface SizedFile {
  path: string;
  size: number;
  /** Null for a file that no scan has hashed. */
  hash: string | null;
  contentId: number | null;
}

export interface LibraryFile {
  id: number;
  path: string;
  bytes: number;
  contentId: number | null;
  offline: 0 | 1;
  /** JSON. */
  companions: string | null;
  attributes: string | null;
}

const FILE = 'files.id, path, size AS bytes, content_id AS contentId, offline, companions, attributes';

/** Reads what one folder is compared with others by. */
export class CoverageStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  files(): LibraryFile[] {
    return this.#db.prepare<[], LibraryFile>(`SELECT ${FILE} FROM files`).all();
  }

  /** For each lesser copy that the rules have marked, by its id, the file that stays for it. */
  stayersOfCopies(): Map<number, LibraryFile> {
    const rows = this.#db
      .prepare<[], LibraryFile & { copyId: number }>(
        `SELECT file_id AS copyId, ${FILE} FROM members JOIN files ON files.id = of_file_id
         WHERE relation = 'copy' AND suggestion = 'remove' AND NOT chosen`,
      )
      .all();
    return new Map(rows.map((row) => [row.copyId, row]));
  }

  /** Whether the user has said that the pictures with these hashes are not duplicates. */
  areToldApart(first: string, second: string): boolean {
    const sql = `SELECT 1 FROM decisions a JOIN decisions b USING (made_by, kind)
                 WHERE kind = 'apart' AND a.hash = ? AND b.hash = ? AND a.detail IS NOT b.detail
                   AND a.ended_by IS NULL AND b.ended_by IS NULL`;
    return this.#db.prepare(sql).get(first, second) !== undefined;
  }

  /** Files of any kind, and imported ones, which a scan may leave out or have yet to meet. */
  withSizes(sizes: number[]): SizedFile[] {
    return this.#db
      .prepare<{ sizes: string }, SizedFile>(
        `WITH wanted (size) AS MATERIALIZED (SELECT value FROM json_each(@sizes))
         SELECT path, size, hash, content_id AS contentId FROM files LEFT JOIN contents ON contents.id = content_id
         WHERE size IN wanted
         UNION ALL
         SELECT path, bytes, NULL, NULL FROM imported_files
         WHERE bytes IN wanted AND NOT EXISTS (SELECT 1 FROM files WHERE path = imported_files.path AND size = bytes)`,
      )
      .all({ sizes: JSON.stringify([...new Set(sizes)]) })
      .map((file) => (file.hash && isUnreadHash(file.hash) ? { ...file, hash: null } : file));
  }
}
