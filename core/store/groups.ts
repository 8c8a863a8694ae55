import { basename } from 'node:path';
import type { Statement } from 'better-sqlite3';
import type { FormedGroup } from '../grouping/types.ts';
import type { Group, GroupFilter, GroupKind, Member, Range, Totals } from '../model/index.ts';
import type { Database } from './database.ts';
import { BELOW, below } from './files.ts';

type Judgement = Pick<Member, 'relation' | 'suggestion' | 'reasons' | 'kept'>;
type Stored<Row> = Omit<Row, 'reasons' | 'kept'> & { reasons: string; kept: string | null };

const parsed = <Row>({ reasons, kept, ...row }: Stored<Row>): Row =>
  ({ ...row, reasons: JSON.parse(reasons), kept: kept && JSON.parse(kept) }) as Row;

export interface MemberRow extends Judgement {
  fileId: number;
  ofId: number | null;
  ofPath: string | null;
  chosen: number;
}

export interface ExportedGroup {
  id: number;
  kind: GroupKind;
  photos: (Judgement & { path: string; of: string | null; width: number; height: number; bytes: number })[];
}

type ExportedRow = Omit<ExportedGroup, 'photos'> & ExportedGroup['photos'][number];

const ORDERS: Record<GroupFilter['sort'], string> = { gain: 'gain DESC, date DESC, id', date: 'date DESC, id' };

const folded = (name: string): string => name.normalize().toLowerCase();

export class GroupStore {
  readonly #db: Database;
  readonly #deleteByFile: Statement<[number]>;
  readonly #delete: Statement<[number]>;
  readonly #insert: Statement<unknown[]>;
  readonly #insertMember: Statement<unknown[]>;
  readonly #get: Statement<[number], Omit<Group, 'members'>>;
  readonly #members: Statement<[number, number, number], Stored<MemberRow>>;
  readonly #idsOfFile: Statement<[number], number>;

  constructor(db: Database) {
    this.#db = db;
    this.#deleteByFile = db.prepare('DELETE FROM groups WHERE id IN (SELECT group_id FROM members WHERE file_id = ?)');
    this.#delete = db.prepare('DELETE FROM groups WHERE id = ?');
    this.#insert = db.prepare('INSERT INTO groups (id, kind, date, marked, gain) VALUES (?, ?, ?, ?, ?)');
    this.#insertMember = db.prepare(`
      INSERT INTO members (group_id, position, file_id, relation, of_file_id, suggestion, chosen, reasons, kept, name)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`);
    this.#get = db.prepare(`
      SELECT id, kind, date, marked, gain, (SELECT count(*) FROM members WHERE group_id = id) AS size
      FROM groups WHERE id = ?`);
    this.#members = db.prepare(`
      SELECT file_id AS fileId, of_file_id AS ofId, path AS ofPath, relation, suggestion, chosen, reasons, kept
      FROM members LEFT JOIN files ON files.id = of_file_id
      WHERE group_id = ? ORDER BY position LIMIT ? OFFSET ?`);
    this.#idsOfFile = db.prepare<[number], number>('SELECT group_id FROM members WHERE file_id = ?').pluck();
  }

  /** Replaces every group that holds one of these files. Call it in a transaction. */
  replace(fileIds: number[], groups: FormedGroup[]): void {
    for (const id of fileIds) this.#deleteByFile.run(id);
    for (const { id, kind, gain, members } of groups) {
      this.#delete.run(id);
      this.#insert.run(
        id,
        kind,
        members[0].file.date,
        members.filter((member) => member.suggestion === 'remove').length,
        gain,
      );
      members.forEach(({ file, relation, of, suggestion, chosen, reasons, kept }, position) => {
        const name = folded(basename(file.path));
        this.#insertMember.run(
          id,
          position,
          file.id,
          relation,
          of?.id ?? null,
          suggestion,
          Number(chosen),
          JSON.stringify(reasons),
          kept && JSON.stringify(kept),
          name,
        );
      });
    }
  }

  totals(): Totals {
    const { duplicates, similar, marked, gain } = this.#db
      .prepare(
        `SELECT total(kind = 'duplicates') AS duplicates, total(kind = 'similar') AS similar,
           total(marked) AS marked, total(gain) AS gain FROM groups`,
      )
      .get() as Record<GroupKind | 'marked' | 'gain', number>;
    return { groups: { duplicates, similar }, marked, gain };
  }

  /** Each filter is met by any one member. */
  ids({ kind, sort, relation, folder, name }: GroupFilter): number[] {
    const conditions = [
      relation && 'relation = :relation',
      name && 'instr(name, :name)',
      folder && `(SELECT ${BELOW} FROM files WHERE files.id = file_id)`,
    ]
      .filter(Boolean)
      .map((condition) => `AND EXISTS (SELECT 1 FROM members WHERE group_id = groups.id AND ${condition})`);
    return this.#db
      .prepare<object, number>(
        `SELECT id FROM groups WHERE kind = :kind ${conditions.join(' ')} ORDER BY ${ORDERS[sort]}`,
      )
      .pluck()
      .all({ kind, relation, name: name && folded(name), ...below(folder ?? '') });
  }

  get(id: number): Omit<Group, 'members'> | undefined {
    return this.#get.get(id);
  }

  members(groupId: number, { offset, limit }: Range = { offset: 0, limit: -1 }): MemberRow[] {
    return this.#members.all(groupId, limit, offset).map(parsed<MemberRow>);
  }

  idsOfFile(fileId: number): number[] {
    return this.#idsOfFile.all(fileId);
  }

  /** Duplicates first, and of those the ones that free the most. */
  all(): ExportedGroup[] {
    const rows = this.#db
      .prepare<[], Stored<ExportedRow>>(
        `SELECT groups.id, kind, file.path, relation, stayer.path AS "of", suggestion, reasons, kept,
           facts ->> 'width' AS width, facts ->> 'height' AS height, file.size AS bytes
         FROM groups JOIN members ON group_id = groups.id
           JOIN files AS file ON file.id = file_id JOIN contents ON contents.id = file.content_id
           LEFT JOIN files AS stayer ON stayer.id = of_file_id
         ORDER BY kind, gain DESC, groups.id, position`,
      )
      .all()
      .map(parsed<ExportedRow>);
    const groups: ExportedGroup[] = [];
    for (const { id, kind, ...photo } of rows) {
      if (groups.at(-1)?.id !== id) groups.push({ id, kind, photos: [] });
      groups.at(-1)?.photos.push(photo);
    }
    return groups;
  }
}
