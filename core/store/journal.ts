import type { TagDigests } from '../model/tags.ts';
import type { Range } from '../model/photos.ts';
import type { Cleanup } from '../model/removal.ts';
import { durably, type Database } from './database.ts';
import { FileStore } from './files.ts';

/** `lost`: it left its bin by another hand. */
export type SettledState = 'removed' | 'restored' | 'emptied' | 'lost';
export type EntryState = SettledState | 'removing' | 'restoring' | 'emptying';

/** What undoing and emptying need to know about a removed photo. */
export interface RemovedPhoto {
  /** Its row of `files`, unless only a manifest told of it. The user's decisions hang on the id. */
  file?: { id: number } & Record<string, unknown>;
  stayer: { path: string; hash: string; dated: boolean };
  /** The user chose to remove it, whatever it holds. */
  chosen: boolean;
  /** A link to the stayer takes its place. The file's own inode tells it from that link. */
  link?: { inode: number };
  /** Its tags went into the stayer's sidecar, or were in conflict and lost by the user's word. */
  merged?: true;
  /** What the stayer's sidecars must go on holding for it. */
  inSidecars?: TagDigests;
}

export interface Place {
  /** The added folder. Several drives may take turns at its path, and the id tells them apart. */
  folder: string;
  folderId: number | null;
  path: string;
  bin: string;
  heldAt: string;
  /** The stamp of the folder that the bin was made in. */
  homeStamp: string | null;
}

export interface NewEntry extends Place {
  hash: string;
  bytes: number;
  /** Null for a companion, and for the litter of a removed folder. */
  photo: RemovedPhoto | null;
}

export interface JournalEntry extends NewEntry {
  id: number;
  cleanupId: number;
  photoEntryId: number | null;
  state: EntryState;
}

const HELD_STATES: EntryState[] = ['removing', 'removed', 'restoring', 'emptying'];
const HELD = `state IN (${HELD_STATES.map((state) => `'${state}'`)})`;

/** Whether the file is in its bin, or on its way in or out. */
export function isHeld({ state }: JournalEntry): boolean {
  return HELD_STATES.includes(state);
}

/** The record of every file that a clean-up has moved, or is about to. */
export class Journal {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  startCleanup(at: number, isFound = false): number {
    const insert = this.#db.prepare('INSERT INTO cleanups (at, found) VALUES (?, ?)');
    return Number(insert.run(at, Number(isFound)).lastInsertRowid);
  }

  timeOf(cleanupId: number): number {
    return this.#db.prepare('SELECT at FROM cleanups WHERE id = ?').pluck().get(cleanupId) as number;
  }

  /** Announces moves. Each list is a photo followed by its companions. */
  add(cleanupId: number, families: NewEntry[][]): JournalEntry[][] {
    return durably(this.#db, () => this.#insert(cleanupId, families, 'removing'));
  }

  /** Enters files that were found in a bin. The time tells which clean-up they belong to. */
  adopt(at: number, families: NewEntry[][]): void {
    const known = this.#db.prepare<[number], number>('SELECT id FROM cleanups WHERE at = ?').pluck();
    // The bin may be one that was emptied, and has been fetched from the trash.
    const dropEmptied = this.#db.prepare(
      `DELETE FROM journal WHERE state = 'emptied' AND bin = ? AND held_at IN (SELECT value FROM json_each(?))`,
    );
    const entries = families.flat();
    durably(this.#db, () => {
      dropEmptied.run(entries[0].bin, JSON.stringify(entries.map(({ heldAt }) => heldAt)));
      this.#insert(known.get(at) ?? this.startCleanup(at, true), families, 'removed');
    });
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
    durably(this.#db, () => {
      const gone: number[] = [];
      const back: JournalEntry[] = [];
      for (const [entry, state] of outcomes) {
        if (state) update.run(state, entry.id);
        else drop.run(entry.id);
        if (entry.photo?.file && entry.state === 'removing' && state === 'removed') gone.push(entry.photo.file.id);
        if (state === 'restored') back.push(entry);
      }
      if (gone.length > 0) new FileStore(this.#db).forget(gone);
      if (back.length > 0) this.#reinstate(back);
    });
    for (const [entry, state] of outcomes) entry.state = state ?? entry.state;
  }

  /** For a file whose place no link has after all, or no longer. */
  dropLink({ id, photo }: JournalEntry): void {
    if (!photo?.link) return;
    delete photo.link;
    this.#db.prepare(`UPDATE journal SET photo = json_remove(photo, '$.link') WHERE id = ?`).run(id);
  }

  relocate(entries: JournalEntry[]): void {
    const update = this.#db.prepare(
      `UPDATE journal SET (folder, folder_id, path, bin, held_at, home_stamp)
         = (@folder, @folderId, @path, @bin, @heldAt, @homeStamp) WHERE id = @id`,
    );
    durably(this.#db, () => entries.forEach((entry) => update.run(entry)));
  }

  unsettled(): JournalEntry[] {
    return this.#select(`state IN ('removing', 'restoring', 'emptying')`);
  }

  ofCleanup(cleanupId: number): JournalEntry[] {
    return this.#select('cleanup_id = ?', cleanupId);
  }

  inBin(bin: string, state?: EntryState): JournalEntry[] {
    return state ? this.#select('state = ? AND bin = ?', state, bin) : this.#select('bin = ?', bin);
  }

  /** Photos with these bytes that were removed after an entry, and have not come back. */
  removedAfter(entryId: number, hash: string): JournalEntry[] {
    return this.#select(`hash = ? AND id > ? AND state != 'restored' AND photo IS NOT NULL`, hash, entryId);
  }

  /** The bins that hold files. */
  bins(): string[] {
    return this.#bins(HELD);
  }

  /** The bins that hold files of an added folder. */
  binsOf(folderId: number): string[] {
    return this.#bins(`${HELD} AND folder_id = ?`, folderId);
  }

  /** The bins from which files have been lost. */
  lostBins(): string[] {
    return this.#bins(`state = 'lost'`);
  }

  /** Those that a scan found come last, so that a drive which is plugged in never changes what `undo` means. */
  history(): Cleanup[] {
    const photosIn = (state: EntryState): string => `count(photo) FILTER (WHERE state = '${state}') AS ${state}`;
    return this.#db
      .prepare<[], Cleanup>(
        `SELECT cleanups.id, at,
           CASE WHEN max(${HELD}) THEN 'restorable' WHEN max(state = 'emptied') THEN 'emptied'
             WHEN max(state = 'lost') THEN 'lost' ELSE 'restored' END AS state,
           iif(max(${HELD}), count(photo) FILTER (WHERE ${HELD}), count(photo)) AS photos,
           coalesce(sum(bytes) FILTER (WHERE ${HELD}), sum(bytes)) AS bytes,
           ${photosIn('restored')}, ${photosIn('emptied')}, ${photosIn('lost')}
         FROM cleanups JOIN journal ON cleanup_id = cleanups.id GROUP BY cleanups.id
         ORDER BY found, iif(found, at, cleanups.id) DESC`,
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

  #insert(cleanupId: number, families: NewEntry[][], state: EntryState): JournalEntry[][] {
    const insert = this.#db.prepare(
      `INSERT INTO journal
         (cleanup_id, photo_entry_id, state, folder, folder_id, path, bin, held_at, home_stamp, hash, bytes, photo)
       VALUES
         (@cleanupId, @photoEntryId, @state, @folder, @folderId, @path, @bin, @heldAt, @homeStamp, @hash, @bytes, @photo)`,
    );
    const add = (entry: NewEntry, photoEntryId: number | null): JournalEntry => {
      const row = { ...entry, cleanupId, photoEntryId, state };
      const photo = entry.photo && JSON.stringify(entry.photo);
      return { ...row, id: Number(insert.run({ ...row, photo }).lastInsertRowid) };
    };
    return families.map(([photo, ...companions]) => {
      const first = add(photo, null);
      return [first, ...companions.map((companion) => add(companion, first.id))];
    });
  }

  #bins(condition: string, ...values: unknown[]): string[] {
    const sql = `SELECT DISTINCT bin FROM journal WHERE ${condition}`;
    return this.#db
      .prepare<unknown[], string>(sql)
      .pluck()
      .all(...values);
  }

  #select(condition: string, ...values: unknown[]): JournalEntry[] {
    return this.#db
      .prepare<unknown[], Omit<JournalEntry, 'photo'> & { photo: string | null }>(
        `SELECT id, cleanup_id AS cleanupId, photo_entry_id AS photoEntryId, state, folder, folder_id AS folderId, path,
           bin, held_at AS heldAt, home_stamp AS homeStamp, hash, bytes, photo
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
       WHERE folders.id = ? AND folders.path = ? AND hash = ? AND NOT EXISTS (SELECT 1 FROM files WHERE id = ?)`,
    );
    const vacate = this.#db.prepare('DELETE FROM files WHERE path = ?');
    // OR IGNORE: a row from before a migration may lack a column that is now required.
    const insert = this.#db.prepare(`INSERT OR IGNORE INTO files (${columns}) VALUES (${columns.map(() => '?')})`);
    for (const { folder, folderId, path, hash, photo } of entries) {
      const ids = photo?.file && findIds.get(folderId, folder, hash, photo.file.id);
      if (!ids) continue;
      const row: Record<string, unknown> = { ...photo.file, ...ids, path };
      // A watcher may have seen it first.
      vacate.run(path);
      insert.run(columns.map((column) => row[column] ?? null));
    }
  }
}
