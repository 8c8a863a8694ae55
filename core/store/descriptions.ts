import type { Statement } from 'better-sqlite3';
import type { Facts } from '../model/picture.ts';
import type { Database } from './database.ts';

/** Reads what matching and search compare. Another process may have removed any content, so each may be missing. */
export class DescriptionStore {
  readonly #column: Record<'facts' | 'hash' | 'features' | 'thumbnail' | 'vector', Statement>;
  readonly #vectorsAfter: Statement;

  constructor(db: Database) {
    const select = (sql: string): Statement => db.prepare(sql).pluck();
    this.#column = {
      facts: select('SELECT facts FROM contents WHERE id = ?'),
      hash: select('SELECT hash FROM contents WHERE id = ?'),
      features: select('SELECT features FROM descriptions WHERE content_id = ?'),
      thumbnail: select('SELECT thumbnail FROM descriptions WHERE content_id = ?'),
      vector: select('SELECT vector FROM vectors WHERE content_id = ?'),
    };
    this.#vectorsAfter = db
      .prepare('SELECT content_id, vector FROM vectors WHERE content_id > ? ORDER BY content_id LIMIT ?')
      .raw();
  }

  /** Until the connection closes, it sees the library as it is now. */
  holdStill(): void {
    this.#vectorsAfter.database.exec('BEGIN');
  }

  facts(contentId: number): Facts | undefined {
    const json = this.#column.facts.get(contentId) as string | undefined;
    return json === undefined ? undefined : (JSON.parse(json) as Facts);
  }

  hash(contentId: number): string | undefined {
    return this.#column.hash.get(contentId) as string | undefined;
  }

  blob(kind: 'features' | 'thumbnail' | 'vector', contentId: number): Uint8Array | undefined {
    return this.#column[kind].get(contentId) as Uint8Array | undefined;
  }

  vectorsAfter(contentId: number, limit: number): [contentId: number, vector: Uint8Array][] {
    return this.#vectorsAfter.all(contentId, limit) as [number, Uint8Array][];
  }
}
