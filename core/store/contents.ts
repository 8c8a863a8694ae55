import type { Facts } from '../model/picture.ts';
import type { Database } from './database.ts';

/** All that the library keeps of one run of bytes. */
export interface Description {
  facts: Facts;
  vector: Uint8Array;
  features: Uint8Array;
  thumbnail: Uint8Array;
}

/** What a scan has read anew. */
export type Renewal = Description | Pick<Description, 'facts'>;

export interface ContentRecord {
  id: number;
  /** Its capture time, or the start of the day, month or year that is all it says. */
  date: string | null;
  damaged: 0 | 1;
  outdated: Facts['outdated'] | null;
}

export class ContentStore {
  readonly #db: Database;
  readonly #byHash;
  readonly #insert;

  constructor(db: Database) {
    this.#db = db;
    this.#byHash = db.prepare<[string], ContentRecord>(
      `SELECT id, facts ->> 'damaged' AS damaged, facts ->> 'outdated' AS outdated,
         coalesce(facts ->> '$.metadata.takenAt', substr((facts ->> '$.metadata.takenOn') || '-01-01', 1, 10) || 'T00:00:00')
           AS date
       FROM contents WHERE hash = ?`,
    );
    this.#insert = {
      content: db.prepare('INSERT INTO contents (hash, facts) VALUES (?, ?)'),
      vector: db.prepare('INSERT INTO vectors (content_id, vector) VALUES (?, ?)'),
      description: db.prepare('INSERT INTO descriptions (content_id, features, thumbnail) VALUES (?, ?, ?)'),
    };
  }

  byHash(hash: string): ContentRecord | undefined {
    return this.#byHash.get(hash);
  }

  /** Stores what is new or outdated of a content. Undefined if it was forgotten while only its facts were read. */
  save(hash: string, renewal: Renewal): ContentRecord | undefined {
    const known = this.byHash(hash);
    if (known && !known.outdated) return known;
    if (known) this.#renew(known.id, hash, renewal);
    else if ('vector' in renewal) this.add(hash, renewal);
    return this.byHash(hash);
  }

  add(hash: string, { facts, vector, features, thumbnail }: Description): ContentRecord {
    const id = this.#insert.content.run(hash, JSON.stringify(facts)).lastInsertRowid;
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

  /** New facts take the place of the old. What changes the content's verdicts also gives it a new id, to be matched anew. */
  #renew(id: number, hash: string, renewal: Renewal): void {
    const run = (sql: string, ...values: unknown[]): unknown => this.#db.prepare(sql).run(...values);
    const stored = this.#db
      .prepare<[number], Omit<Description, 'facts'> & { facts: string }>(
        `SELECT facts, vector, features, thumbnail FROM contents
         JOIN vectors ON vectors.content_id = id JOIN descriptions ON descriptions.content_id = id WHERE id = ?`,
      )
      .get(id);
    const description = 'vector' in renewal ? renewal : stored && { ...stored, ...renewal };
    if (!description) return;
    if (!('vector' in renewal) && stored && matchesAlike(JSON.parse(stored.facts), renewal.facts)) {
      run('UPDATE contents SET facts = ? WHERE id = ?', JSON.stringify(renewal.facts), id);
      run('INSERT OR IGNORE INTO stale_contents VALUES (?)', id);
      return;
    }
    run(`UPDATE contents SET hash = 'replaced' WHERE id = ?`, id);
    run('UPDATE files SET content_id = ? WHERE content_id = ?', this.add(hash, description).id, id);
    run('DELETE FROM contents WHERE id = ?', id);
  }
}

/** Of its facts, matching goes by a photo's size and its clock. */
function matchesAlike(first: Facts, second: Facts): boolean {
  return (
    first.width === second.width && first.height === second.height && first.metadata.takenAt === second.metadata.takenAt
  );
}
