import { isInside } from '../disk/paths.ts';
import type { Page, Photo, Range, SkippedFile } from '../model/photos.ts';
import type { Database } from './database.ts';
import { FolderStore } from './folders.ts';

type Row = Omit<Photo, 'offline' | 'protected' | 'facts'> & { offline: number; facts: string };

// Each names its partial index, which answers without the table. SQLite would choose a worse one.
const PHOTO = 'files INDEXED BY photos_by_date WHERE content_id IS NOT NULL';
const OFFLINE = 'files INDEXED BY photos_offline WHERE content_id IS NOT NULL AND offline';
const SKIPPED =
  'files INDEXED BY files_skipped WHERE skip_reason IS NOT NULL AND (NOT offline OR content_id IS NOT NULL)';

export class PhotoStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  byIds(ids: Iterable<number>): Map<number, Photo> {
    const photos = this.#select('files.id IN (SELECT value FROM json_each(?))', JSON.stringify([...ids]));
    return new Map(photos.map((photo) => [photo.id, photo]));
  }

  /** By path. */
  withContents(contentIds: number[]): Photo[] {
    return this.#select('content_id IN (SELECT value FROM json_each(?)) ORDER BY path', JSON.stringify(contentIds));
  }

  byPath(path: string): Photo | undefined {
    return this.#select('path = ?', path)[0];
  }

  /** Newest first. */
  page({ offset, limit }: Range): Page<Photo> {
    const order = 'ORDER BY date DESC, files.id DESC';
    const ids = `SELECT id FROM ${PHOTO} ${order} LIMIT ? OFFSET ?`;
    return { total: this.#count(PHOTO), items: this.#select(`files.id IN (${ids}) ${order}`, limit, offset) };
  }

  skipped({ offset, limit }: Range = { offset: 0, limit: -1 }): Page<SkippedFile> {
    const items = this.#db
      .prepare<[number, number], { path: string; reason: string }>(
        `SELECT path, skip_reason AS reason FROM ${SKIPPED} ORDER BY path LIMIT ? OFFSET ?`,
      )
      .all(limit, offset)
      .map(({ path, reason }) => ({ path, reason: JSON.parse(reason) }));
    return { total: this.#count(SKIPPED), items };
  }

  counts(): { photos: number; skipped: number; offline: number } {
    return { photos: this.#count(PHOTO), skipped: this.#count(SKIPPED), offline: this.#count(OFFLINE) };
  }

  #count(rows: string): number {
    return this.#db.prepare(`SELECT count(*) FROM ${rows}`).pluck().get() as number;
  }

  #select(condition: string, ...parameters: unknown[]): Photo[] {
    const protectedPaths = new FolderStore(this.#db).protectedPaths();
    return this.#db
      .prepare<unknown[], Row>(
        `SELECT files.id, content_id AS contentId, path, date, modified_at AS modifiedAt, offline, facts
         FROM files JOIN contents ON contents.id = content_id WHERE ${condition}`,
      )
      .all(...parameters)
      .map((row) => ({
        ...row,
        offline: Boolean(row.offline),
        protected: protectedPaths.some((folder) => isInside(row.path, folder)),
        facts: JSON.parse(row.facts),
      }));
  }
}
