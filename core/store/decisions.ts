import type { Statement } from 'better-sqlite3';
import { REST_OF_GROUP } from '../grouping/pictures.ts';
import type { DecisionKind } from '../grouping/types.ts';
import type { DecisionStep, Dismissal, GroupKind, Page, Range } from '../model/index.ts';
import { LAPSES } from '../model/reasons/index.ts';
import type { Database } from './database.ts';

/** How many steps can be undone. */
const HISTORY_LENGTH = 1000;
const SHOWN_OF_DISMISSAL = 4;

const FILES = 'files JOIN contents ON contents.id = content_id';
const IS_SOLE =
  'NOT EXISTS (SELECT 1 FROM files AS twin WHERE twin.content_id = files.content_id AND twin.id != files.id)';
/** Joins the files to their decisions that hold. */
const ABOUT_FILE = `decisions INDEXED BY decisions_by_hash ON decisions.hash = contents.hash AND ended_by IS NULL
  AND (decisions.file_id = files.id OR decisions.path = files.path OR (sole AND ${IS_SOLE}))`;
const DISMISSED = `decisions WHERE kind = 'apart' AND ended_by IS NULL`;

/** Writes the user's decisions step by step. Call what writes in a transaction. */
export class DecisionStore {
  readonly #db: Database;
  readonly #add: Statement<object>;
  readonly #end: Statement<object>;
  readonly #tiedTo: Statement<object, number>;

  constructor(db: Database) {
    this.#db = db;
    this.#add = db.prepare(`
      INSERT INTO decisions (kind, hash, file_id, path, sole, detail, made_by)
      SELECT :kind, hash, files.id, path, ${IS_SOLE},
        coalesce(:detail, (SELECT hash FROM ${FILES} WHERE files.id = :stayerId)), :step
      FROM ${FILES} WHERE files.id = :fileId`);
    this.#end = db.prepare(`
      UPDATE decisions SET ended_by = :step WHERE id IN (
        SELECT decisions.id FROM ${FILES} JOIN ${ABOUT_FILE}
        WHERE files.id = :fileId AND kind IN (SELECT value FROM json_each(:kinds))
      )`);
    this.#tiedTo = db
      .prepare<object, number>(
        `SELECT file_id FROM decisions WHERE kind = 'remove' AND ended_by IS NULL
           AND detail = (SELECT hash FROM ${FILES} WHERE files.id = :fileId)`,
      )
      .pluck();
  }

  /** Begins a step, which `describe` must name before the transaction ends. */
  begin(): number {
    const sql = `INSERT INTO decision_steps (at, action, file_id, group_kind) VALUES (?, '', 0, '')`;
    const step = Number(this.#db.prepare(sql).run(Date.now()).lastInsertRowid);
    this.#db.prepare('DELETE FROM decision_steps WHERE id <= ?').run(step - HISTORY_LENGTH);
    this.#db.prepare('DELETE FROM decisions WHERE ended_by <= ?').run(step - HISTORY_LENGTH);
    return step;
  }

  describe({ id, action, photoId, kind }: Omit<DecisionStep, 'at'>): void {
    const sql = 'UPDATE decision_steps SET (action, file_id, group_kind) = (?, ?, ?) WHERE id = ?';
    this.#db.prepare(sql).run(JSON.stringify(action), photoId, kind, id);
  }

  /** A removal names the file that stays for it. */
  add(step: number, fileId: number, kind: DecisionKind, more: { detail?: string; stayerId?: number } = {}): void {
    this.#add.run({ step, fileId, kind, detail: null, stayerId: null, ...more });
  }

  end(step: number, fileId: number, kinds: DecisionKind[]): void {
    this.#end.run({ step, fileId, kinds: JSON.stringify(kinds) });
  }

  /** The files that are marked in favour of this one's picture. */
  tiedTo(fileId: number): number[] {
    return this.#tiedTo.all({ fileId });
  }

  /** Gives the first of its files, or nothing if the dismissal no longer holds. */
  endDismissal(step: number, dismissalId: number): { id: number; path: string } | undefined {
    return this.#db
      .prepare<[number, number], { id: number; path: string }>(
        `UPDATE decisions SET ended_by = ? WHERE made_by = ? AND kind = 'apart' AND ended_by IS NULL
         RETURNING file_id AS id, path`,
      )
      .all(step, dismissalId)[0];
  }

  /** Records that the user has seen these groups as they are stored now. */
  see(step: number, groupIds: number[]): void {
    const members = `members JOIN groups ON groups.id = group_id JOIN ${FILES}
      WHERE files.id = members.file_id AND group_id IN (SELECT value FROM json_each(:groupIds))`;
    const values = { step, groupIds: JSON.stringify(groupIds) };
    for (const sql of [
      `UPDATE decisions SET ended_by = :step WHERE id IN (
         SELECT (SELECT id FROM decisions AS seen WHERE seen.hash = contents.hash AND seen.file_id = files.id
           AND seen.kind = 'seen-' || groups.kind AND seen.ended_by IS NULL) FROM ${members})`,
      `INSERT INTO decisions (kind, hash, file_id, path, sole, detail, made_by)
       SELECT 'seen-' || kind, hash, files.id, path, ${IS_SOLE}, relation || ' ' || suggestion, :step FROM ${members}`,
      'UPDATE groups SET reviewed = 1 WHERE id IN (SELECT value FROM json_each(:groupIds))',
    ]) {
      this.#db.prepare(sql).run(values);
    }
  }

  /** Marks as stale the contents whose decisions a step made or ended, and returns them. */
  invalidate(step: number): number[] {
    const contents = `SELECT DISTINCT contents.id FROM decisions JOIN contents USING (hash)
      WHERE made_by = :step OR ended_by = :step`;
    this.#db.prepare(`INSERT OR IGNORE INTO stale_contents ${contents}`).run({ step });
    return this.#db.prepare<object, number>(contents).pluck().all({ step });
  }

  lastStep(): DecisionStep | undefined {
    const row = this.#db
      .prepare<[], { id: number; at: number; action: string; photoId: number; kind: GroupKind }>(
        'SELECT id, at, action, file_id AS photoId, group_kind AS kind FROM decision_steps ORDER BY id DESC LIMIT 1',
      )
      .get();
    return row && { ...row, action: JSON.parse(row.action) };
  }

  /** Only for the last step. */
  undo(step: number): void {
    this.#db.prepare('DELETE FROM decisions WHERE made_by = ?').run(step);
    this.#db.prepare('UPDATE decisions SET ended_by = NULL WHERE ended_by = ?').run(step);
    this.#db.prepare('DELETE FROM decision_steps WHERE id = ?').run(step);
  }

  dismissals({ offset, limit }: Range): Page<Dismissal> {
    const all = this.#db
      .prepare<[], { id: number; size: number; takenOut: number }>(
        `SELECT made_by AS id, count(*) AS size, max(detail = '${REST_OF_GROUP}') AS takenOut FROM ${DISMISSED}
         GROUP BY made_by HAVING count(DISTINCT detail) > 1 ORDER BY made_by DESC`,
      )
      .all();
    const photosOf = this.#db.prepare<[number], Dismissal['photos'][number]>(
      `SELECT path, (SELECT id FROM contents WHERE hash = decisions.hash) AS contentId FROM ${DISMISSED} AND made_by = ?
       ORDER BY detail = '${REST_OF_GROUP}', id LIMIT ${SHOWN_OF_DISMISSAL}`,
    );
    const items = all
      .slice(offset, offset + limit)
      .map(({ id, size, takenOut }) => ({ id, size, takenOut: takenOut === 1, photos: photosOf.all(id) }));
    return { total: all.length, items };
  }

  /** A removal whose file has lost its group altogether is among them. */
  lapsed(): { id: number; path: string }[] {
    return this.#db
      .prepare<[string], { id: number; path: string }>(
        `SELECT DISTINCT files.id, files.path FROM decisions CROSS JOIN ${FILES}
         WHERE kind IN ('remove', 'lapsed') AND ended_by IS NULL AND files.id = file_id AND NOT offline
           AND contents.hash = decisions.hash AND NOT EXISTS (
             SELECT 1 FROM members WHERE file_id = files.id
               AND coalesce(kept ->> 'code', '') NOT IN (SELECT value FROM json_each(?))
           )
           AND content_id NOT IN stale_contents
         ORDER BY files.path`,
      )
      .all(JSON.stringify(LAPSES));
  }
}
