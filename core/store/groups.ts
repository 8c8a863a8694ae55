import { basename } from 'node:path';
import type { Statement } from 'better-sqlite3';
import type { FormedGroup } from '../grouping/types.ts';
import type { Group, GroupFilter, GroupKind, Member, Range, ShotRole, Totals } from '../model/index.ts';
import type { Obstacle } from '../model/reasons/index.ts';
import type { Database } from './database.ts';
import { BELOW, below } from './files.ts';

type Judgement = Pick<Member, 'relation' | 'suggestion' | 'reasons' | 'kept'>;
type Stored<Row> = Omit<Row, 'reasons' | 'kept'> & { reasons: string; kept: string | null };

const parsed = <Row>({ reasons, kept, ...row }: Stored<Row>): Row =>
  ({ ...row, reasons: JSON.parse(reasons), kept: kept && JSON.parse(kept) }) as Row;

export interface MemberRow extends Judgement {
  fileId: number;
  path: string;
  device: string;
  ofId: number | null;
  ofPath: string | null;
  chosen: boolean;
  /** The file that stands for this one's shot, when that is another one. */
  shotId: number | null;
  role: ShotRole | null;
}

type GroupRow = Omit<Group, 'members' | 'keeper'>;

export interface ExportedGroup {
  id: number;
  kind: GroupKind;
  photos: (Judgement & { path: string; of: string | null; width: number; height: number; bytes: number })[];
}

type ExportedRow = Omit<ExportedGroup, 'photos'> & ExportedGroup['photos'][number];

const ORDERS: Record<GroupFilter['sort'], string> = { gain: 'gain DESC, date DESC, id', date: 'date DESC, id' };

const MEMBERS = `
  SELECT file_id AS fileId, file.path, file.device, of_file_id AS ofId, stayer.path AS ofPath, relation, suggestion,
    chosen, reasons, kept, shot_id AS shotId, role
  FROM members JOIN files AS file ON file.id = file_id LEFT JOIN files AS stayer ON stayer.id = of_file_id
  WHERE group_id = :groupId`;

const folded = (name: string): string => name.normalize().toLowerCase();

export class GroupStore {
  readonly #db: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(db: Database) {
    this.#db = db;
  }

  /** Replaces every group that holds one of these files. Call it in a transaction. */
  replace(fileIds: number[], groups: FormedGroup[]): void {
    const deleteWith = this.#prepared(
      'DELETE FROM groups WHERE id IN (SELECT group_id FROM members WHERE file_id = ?)',
    );
    const insert = this.#prepared(
      'INSERT INTO groups (id, kind, date, marked, gain, reviewed) VALUES (?, ?, ?, ?, ?, ?)',
    );
    const insertMember = this.#prepared(`
      INSERT INTO members (group_id, position, file_id, relation, of_file_id, suggestion, chosen, reasons, kept, name,
        shot_id, role)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`);
    for (const id of fileIds) deleteWith.run(id);
    for (const { id, kind, gain, reviewed, members } of groups) {
      const marked = members.filter((member) => member.suggestion === 'remove').length;
      this.#prepared('DELETE FROM groups WHERE id = ?').run(id);
      insert.run(id, kind, members[0].file.date, marked, gain, Number(reviewed));
      members.forEach(({ file, relation, of, suggestion, chosen, reasons, kept, shotOf, role }, position) => {
        insertMember.run(
          [id, position, file.id, relation, of?.id ?? null, suggestion, Number(chosen)],
          [JSON.stringify(reasons), kept && JSON.stringify(kept), folded(basename(file.path))],
          [shotOf?.id ?? null, role ?? null],
        );
      });
    }
  }

  totals(): Totals {
    const { duplicates, similar, marked, gain } = this.#prepared(
      `SELECT total(kind = 'duplicates') AS duplicates, total(kind = 'similar') AS similar,
         total(marked) AS marked, total(gain) AS gain FROM groups`,
    ).get() as Record<GroupKind | 'marked' | 'gain', number>;
    return { groups: { duplicates, similar }, marked, gain };
  }

  /** One and the same member has to meet all that the filter asks of files. */
  ids({ kind, sort, status, relation, kept, folder, name = '' }: GroupFilter): number[] {
    const text = folded(name.trim());
    const ofMember = [
      relation && 'relation = :relation',
      kept && `kept IS NOT NULL AND kept ->> 'code' = :kept`,
      text && 'instr(name, :text)',
      folder && `(SELECT ${BELOW} FROM files WHERE files.id = file_id)`,
    ].filter(Boolean);
    const conditions = [
      'kind = :kind',
      status && `reviewed = ${Number(status === 'reviewed')}`,
      ofMember.length > 0 && `EXISTS (SELECT 1 FROM members WHERE group_id = groups.id AND ${ofMember.join(' AND ')})`,
    ].filter(Boolean);
    return this.#prepared(`SELECT id FROM groups WHERE ${conditions.join(' AND ')} ORDER BY ${ORDERS[sort]}`)
      .pluck()
      .all({ kind, relation, kept, text, ...below(folder ?? '') }) as number[];
  }

  /** One example of each reason why a file of such a group is kept. */
  obstacles(kind: GroupKind): Obstacle[] {
    const sql = `SELECT kept FROM members INDEXED BY members_kept JOIN groups ON groups.id = group_id
      WHERE kept IS NOT NULL AND kind = ? GROUP BY kept ->> 'code' ORDER BY count(*) DESC`;
    return (this.#prepared(sql).pluck().all(kind) as string[]).map((json) => JSON.parse(json));
  }

  get(id: number): GroupRow | undefined {
    const row = this.#prepared(
      `SELECT id, kind, date, marked, gain, reviewed,
         (SELECT count(*) FROM members WHERE group_id = id AND shot_id IS NULL) AS size
       FROM groups WHERE id = ?`,
    ).get(id) as GroupRow | undefined;
    return row && { ...row, reviewed: Boolean(row.reviewed) };
  }

  /** One for each file among duplicates, and for each shot among similar shots. */
  members(groupId: number, range: Range = { offset: 0, limit: -1 }): MemberRow[] {
    return this.#members('AND shot_id IS NULL ORDER BY position LIMIT :limit OFFSET :offset', { groupId, ...range });
  }

  /** The members, and after them the other files of their shots. */
  files(groupId: number): MemberRow[] {
    return this.#members('ORDER BY position', { groupId });
  }

  otherFilesOf(groupId: number, shotIds: number[]): MemberRow[] {
    const condition = 'AND shot_id IN (SELECT value FROM json_each(:shotIds)) ORDER BY position';
    return this.#members(condition, { groupId, shotIds: JSON.stringify(shotIds) });
  }

  keeperOf(groupId: number): MemberRow | undefined {
    return this.#members(`AND relation = 'keeper' ORDER BY position LIMIT 1`, { groupId })[0];
  }

  idOf(fileId: number, kind: GroupKind): number | undefined {
    const sql = 'SELECT id FROM members JOIN groups ON groups.id = group_id WHERE file_id = ? AND kind = ?';
    return this.#prepared(sql).pluck().get(fileId, kind) as number | undefined;
  }

  /** Where a file, or the one that stands for its shot, is among a group's members. */
  placeOf(groupId: number, fileId: number): number | undefined {
    return this.#prepared(
      `SELECT (SELECT count(*) FROM members WHERE group_id = :groupId AND position < shown.position)
       FROM members AS own JOIN members AS shown ON shown.file_id = coalesce(own.shot_id, own.file_id)
       WHERE own.file_id = :fileId AND own.group_id = :groupId AND shown.group_id = :groupId`,
    )
      .pluck()
      .get({ groupId, fileId }) as number | undefined;
  }

  isMarked(fileId: number): boolean {
    return (
      this.#prepared(`SELECT 1 FROM members WHERE file_id = ? AND suggestion = 'remove'`).get(fileId) !== undefined
    );
  }

  /** The reviewed groups that hold any of these files. */
  reviewedWith(fileIds: number[]): number[] {
    const sql = `SELECT DISTINCT id FROM members JOIN groups ON groups.id = group_id
      WHERE file_id IN (SELECT value FROM json_each(?)) AND reviewed`;
    return this.#prepared(sql).pluck().all(JSON.stringify(fileIds)) as number[];
  }

  /**
   * These groups, or all: duplicates first, and of those the ones that free the most. The keeper leads each. A shot's
   * other files are listed only where they are marked with it, and otherwise in their own group of duplicates.
   */
  all(ids?: number[]): ExportedGroup[] {
    const rows = this.#prepared(
      `SELECT groups.id, kind, file.path, relation, stayer.path AS "of", suggestion, reasons, kept,
         facts ->> 'width' AS width, facts ->> 'height' AS height, file.size AS bytes
       FROM groups JOIN members ON group_id = groups.id
         JOIN files AS file ON file.id = file_id JOIN contents ON contents.id = file.content_id
         LEFT JOIN files AS stayer ON stayer.id = of_file_id
       WHERE (shot_id IS NULL OR suggestion = 'remove') AND (:ids IS NULL OR groups.id IN (SELECT value FROM json_each(:ids)))
       ORDER BY kind, gain DESC, groups.id, relation != 'keeper', position`,
    ).all({ ids: ids ? JSON.stringify(ids) : null }) as Stored<ExportedRow>[];
    const groups: ExportedGroup[] = [];
    for (const { id, kind, ...photo } of rows.map(parsed<ExportedRow>)) {
      if (groups.at(-1)?.id !== id) groups.push({ id, kind, photos: [] });
      groups.at(-1)?.photos.push(photo);
    }
    return groups;
  }

  #members(rest: string, parameters: object): MemberRow[] {
    const rows = this.#prepared(`${MEMBERS} ${rest}`).all(parameters) as Stored<MemberRow>[];
    return rows.map((row) => ({ ...parsed<MemberRow>(row), chosen: Boolean(row.chosen) }));
  }

  #prepared(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
