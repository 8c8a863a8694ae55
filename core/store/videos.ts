import { randomUUID } from 'node:crypto';
import type { Facts } from '../model/picture.ts';
import type { Database } from './database.ts';

const UNREAD = 'unread ';
const VIDEOS = `contents INDEXED BY videos_by_size WHERE facts ->> 'format' = 'video'`;
const IS_UNREAD = `hash LIKE '${UNREAD}%'`;
const IN_USE = 'EXISTS (SELECT 1 FROM files WHERE content_id = contents.id)';

/** What stands for the hash of a video that no other can equal, since none has its size. */
export function unreadHash(): string {
  return UNREAD + randomUUID();
}

export function isUnreadHash(hash: string): boolean {
  return hash.startsWith(UNREAD);
}

export interface UnreadVideo {
  contentId: number;
  path: string;
  size: number;
  modifiedAt: number;
}

export class VideoStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** It has nothing to be matched by. */
  add(hash: string, facts: Facts): void {
    this.#db
      .prepare('INSERT OR IGNORE INTO contents (hash, facts, matched) VALUES (?, ?, 1)')
      .run(hash, JSON.stringify(facts));
  }

  /** How many files are videos. */
  count(): number {
    const sql = `SELECT count(*) FROM files WHERE content_id IN (SELECT id FROM ${VIDEOS})`;
    return this.#db.prepare(sql).pluck().get() as number;
  }

  hasHashedOfSize(bytes: number): boolean {
    const sql = `SELECT 1 FROM ${VIDEOS} AND facts ->> 'bytes' = ? AND NOT ${IS_UNREAD}`;
    return this.#db.prepare(sql).get(bytes) !== undefined;
  }

  /** Those that can be read now, and that another video may equal. */
  toHash(): UnreadVideo[] {
    return this.#db
      .prepare<[], UnreadVideo>(
        `SELECT content_id AS contentId, path, size, modified_at AS modifiedAt FROM files
         WHERE NOT offline AND content_id IN (
           SELECT id FROM ${VIDEOS} AND ${IS_UNREAD} AND facts ->> 'bytes' IN (
             SELECT facts ->> 'bytes' FROM ${VIDEOS} AND ${IN_USE} GROUP BY 1 HAVING count(*) > 1
           )
         ) ORDER BY path`,
      )
      .all();
  }

  /** Gives an unread video its hash, or moves its file to the content that has that hash already. */
  setHash(contentId: number, hash: string): void {
    const run = (sql: string): unknown => this.#db.prepare(sql).run({ contentId, hash });
    this.#db
      .transaction(() => {
        run(`INSERT OR IGNORE INTO contents (hash, facts, matched)
             SELECT @hash, facts, matched FROM contents WHERE id = @contentId`);
        run('UPDATE files SET content_id = (SELECT id FROM contents WHERE hash = @hash) WHERE content_id = @contentId');
        run('DELETE FROM contents WHERE id = @contentId AND hash != @hash');
      })
      .immediate();
  }
}
