import type { Statement } from 'better-sqlite3';
import { isInside, withoutExtension } from '../disk/paths.ts';
import type { Cluster, Content, StoredFile } from '../grouping/types.ts';
import type { Facts } from '../model/picture.ts';
import type { Pair, Verdict } from '../model/verdict.ts';
import { CatalogueStore } from './catalogues.ts';
import type { Database } from './database.ts';
import { DecidedFiles } from './decided-files.ts';
import { BELOW, below } from './files.ts';
import { TO_READ_AGAIN } from './revisions.ts';

type ContentRow = { hash: string; facts: string };
type FileRow = Omit<StoredFile, 'offline' | 'outdated' | 'protected' | 'besideRaw' | 'companions' | 'attributes'> & {
  offline: number;
  outdated: number;
  companions: string | null;
  attributes: string | null;
};

interface Namesake {
  path: string;
  contentId: number;
  format: Facts['format'];
}

/** The formats that a camera writes together with each. */
const PARTNER_FORMATS: Partial<Record<Facts['format'], Facts['format'][]>> = {
  raw: ['jpeg', 'heic'],
  jpeg: ['raw'],
  heic: ['raw'],
};

/** Reads what groups are formed from, and tracks which are stale. */
export class ClusterStore {
  readonly #db: Database;
  readonly #content: Statement<[number], ContentRow>;
  readonly #files: Statement<[number], FileRow>;
  readonly #later: Statement<[number], { secondId: number; verdict: string }>;
  readonly #earlier: Statement<[number], number>;
  readonly #decided: DecidedFiles;
  readonly #catalogues: CatalogueStore;
  readonly #withStem: Statement<{ stem: string; path: string }, Namesake>;
  readonly #linkedPaths: Statement<[string], string>;
  readonly #markStale: Statement<[number]>;
  readonly #markSettled: Statement<[number]>;

  constructor(db: Database) {
    this.#db = db;
    this.#content = db.prepare('SELECT hash, facts FROM contents WHERE id = ?');
    this.#files = db.prepare(`
      SELECT id, path, modified_at AS modifiedAt, date, device, inode, links, offline, companions, attributes,
        changed_at = ${TO_READ_AGAIN} AS outdated,
        (SELECT folder FROM maybe_protected WHERE file_id = files.id) AS missingFolder
      FROM files WHERE content_id = ?`);
    this.#later = db.prepare('SELECT second_id AS secondId, verdict FROM pairs WHERE first_id = ?');
    this.#earlier = db
      .prepare<[number], number>(
        `SELECT first_id FROM pairs WHERE second_id = ? AND verdict ->> 'relation' != 'unrelated'`,
      )
      .pluck();
    this.#decided = new DecidedFiles(db);
    this.#catalogues = new CatalogueStore(db);
    // '/' is the character after '.'.
    this.#withStem = db.prepare(`
      SELECT path, content_id AS contentId, facts ->> 'format' AS format
      FROM files JOIN contents ON contents.id = content_id
      WHERE path > :stem || '.' AND path < :stem || '/' AND path != :path`);
    this.#linkedPaths = db
      .prepare<[string], string>(
        `SELECT path FROM journal WHERE hash = ? AND state != 'restored' AND photo -> 'link' NOT NULL`,
      )
      .pluck();
    this.#markStale = db.prepare('INSERT OR IGNORE INTO stale_contents VALUES (?)');
    this.#markSettled = db.prepare('DELETE FROM stale_contents WHERE content_id = ?');
  }

  /** All that verdicts connect to a content. Only the seed connects without having files, which it may just have lost. */
  load(seedId: number, protectedPaths: string[]): Cluster {
    const contents: Content[] = [];
    const pairs: Pair[] = [];
    const reached = new Set([seedId]);
    for (const id of reached) {
      const content = this.#read(id, protectedPaths, reached);
      if (content) contents.push(content);
      else if (id !== seedId) continue;
      for (const row of this.#later.all(id)) {
        const verdict: Verdict = JSON.parse(row.verdict);
        pairs.push({ firstId: id, secondId: row.secondId, verdict });
        if (verdict.relation !== 'unrelated') reached.add(row.secondId);
      }
      for (const firstId of this.#earlier.all(id)) reached.add(firstId);
    }
    return { contents, pairs };
  }

  allExist(contentIds: number[]): boolean {
    return contentIds.every((id) => this.#content.get(id));
  }

  /** The contents of the files in a folder that are in a group of duplicates. */
  duplicatedIn(folder: string): number[] {
    const sql = `SELECT DISTINCT content_id FROM files WHERE ${BELOW} AND EXISTS (
      SELECT 1 FROM members JOIN groups ON groups.id = group_id WHERE file_id = files.id AND kind = 'duplicates')`;
    return this.#db.prepare<object, number>(sql).pluck().all(below(folder));
  }

  /** Those of the contents that have a copy or an edit. */
  withVersions(contentIds: number[]): number[] {
    const related = (column: string): string =>
      `EXISTS (SELECT 1 FROM pairs WHERE ${column} = value AND verdict ->> 'relation' IN ('copy', 'edit'))`;
    const sql = `SELECT value FROM json_each(?) WHERE ${related('first_id')} OR ${related('second_id')}`;
    return this.#db.prepare<[string], number>(sql).pluck().all(JSON.stringify(contentIds));
  }

  staleIds(): number[] {
    return this.#db.prepare<[], number>('SELECT content_id FROM stale_contents').pluck().all();
  }

  markStale(contentId: number): void {
    this.#markStale.run(contentId);
  }

  /** Other settings can change a group, but they can't bring a lone photo into one. */
  markGroupedStale(): void {
    this.#db.exec(
      'INSERT OR IGNORE INTO stale_contents SELECT content_id FROM members JOIN files ON files.id = file_id',
    );
  }

  /** How far a series reaches can bring lone photos into groups. */
  markSimilarStale(): void {
    this.#db.exec(
      `INSERT OR IGNORE INTO stale_contents SELECT first_id FROM pairs WHERE verdict ->> 'relation' != 'unrelated'`,
    );
  }

  markSettled(contentIds: number[]): void {
    for (const id of contentIds) this.#markSettled.run(id);
  }

  /** Notes in each decision where its file is now. */
  attachDecisions(contents: Content[]): void {
    for (const content of contents) this.#decided.attach(content);
  }

  /** Adds the contents of its files' partners to `reached`: partners are marked together, whatever their verdict. */
  #read(id: number, protectedPaths: string[], reached: Set<number>): Content | undefined {
    const files = this.#files.all(id);
    const row = files.length > 0 && this.#content.get(id);
    if (!row) return undefined;
    const facts: Facts = JSON.parse(row.facts);
    const links = files.length > 1 ? this.#linkedPaths.all(row.hash) : [];
    const isProtected = ({ path }: FileRow): boolean => protectedPaths.some((folder) => isInside(path, folder));
    return {
      ...row,
      id,
      facts,
      files: files.map((file) => {
        const partners = this.#partnersOf(file.path, facts.format);
        for (const { contentId } of partners) reached.add(contentId);
        return {
          ...file,
          offline: file.offline === 1,
          outdated: file.outdated === 1,
          protected: isProtected(file) || Boolean(file.missingFolder),
          missingFolder: isProtected(file) ? null : file.missingFolder,
          besideRaw: partners.some(({ format }) => format === 'raw'),
          partners: partners.map(({ path }) => path),
          companions: JSON.parse(file.companions ?? '[]'),
          attributes: JSON.parse(file.attributes ?? '[]'),
          isClone: links.includes(file.path),
          catalogue: this.#catalogues.listing(file.path),
        };
      }),
      decisions: this.#decided.read(row.hash, files),
    };
  }

  #partnersOf(path: string, format: Facts['format']): Namesake[] {
    const formats = PARTNER_FORMATS[format];
    if (!formats) return [];
    const namesakes = this.#withStem.all({ stem: withoutExtension(path), path });
    return namesakes.filter(
      (other) => formats.includes(other.format) && withoutExtension(other.path) === withoutExtension(path),
    );
  }
}
