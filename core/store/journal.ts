import type { Range } from '../model/photos.ts';
import type { Cleanup } from '../model/removal.ts';
import type { Database } from './database.ts';
import { FileStore } from './files.ts';

export type SettledState = 'removed' | 'restored' | 'emptied';
export type EntryState = SettledState | 'removing' | 'restoring' | 'emptying';

/** What undoing and emptying need to know about a removed photo. */
export interface RemovedPhoto {
  /** Its row of `files`. The user's decisions hang on the id. */
  file: { id: number } & Record<string, unknown>;
  stayer: { path: string; hash: string; dated: boolean };
  /** The user chose to remove it, whatever it holds. */
  chosen: boolean;
}

export interface Place {
  folder: string;
  path: string;
  bin: string;
  heldAt: string;
}

export interface NewEntry extends Place {
  hash: string;
  bytes: number;
  /** Null for a companion. */
  photo: RemovedPhoto | null;
}

export interface JournalEntry extends NewEntry {
  id: number;
  photoEntryId: number | null;
  state: EntryState;
}

const HELD = `state NOT IN ('restored', 'emptied')`;

/** The record of every file that a clean-up has moved, or is about to. */
export class Journal {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  startCleanup(at: number): number {
    return Number(this.#db.prepare('INSERT INTO cleanups (at) VALUES (?)').run(at).lastInsertRowid);
  }

  /** Announces moves. Each list is a photo followed by its companions. */
  add(cleanupId: number, families: NewEntry[][]): JournalEntry[][] {
    const insert = this.#db.prepare(
      `INSERT INTO journal (cleanup_id, photo_entry_id, state, folder, path, bin, held_at, hash, bytes, photo)
       VALUES (@cleanupId, @photoEntryId, @state, @folder, @path, @bin, @heldAt, @hash, @bytes, @photo)`,
    );
    const add = (entry: NewEntry, photoEntryId: number | null): JournalEntry => {
      const row = { ...entry, photoEntryId, state: 'removing' as const };
      const photo = entry.photo && JSON.stringify(entry.photo);
      return { ...row, id: Number(insert.run({ ...row, cleanupId, photo }).lastInsertRowid) };
    };
    return this.#durably(() =>
      families.map(([photo, ...companions]) => {
        const first = add(photo, null);
        return [first, ...companions.map((companion) => add(companion, first.id))];
      }),
    );
  }

  /** Announces the way back, or the way to the trash. */
  announce(entries: JournalEntry[], state: 'restoring' | 'emptying'): void {
    this.record(new Map(entries.map((entry) => [entry, state])));
  }

  /** Takes note of where files are, in the journal and among the library's files at once. `null`: it never moved. */
  record(outcomes: Map<JournalEntry, EntryState | null>): void {
    if (outcomes.size === 0) return;
    const update = this.#db.prepare('UPDATE journal SET state = ? WHERE id = ?');
    const drop = this.#db.prepare('DELETE FROM journal WHERE id = ?');
    this.#durably(() => {
      const gone: number[] = [];
      const back: JournalEntry[] = [];
      for (const [entry, state] of outcomes) {
        if (state) update.run(state, entry.id);
        else drop.run(entry.id);
        if (entry.photo && entry.state === 'removing' && state === 'removed') gone.push(entry.photo.file.id);
        if (state === 'restored') back.push(entry);
      }
      if (gone.length > 0) new FileStore(this.#db).forget(gone);
      if (back.length > 0) this.#reinstate(back);
    });
    for (const [entry, state] of outcomes) entry.state = state ?? entry.state;
  }

  relocate(entries: JournalEntry[]): void {
    const update = this.#db.prepare(
      'UPDATE journal SET folder = @folder, path = @path, bin = @bin, held_at = @heldAt WHERE id = @id',
    );
    this.#durably(() => entries.forEach((entry) => update.run(entry)));
  }

  unsettled(): JournalEntry[] {
    return this.#select(`state IN ('removing', 'restoring', 'emptying')`);
  }

  ofCleanup(cleanupId: number): JournalEntry[] {
    return this.#select('cleanup_id = ?', cleanupId);
  }

  inBin(bin: string): JournalEntry[] {
    return this.#select('bin = ?', bin);
  }

  /** Photos with these bytes that were removed after an entry, and have not come back. */
  removedAfter(entryId: number, hash: string): JournalEntry[] {
    return this.#select(`hash = ? AND id > ? AND state != 'restored' AND photo IS NOT NULL`, hash, entryId);
  }

  /** The bins that hold files. */
  bins(): Pick<Place, 'bin' | 'folder'>[] {
    return this.#db
      .prepare<[], Place>(
        `SELECT bin, folder FROM journal WHERE state IN ('removing', 'removed', 'restoring') GROUP BY bin`,
      )
      .all();
  }

  /** A clean-up that can still be undone counts only what it still holds. */
  history(): Cleanup[] {
    return this.#db
      .prepare<[], Cleanup>(
        `SELECT cleanups.id, at,
           CASE WHEN max(${HELD}) THEN 'restorable' WHEN max(state = 'emptied') THEN 'emptied' ELSE 'restored' END
             AS state,
           iif(max(${HELD}), count(photo) FILTER (WHERE ${HELD}), count(photo)) AS photos,
           coalesce(sum(bytes) FILTER (WHERE ${HELD}), sum(bytes)) AS bytes
         FROM cleanups JOIN journal ON cleanup_id = cleanups.id GROUP BY cleanups.id ORDER BY cleanups.id DESC`,
      )
      .all();
  }

  /** The photos that `history` counts. */
  photos(cleanupId: number, range: Range): { path: string; contentId: number | null }[] {
    return this.#db
      .prepare<object, { path: string; contentId: number | null }>(
        `SELECT path, contents.id AS contentId FROM journal LEFT JOIN contents USING (hash)
         WHERE cleanup_id = @cleanupId AND photo IS NOT NULL
           AND (${HELD} OR NOT EXISTS (SELECT 1 FROM journal WHERE cleanup_id = @cleanupId AND ${HELD}))
         ORDER BY journal.id LIMIT @limit OFFSET @offset`,
      )
      .all({ cleanupId, ...range });
  }

  #select(condition: string, ...values: unknown[]): JournalEntry[] {
    return this.#db
      .prepare<unknown[], Omit<JournalEntry, 'photo'> & { photo: string | null }>(
        `SELECT id, photo_entry_id AS photoEntryId, state, folder, path, bin, held_at AS heldAt, hash, bytes, photo
         FROM journal WHERE ${condition} ORDER BY id`,
      )
      .all(...values)
      .map((row) => ({ ...row, photo: row.photo && JSON.parse(row.photo) }));
  }

  /** Gives restored photos their old rows, and with them their ids. Where that can't be, the next scan adds them. */
  #reinstate(entries: JournalEntry[]): void {
    const columns = this.#db.prepare<[], string>(`SELECT name FROM pragma_table_info('files')`).pluck().all();
    const findIds = this.#db.prepare<unknown[], object>(
      `SELECT folders.id AS folder_id, contents.id AS content_id FROM folders, contents
       WHERE folders.path = ? AND hash = ? AND NOT EXISTS (SELECT 1 FROM files WHERE id = ?)`,
    );
    const vacate = this.#db.prepare('DELETE FROM files WHERE path = ?');
    // OR IGNORE: a row from before a migration may lack a column that is now required.
    const insert = this.#db.prepare(`INSERT OR IGNORE INTO files (${columns}) VALUES (${columns.map(() => '?')})`);
    for (const { folder, path, hash, photo } of entries) {
      const ids = photo && findIds.get(folder, hash, photo.file.id);
      if (!ids) continue;
      const row: Record<string, unknown> = { ...photo.file, ...ids, path };
      // A watcher may have seen it first.
      vacate.run(path);
      insert.run(columns.map((column) => row[column] ?? null));
    }
  }

  /** The rest of the library can lose its last writes to a power cut and find them again. The journal can't. */
  #durably<Result>(write: () => Result): Result {
    const usual = this.#db.pragma('synchronous', { simple: true });
    this.#db.pragma('synchronous = FULL');
    try {
      return this.#db.transaction(write).immediate();
    } finally {
      this.#db.pragma(`synchronous = ${usual}`);
    }
  }
}
