import type { Statement } from 'better-sqlite3';
import { fileFinder } from '../grouping/pictures.ts';
import type { Content, Decision, StoredFile } from '../grouping/types.ts';
import type { Database } from './database.ts';

type File = Pick<StoredFile, 'id' | 'path'>;
type Row = Omit<Decision, 'sole'> & { sole: number; endedBy: number | null };

/** What a file's decisions become when it changes: one that keeps something holds, and a removal lapses. */
const KIND_AFTER_CHANGE = `iif(kind = 'remove', 'lapsed', kind)`;
const thumbnailOf = (hash: string): string =>
  `(SELECT thumbnail FROM contents JOIN descriptions ON content_id = contents.id WHERE contents.hash = ${hash})`;

/**
 * Keeps decisions with their photos while the files are renamed, tagged and saved again. It also moves those that
 * have ended, since undo can revive them. Call it in a transaction.
 */
export class DecidedFiles {
  readonly #db: Database;
  readonly #ofContent: Statement<[string], Row>;
  readonly #atPath: Statement<object, { id: number; fileId: number; isHeld: number; isSamePicture: number }>;
  readonly #move: Statement<object>;
  readonly #copy: Statement<object>;
  readonly #attach: Statement<object>;

  constructor(db: Database) {
    this.#db = db;
    this.#ofContent = db.prepare(`
      SELECT id, kind, file_id AS fileId, path, sole, detail, made_by AS madeBy, ended_by AS endedBy
      FROM decisions WHERE hash = ? ORDER BY id`);
    this.#atPath = db.prepare(`
      SELECT id, file_id AS fileId, ${thumbnailOf('decisions.hash')} = ${thumbnailOf(':hash')} AS isSamePicture,
        EXISTS (SELECT 1 FROM files JOIN contents ON contents.id = content_id
          WHERE files.id = file_id AND contents.hash = decisions.hash) AS isHeld
      FROM decisions WHERE path = :path AND hash != :hash ORDER BY id`);
    this.#move = db.prepare(`
      UPDATE decisions SET (kind, hash, file_id, path) = (${KIND_AFTER_CHANGE}, :hash, :fileId, :path) WHERE id = :id`);
    this.#copy = db.prepare(`
      INSERT INTO decisions (kind, hash, file_id, path, sole, detail, made_by, ended_by)
      SELECT kind, :hash, :fileId, path, sole, detail, made_by, ended_by FROM decisions
      WHERE id = :id AND kind NOT IN ('remove', 'lapsed')`);
    this.#attach = db.prepare('UPDATE decisions SET (file_id, path, sole) = (:fileId, :path, :sole) WHERE id = :id');
  }

  /** The decisions that hold for a content, including those that its files had before they changed. */
  read(hash: string, files: File[]): Decision[] {
    for (const file of files) this.#inherit(hash, file);
    return this.#rows(hash).filter(({ endedBy }) => endedBy === null);
  }

  /** Notes where the files are now. Once a content has had two, a decision about one never passes to the other. */
  attach({ hash, files }: Pick<Content, 'hash' | 'files'>): void {
    const rows = this.#rows(hash);
    const fileOf = fileFinder(rows.length > 0 ? files : []);
    for (const row of rows) {
      const { id: fileId, path } = fileOf(row) ?? { id: row.fileId, path: row.path };
      const sole = row.sole && files.length === 1;
      if (fileId === row.fileId && path === row.path && sole === row.sole) continue;
      this.#attach.run({ id: row.id, fileId, path, sole: Number(sole) });
    }
  }

  /** Those of these files that have decisions, and that the library has forgotten. */
  forgottenAmong(files: { id: number; contentId: number | null }[]): { id: number; contentId: number }[] {
    const isOrphan = this.#db.prepare(`
      SELECT 1 FROM contents JOIN decisions USING (hash)
      WHERE contents.id = :contentId AND file_id = :id AND NOT EXISTS (SELECT 1 FROM files WHERE id = :id)`);
    return files.flatMap(({ id, contentId }) =>
      contentId && isOrphan.get({ id, contentId }) ? { id, contentId } : [],
    );
  }

  /** Ids only grow, so these are the photos that have arrived since that one. */
  filesAfter(id: number): { id: number; contentId: number }[] {
    const sql = 'SELECT id, content_id AS contentId FROM files WHERE id > ? AND content_id IS NOT NULL ORDER BY id';
    return this.#db.prepare<[number], { id: number; contentId: number }>(sql).all(id);
  }

  lastFileId(): number {
    return this.#db.prepare('SELECT coalesce(max(id), 0) FROM files').pluck().get() as number;
  }

  /** Gives a forgotten file's decisions to the file that it has become. */
  handOver(from: { id: number; contentId: number }, toId: number): void {
    this.#db
      .prepare(
        `UPDATE decisions SET (kind, hash, file_id, path) = (
           SELECT ${KIND_AFTER_CHANGE}, hash, files.id, files.path FROM files JOIN contents ON contents.id = content_id
           WHERE files.id = :toId
         ) WHERE hash = (SELECT hash FROM contents WHERE id = :contentId) AND file_id = :id`,
      )
      .run({ id: from.id, contentId: from.contentId, toId });
    this.#db.prepare('INSERT OR IGNORE INTO stale_contents SELECT content_id FROM files WHERE id = ?').run(toId);
  }

  #inherit(hash: string, { id: fileId, path }: File): void {
    for (const earlier of this.#atPath.all({ hash, path })) {
      const to = { id: earlier.id, hash, fileId, path };
      if (earlier.fileId === fileId) this.#move.run(to);
      // Another file has the name now. It is the same photo if a program has saved it anew, and perhaps kept the
      // old file under another name. The old one may also come back, so it keeps its decisions, without the path.
      else if (!earlier.isHeld || earlier.isSamePicture) {
        this.#copy.run(to);
        this.#db.prepare(`UPDATE decisions SET path = '' WHERE id = ?`).run(earlier.id);
      }
    }
  }

  #rows(hash: string): (Decision & Pick<Row, 'endedBy'>)[] {
    return this.#ofContent.all(hash).map((row) => ({ ...row, sole: row.sole === 1 }));
  }
}
