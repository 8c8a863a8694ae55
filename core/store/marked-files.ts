import type { Statement } from 'better-sqlite3';
import type { CleanScope } from '../model/removal.ts';
import type { Database } from './database.ts';
import { BELOW, below } from './files.ts';
import { GroupStore } from './groups.ts';
import type { RemovedPhoto } from './journal.ts';

/** A file as the library last saw it. */
export interface KnownFile {
  id: number;
  path: string;
  hash: string;
  size: number;
  modifiedAt: number;
  offline: boolean;
  damaged: boolean;
  /** It has a capture time of its own. */
  dated: boolean;
}

export interface MarkedFile extends KnownFile {
  folder: string;
  folderId: number;
  contentId: number;
  row: NonNullable<RemovedPhoto['file']>;
  chosen: boolean;
  stayer: KnownFile | null;
  /** The two have the same content, or this one is proven to add no picture to the other. */
  confirmed: boolean;
}

const knownFile = (file: string, content: string): string => `json_object(
  'id', ${file}.id, 'path', ${file}.path, 'hash', ${content}.hash, 'size', ${file}.size,
  'modifiedAt', ${file}.modified_at, 'offline', ${file}.offline, 'damaged', ${content}.facts -> 'damaged',
  'dated', ${content}.facts ->> '$.metadata.takenAt' IS NOT NULL)`;

const MARKED = `suggestion = 'remove'`;
const inside = (folder?: string): string => (folder ? `AND ${BELOW}` : '');

/** What removal reads from the rest of the library. */
export class MarkedFiles {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** In the order of their paths. `only` is left to the caller, who has the files' partners to think of. */
  ids(scope: CleanScope = {}): number[] {
    return this.#ofMarked<number>('id', scope, 'ORDER BY path').all();
  }

  count(scope: CleanScope): number {
    const isIdentical = 'files.content_id = (SELECT content_id FROM files AS stayer WHERE stayer.id = of_file_id)';
    const identical = `AND EXISTS (SELECT 1 FROM members WHERE file_id = files.id AND ${MARKED} AND ${isIdentical})`;
    return this.#ofMarked<number>('count(*)', scope, scope.only ? identical : '').get() as number;
  }

  /** Any files, by path. */
  inOrder(ids: number[], folder?: string): number[] {
    const sql = `SELECT id FROM files WHERE id IN (SELECT value FROM json_each(@ids)) ${inside(folder)} ORDER BY path`;
    return this.#db
      .prepare<object, number>(sql)
      .pluck()
      .all({ ids: JSON.stringify(ids), ...below(folder ?? '') });
  }

  pathOf(id: number): string | undefined {
    return this.#db.prepare<[number], string>('SELECT path FROM files WHERE id = ?').pluck().get(id);
  }

  /** Those of the files that are marked. One that is marked in two groups goes by its group of duplicates. */
  get(ids: number[]): MarkedFile[] {
    const marks = `SELECT file_id, of_file_id, chosen, kind FROM members JOIN groups ON groups.id = group_id
      WHERE file_id IN (SELECT value FROM json_each(?)) AND ${MARKED}`;
    return this.#select(ids, marks, ids);
  }

  /** Files as if they were marked in favour of these others. */
  withStayers(ids: number[], stayers: Map<number, number>): MarkedFile[] {
    const marks = `SELECT value ->> 0 AS file_id, value ->> 1 AS of_file_id, 0 AS chosen, '' AS kind FROM json_each(?)`;
    return this.#select(
      ids,
      marks,
      ids.map((id) => [id, stayers.get(id)]),
    );
  }

  #ofMarked<Value>(column: string, { folder, filter }: CleanScope, rest: string): Statement<[], Value> {
    const groupIds = filter && JSON.stringify(new GroupStore(this.#db).ids(filter));
    const inGroups = filter ? 'AND group_id IN (SELECT value FROM json_each(@groupIds))' : '';
    const sql = `SELECT ${column} FROM files
      WHERE id IN (SELECT file_id FROM members WHERE ${MARKED} ${inGroups}) ${inside(folder)} ${rest}`;
    return this.#db
      .prepare(sql)
      .pluck()
      .bind({ groupIds, ...below(folder ?? '') }) as Statement<[], Value>;
  }

  #select(ids: number[], marks: string, parameter: unknown[]): MarkedFile[] {
    const select = this.#db.prepare<[string], Record<string, string> & { id: number }>(
      `SELECT files.*, ${knownFile('files', 'contents')} AS known, folders.path AS folder, chosen,
         iif(theirs.id, ${knownFile('stayer', 'theirs')}, NULL) AS stayer,
         contents.id = theirs.id OR verdict ->> 'lesser' IN ('either', iif(contents.id = first_id, 'first', 'second')) AS confirmed
       FROM (${marks}) JOIN files ON files.id = file_id
         JOIN contents ON contents.id = files.content_id JOIN folders ON folders.id = files.folder_id
         LEFT JOIN files stayer ON stayer.id = of_file_id LEFT JOIN contents theirs ON theirs.id = stayer.content_id
         LEFT JOIN pairs ON first_id = min(contents.id, theirs.id) AND second_id = max(contents.id, theirs.id)
       ORDER BY kind = 'duplicates'`,
    );
    const rows = new Map(select.all(JSON.stringify(parameter)).map((row) => [row.id, row]));
    return ids.flatMap((id) => {
      const found = rows.get(id);
      if (!found) return [];
      const { known, folder, chosen, stayer, confirmed, ...row } = found;
      return {
        ...JSON.parse(known),
        folder,
        folderId: row.folder_id,
        contentId: row.content_id,
        row,
        chosen: Boolean(chosen),
        stayer: JSON.parse(stayer),
        confirmed: Boolean(confirmed),
      };
    });
  }

  withHash(hash: string): KnownFile[] {
    return this.#db
      .prepare<[string], string>(
        `SELECT ${knownFile('files', 'contents')} FROM contents JOIN files ON content_id = contents.id WHERE hash = ?`,
      )
      .pluck()
      .all(hash)
      .map((file) => JSON.parse(file));
  }
}
