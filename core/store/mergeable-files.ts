import { canBeMerged } from '../model/merge.ts';
import type { GroupFilter } from '../model/groups.ts';
import type { TagDigests } from '../model/tags.ts';
import type { Database } from './database.ts';
import { GroupStore } from './groups.ts';

interface Row {
  id: number;
  stayerId: number;
  groupId: number;
  kept: string;
}

/** What merging tags reads from the library. */
export class MergeableFiles {
  readonly #db: Database;
  readonly #tags;

  constructor(db: Database) {
    this.#db = db;
    this.#tags = db.prepare<[string], string | null>(`SELECT facts -> 'tags' FROM contents WHERE hash = ?`).pluck();
  }

  /** For each copy that stays only for tags which can be carried, the id of its keeper. */
  stayers(filter?: GroupFilter): Map<number, number> {
    const shown = filter && new Set(new GroupStore(this.#db).ids(filter));
    const rows = this.#db
      .prepare<[], Row>(
        `SELECT file_id AS id, of_file_id AS stayerId, group_id AS groupId, kept FROM members
         WHERE kept IS NOT NULL AND kept ->> 'code' = 'holds-more' AND suggestion = 'keep' AND NOT chosen`,
      )
      .all()
      .filter(({ groupId, kept }) => (!shown || shown.has(groupId)) && canBeMerged(JSON.parse(kept)));
    return new Map(rows.map(({ id, stayerId }) => [id, stayerId]));
  }

  tagsOf({ hash }: { hash: string }): TagDigests {
    return JSON.parse(this.#tags.get(hash) ?? '{}');
  }
}
