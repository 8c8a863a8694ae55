import type { PastImport } from '../model/archive.ts';
import { durably, type Database } from './database.ts';
import { Journal } from './journal.ts';

export interface Copy {
  source: string;
  path: string;
  bytes: number;
  /** How many of the folders above it the import makes. */
  folders: number;
}

export interface RecordedCopy extends Copy {
  id: number;
}

/** Copies that are `there`, that are `gone`, and whose path has, or may have, a `foreign` file. */
export type Outcomes = Record<'there' | 'gone' | 'foreign', RecordedCopy[]>;

const SELECT = 'SELECT id, source, path, bytes, folders FROM imported_files';
const AMONG = 'id IN (SELECT value FROM json_each(?))';
const idsOf = (copies: RecordedCopy[]): string => JSON.stringify(copies.map(({ id }) => id));

/** The record of every file that an import has copied in, or is about to. */
export class ImportJournal {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  start(source: string, destination: string): number {
    const id = new Journal(this.#db).startCleanup(Date.now());
    this.#db.prepare('INSERT INTO imports (id, source, destination) VALUES (?, ?, ?)').run(id, source, destination);
    return id;
  }

  announce(importId: number, copies: Copy[]): RecordedCopy[] {
    const insert = this.#db.prepare(
      `INSERT INTO imported_files (import_id, source, path, bytes, folders)
       VALUES (@importId, @source, @path, @bytes, @folders)`,
    );
    return durably(this.#db, () =>
      copies.map((copy) => ({ ...copy, id: Number(insert.run({ ...copy, importId }).lastInsertRowid) })),
    );
  }

  /** Announces that these may be about to go. */
  unsettle(copies: RecordedCopy[]): void {
    durably(this.#db, () =>
      this.#db.prepare(`UPDATE imported_files SET settled = 0 WHERE ${AMONG}`).run(idsOf(copies)),
    );
  }

  /** Takes note of which copies are there. The library forgets those that are gone. */
  record({ there = [], gone = [], foreign = [] }: Partial<Outcomes>): void {
    const run = (sql: string, copies: RecordedCopy[]): unknown => this.#db.prepare(sql).run(idsOf(copies));
    durably(this.#db, () => {
      run(`UPDATE imported_files SET settled = 1 WHERE ${AMONG}`, there);
      run(`DELETE FROM files WHERE path IN (SELECT path FROM imported_files WHERE ${AMONG})`, gone);
      run(`DELETE FROM imported_files WHERE ${AMONG}`, [...gone, ...foreign]);
    });
  }

  unsettled(): RecordedCopy[] {
    return this.#db.prepare<[], RecordedCopy>(`${SELECT} WHERE NOT settled`).all();
  }

  ofImport(importId: number): RecordedCopy[] {
    return this.#db.prepare<[number], RecordedCopy>(`${SELECT} WHERE import_id = ? ORDER BY id`).all(importId);
  }

  /** The paths of the copies that earlier imports made. */
  pathsBefore(importId: number): string[] {
    return this.#db
      .prepare<[number], string>('SELECT path FROM imported_files WHERE import_id < ?')
      .pluck()
      .all(importId);
  }

  /** Those that have copies left, newest first. */
  history(): PastImport[] {
    return this.#db
      .prepare<[], PastImport>(
        `SELECT imports.id, at, imports.source AS "from", destination AS "into", count(*) AS files, sum(bytes) AS bytes
         FROM imports JOIN cleanups USING (id) JOIN imported_files ON import_id = imports.id
         WHERE settled GROUP BY imports.id ORDER BY imports.id DESC`,
      )
      .all();
  }
}
