import { durably, type Database } from './database.ts';

export interface WrittenSidecar {
  id: number;
  /** The journal's entry of the photo whose tags it keeps. */
  entryId: number | null;
  path: string;
  hash: string;
  previous: Buffer | null;
  previousModifiedAt: number | null;
}

/** The record of the sidecars that clean-ups have written, with what each replaced. */
export class WrittenSidecars {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  announce(sidecar: Omit<WrittenSidecar, 'id'>): void {
    const insert = this.#db.prepare(
      `INSERT INTO written_sidecars (entry_id, path, hash, previous, previous_modified_at)
       VALUES (@entryId, @path, @hash, @previous, @previousModifiedAt)`,
    );
    durably(this.#db, () => insert.run(sidecar));
  }

  /** Newest first, those whose photo is back or never left, unless a later one for a removed photo builds on them. */
  needless(): WrittenSidecar[] {
    return this.#db
      .prepare<[], WrittenSidecar>(
        `WITH needed AS (
           SELECT written_sidecars.path, max(written_sidecars.id) AS last_id
           FROM written_sidecars JOIN journal ON journal.id = entry_id WHERE state != 'restored'
           GROUP BY written_sidecars.path
         )
         SELECT id, entry_id AS entryId, path, hash, previous, previous_modified_at AS previousModifiedAt
         FROM written_sidecars LEFT JOIN needed USING (path) WHERE id > coalesce(last_id, 0) ORDER BY id DESC`,
      )
      .all();
  }

  forget(id: number): void {
    this.#db.prepare('DELETE FROM written_sidecars WHERE id = ?').run(id);
  }

  /** Once a photo is emptied its tags are in the sidecar for good, and so is all that was written there before. */
  forgetFinal(): void {
    this.#db.exec(
      `DELETE FROM written_sidecars WHERE id IN (
         SELECT earlier.id FROM written_sidecars AS final JOIN journal ON journal.id = final.entry_id
           JOIN written_sidecars AS earlier ON earlier.path = final.path AND earlier.id <= final.id
         WHERE state = 'emptied')`,
    );
  }
}
