import type { Statement } from 'better-sqlite3';
import type { Choice } from '../grouping/types.ts';
import type { Database } from './database.ts';

const FILE = 'files JOIN contents ON contents.id = content_id WHERE files.id = :fileId';
const IS_SOLE =
  'NOT EXISTS (SELECT 1 FROM files AS twin WHERE twin.content_id = files.content_id AND twin.id != files.id)';

/** Writes the user's decisions, and marks their contents stale. Call it in a transaction. */
export class DecisionStore {
  readonly #db: Database;
  readonly #choose: Statement<object>;
  readonly #forget: Statement<object>;
  readonly #dismiss: Statement<object>;
  readonly #markStale: Statement<object>;

  constructor(db: Database) {
    this.#db = db;
    this.#choose = db.prepare(`
      INSERT OR REPLACE INTO choices (hash, file_id, path, choice, sole, stays_hash)
      SELECT hash, files.id, path, :choice, ${IS_SOLE},
        (SELECT hash FROM files JOIN contents ON contents.id = content_id WHERE files.id = :stayerId)
      FROM ${FILE}`);
    this.#forget = db.prepare(`
      DELETE FROM choices WHERE choice IN (SELECT value FROM json_each(:choices)) AND sequence IN (
        SELECT sequence FROM files JOIN contents ON contents.id = content_id JOIN choices USING (hash)
        WHERE files.id = :fileId AND (file_id = files.id OR choices.path = files.path OR (sole AND ${IS_SOLE}))
      )`);
    this.#dismiss = db.prepare(`
      INSERT INTO dismissed_files (hash, dismissal_id, file_id, path) SELECT hash, :id, files.id, path FROM ${FILE}`);
    this.#markStale = db.prepare(`INSERT OR IGNORE INTO stale_contents SELECT content_id FROM ${FILE}`);
  }

  choose(fileId: number, choice: Choice['choice'], stayerId: number | null = null): void {
    this.#choose.run({ fileId, choice, stayerId });
    this.#markStale.run({ fileId });
  }

  forget(fileId: number, choices: Choice['choice'][]): void {
    if (this.#forget.run({ fileId, choices: JSON.stringify(choices) }).changes > 0) this.#markStale.run({ fileId });
  }

  dismiss(fileIds: number[]): number {
    const id = Number(this.#db.prepare('INSERT INTO dismissals DEFAULT VALUES').run().lastInsertRowid);
    for (const fileId of fileIds) {
      this.#dismiss.run({ id, fileId });
      this.#markStale.run({ fileId });
    }
    return id;
  }

  /** Returns the contents that the dismissal was about. */
  undismiss(id: number): { contentId: number }[] {
    const contents = this.#db
      .prepare<[number], { contentId: number }>(
        'SELECT DISTINCT contents.id AS contentId FROM dismissed_files JOIN contents USING (hash) WHERE dismissal_id = ?',
      )
      .all(id);
    const markStale = this.#db.prepare('INSERT OR IGNORE INTO stale_contents VALUES (:contentId)');
    for (const content of contents) markStale.run(content);
    this.#db.prepare('DELETE FROM dismissals WHERE id = ?').run(id);
    return contents;
  }
}
