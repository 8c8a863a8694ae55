import type { Statement } from 'better-sqlite3';
import { sep } from 'node:path';
import type { Area } from '../disk/areas.ts';
import { prefixOf } from '../disk/paths.ts';
import type { Database } from './database.ts';

/** What listing a folder tells about a file. */
export interface FileState {
  folderId: number;
  path: string;
  size: number;
  modifiedAt: number;
  changedAt: number;
  device: string;
  inode: string;
  links: number;
  companionsStamp: string | null;
}

export interface FileRecord extends FileState {
  id: number;
  companions: string | null;
  attributes: string | null;
  date: string;
  offline: 0 | 1;
  contentId: number | null;
  skipReason: string | null;
}

/** The paths below a folder are one range of the index. */
export const BELOW = 'path >= @after AND path < @before';

export function below(folder: string): { after: string; before: string } {
  const after = prefixOf(folder);
  return { after, before: after.slice(0, -1) + String.fromCharCode(sep.charCodeAt(0) + 1) };
}

const SELECT = `
  SELECT id, folder_id AS folderId, path, size, modified_at AS modifiedAt, changed_at AS changedAt, device, inode,
    links, companions_stamp AS companionsStamp, companions, attributes, date, offline, content_id AS contentId,
    skip_reason AS skipReason
  FROM files`;
const STATE = 'folder_id, path, size, modified_at, changed_at, device, inode, links, companions_stamp';
const COLUMNS = `${STATE}, companions, attributes, date, offline, content_id, skip_reason`;
const VALUES = `@folderId, @path, @size, @modifiedAt, @changedAt, @device, @inode, @links, @companionsStamp,
  @companions, @attributes, @date, @offline, @contentId, @skipReason`;

const PAGE = 2000;

export class FileStore {
  readonly #db: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(db: Database) {
    this.#db = db;
  }

  /** The files that can be read now. */
  pathsOf(contentId: number): string[] {
    const sql = 'SELECT path FROM files WHERE content_id = ? AND NOT offline ORDER BY path';
    return this.#prepared(sql).pluck().all(contentId) as string[];
  }

  byId(id: number): FileRecord | undefined {
    return this.#prepared(`${SELECT} WHERE id = ?`).get(id) as FileRecord | undefined;
  }

  byPath(path: string): FileRecord | undefined {
    return this.#prepared(`${SELECT} WHERE path = ?`).get(path) as FileRecord | undefined;
  }

  /** The records that may be of this very file, under any name. */
  byInode({ inode, size, modifiedAt }: FileState): FileRecord[] {
    const sql = `${SELECT} WHERE inode = ? AND size = ? AND modified_at = ?`;
    return this.#prepared(sql).all(inode, size, modifiedAt) as FileRecord[];
  }

  offlineWith(contentId: number): FileRecord[] {
    return this.#prepared(`${SELECT} INDEXED BY photos_offline WHERE content_id = ? AND offline`).all(
      contentId,
    ) as FileRecord[];
  }

  /** For each file, the id of its record if that is still right in every way. */
  unchanged(files: FileState[]): (number | undefined)[] {
    const match = this.#prepared(
      `SELECT id FROM files WHERE (${STATE}) IS (?, ?, ?, ?, ?, ?, ?, ?, ?) AND NOT offline`,
    ).pluck();
    const idOf = (file: FileState): number | undefined => {
      const { folderId, path, size, modifiedAt, changedAt, device, inode, links, companionsStamp } = file;
      return match.get(folderId, path, size, modifiedAt, changedAt, device, inode, links, companionsStamp) as number;
    };
    return this.#db.transaction(() => files.map(idOf))();
  }

  /** An added folder's records below a path: at any depth, or only those directly in it. It reads them in pages. */
  *idsIn(folderId: number, { path, deep }: Area): Generator<number> {
    const page = this.#prepared(
      `SELECT id, path FROM files
       WHERE ${BELOW} AND (@deep OR NOT instr(substr(path, length(@prefix) + 1), @sep)) AND folder_id = @folderId
       ORDER BY path LIMIT ${PAGE}`,
    ).raw();
    const range = { ...below(path), prefix: prefixOf(path), folderId, deep: Number(deep), sep };
    for (;;) {
      const rows = page.all(range) as [id: number, path: string][];
      for (const [id] of rows) yield id;
      if (rows.length < PAGE) return;
      range.after = rows[PAGE - 1][1];
    }
  }

  /** Some of all the records, in the order of their ids. */
  after(id: number, limit: number): FileRecord[] {
    return this.#prepared(`${SELECT} WHERE id > ? ORDER BY id LIMIT ?`).all(id, limit) as FileRecord[];
  }

  /** Takes the place of any other record at the path. It writes, and says so, only if something differs. */
  save(record: Omit<FileRecord, 'id'> & { id: number | null }): boolean {
    this.#prepared('DELETE FROM files WHERE path = @path AND id IS NOT @id').run(record);
    const { changes } = this.#prepared(
      `INSERT INTO files (id, ${COLUMNS}) VALUES (@id, ${VALUES})
       ON CONFLICT (id) DO UPDATE SET (${COLUMNS}) = (${VALUES}) WHERE (${COLUMNS}) IS NOT (${VALUES})`,
    ).run(record);
    return changes > 0;
  }

  /** Says whether any was online. */
  setOffline(fileIds: number[]): boolean {
    const sql = 'UPDATE files SET offline = 1 WHERE id IN (SELECT value FROM json_each(?)) AND NOT offline';
    return this.#prepared(sql).run(JSON.stringify(fileIds)).changes > 0;
  }

  forget(fileIds: number[]): void {
    this.#prepared('DELETE FROM files WHERE id IN (SELECT value FROM json_each(?))').run(JSON.stringify(fileIds));
  }

  #prepared(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
