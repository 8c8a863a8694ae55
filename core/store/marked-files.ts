import type { Database } from './database.ts';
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
  /** The two have the same content, or their present contents are confirmed copies. */
  confirmed: boolean;
}

const knownFile = (file: string, content: string): string => `json_object(
  'id', ${file}.id, 'path', ${file}.path, 'hash', ${content}.hash, 'size', ${file}.size,
  'modifiedAt', ${file}.modified_at, 'offline', ${file}.offline, 'damaged', ${content}.facts -> 'damaged',
  'dated', ${content}.facts ->> '$.metadata.takenAt' IS NOT NULL)`;

/** What removal reads from the rest of the library. */
export class MarkedFiles {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** In the order of their paths. */
  ids(): number[] {
    return this.#db
      .prepare<[], number>(
        `SELECT id FROM files WHERE id IN (SELECT file_id FROM members WHERE suggestion = 'remove') ORDER BY path`,
      )
      .pluck()
      .all();
  }

  /** Those of the files that are marked. One that is marked in two groups goes by its group of duplicates. */
  get(ids: number[]): MarkedFile[] {
    const select = this.#db.prepare<[string], Record<string, string> & { id: number }>(
      `SELECT files.*, ${knownFile('files', 'contents')} AS known, folders.path AS folder, chosen,
         iif(theirs.id, ${knownFile('stayer', 'theirs')}, NULL) AS stayer,
         contents.id = theirs.id OR (verdict ->> 'relation' = 'copy' AND verdict ->> 'confirmed') AS confirmed
       FROM members JOIN groups ON groups.id = group_id JOIN files ON files.id = file_id
         JOIN contents ON contents.id = files.content_id JOIN folders ON folders.id = files.folder_id
         LEFT JOIN files stayer ON stayer.id = of_file_id LEFT JOIN contents theirs ON theirs.id = stayer.content_id
         LEFT JOIN pairs ON first_id = min(contents.id, theirs.id) AND second_id = max(contents.id, theirs.id)
       WHERE file_id IN (SELECT value FROM json_each(?)) AND suggestion = 'remove' ORDER BY kind = 'duplicates'`,
    );
    const rows = new Map(select.all(JSON.stringify(ids)).map((row) => [row.id, row]));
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
