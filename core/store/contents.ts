import type { Facts } from '../model/picture.ts';
import type { Database } from './database.ts';
import { SettingsStore, type Method } from './settings.ts';

/** All that the library keeps of one run of bytes. */
export interface Description {
  facts: Facts;
  sharpness: number;
  vector: Uint8Array;
  features: Uint8Array;
  thumbnail: Uint8Array;
}

export interface ContentRecord {
  id: number;
  takenAt: string | null;
  damaged: 0 | 1;
}

export class ContentStore {
  readonly #db: Database;
  readonly #byHash;
  readonly #insert;

  constructor(db: Database) {
    this.#db = db;
    this.#byHash = db.prepare<[string], ContentRecord>(
      `SELECT id, facts ->> '$.metadata.takenAt' AS takenAt, facts ->> '$.damaged' AS damaged
       FROM contents WHERE hash = ?`,
    );
    this.#insert = {
      content: db.prepare('INSERT INTO contents (hash, facts, sharpness) VALUES (?, ?, ?)'),
      vector: db.prepare('INSERT INTO vectors (content_id, vector) VALUES (?, ?)'),
      description: db.prepare('INSERT INTO descriptions (content_id, features, thumbnail) VALUES (?, ?, ?)'),
    };
  }

  byHash(hash: string): ContentRecord | undefined {
    return this.#byHash.get(hash);
  }

  add(hash: string, { facts, sharpness, vector, features, thumbnail }: Description): ContentRecord {
    const id = this.#insert.content.run(hash, JSON.stringify(facts), sharpness).lastInsertRowid;
    this.#insert.vector.run(id, vector);
    this.#insert.description.run(id, features, thumbnail);
    return this.byHash(hash) as ContentRecord;
  }

  thumbnail(id: number): Uint8Array | undefined {
    return this.#db
      .prepare<[number], Buffer>('SELECT thumbnail FROM descriptions WHERE content_id = ?')
      .pluck()
      .get(id);
  }

  /** Those that no file has, and that Recently Removed doesn't hold. */
  unused(): number[] {
    return this.#db
      .prepare<[], number>(
        `SELECT id FROM contents INDEXED BY content_ids
         EXCEPT SELECT content_id FROM files EXCEPT SELECT content_id FROM held_contents`,
      )
      .pluck()
      .all();
  }

  /** Leaves any that has come into use since it was found unused. */
  prune(ids: number[]): void {
    this.#db
      .prepare(
        `DELETE FROM contents WHERE id IN (SELECT value FROM json_each(?))
           AND NOT EXISTS (SELECT 1 FROM files WHERE content_id = contents.id)
           AND NOT EXISTS (SELECT 1 FROM held_contents WHERE content_id = contents.id)`,
      )
      .run(JSON.stringify(ids));
  }

  /** Drops every description. The files keep their ids, and with them the user's decisions. */
  startOver(method: Method): void {
    this.#db
      .transaction(() => {
        this.#db.exec(`UPDATE files SET content_id = NULL, skip_reason = NULL, changed_at = 0; DELETE FROM contents`);
        new SettingsStore(this.#db).setMethod(method);
      })
      .immediate();
  }
}
