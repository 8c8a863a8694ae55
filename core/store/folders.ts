import { isInside, prefixOf } from '../disk/paths.ts';
import type { Folder } from '../model/folders.ts';
import type { Database } from './database.ts';
import { BELOW, below } from './files.ts';

/** A folder that the user added. One may lie inside another: a file belongs to the innermost. */
export interface Root {
  id: number;
  path: string;
  device: string | null;
  offline: 0 | 1;
  stamp: string | null;
  /** While another drive is at its path: that path. `path` is then a stand-in, which leads nowhere. */
  mountPath: string | null;
}

export interface SampledPhoto {
  path: string;
  size: number;
  modifiedAt: number;
  hash: string;
}

export function mountPathOf(root: Root): string {
  return root.mountPath ?? root.path;
}

export function rootOf(path: string, roots: Root[]): Root | undefined {
  return roots.findLast((root) => isInside(path, root.path));
}

/** Beside its path and not below it, even for the root of a drive: `E: ‹2›`. */
function standInFor({ id, path }: Root): string {
  return `${prefixOf(path).slice(0, -1)} ‹${id}›`;
}

export class FolderStore {
  readonly #db: Database;
  readonly #protectedPaths;

  constructor(db: Database) {
    this.#db = db;
    this.#protectedPaths = db.prepare<[], string>('SELECT path FROM protected_folders ORDER BY path').pluck();
  }

  /** By path, so that a folder comes before those inside it. */
  roots(): Root[] {
    return this.#db
      .prepare<[], Root>('SELECT id, path, device, offline, stamp, mount_path AS mountPath FROM folders ORDER BY path')
      .all();
  }

  list(): Folder[] {
    const photos = this.#db
      .prepare<[number], number>('SELECT count(*) FROM files WHERE folder_id = ? AND content_id IS NOT NULL')
      .pluck();
    return this.roots().map(({ id, path, offline }) => ({
      path,
      photos: photos.get(id) as number,
      offline: Boolean(offline),
      protected: this.isProtected(path),
    }));
  }

  add(path: string): void {
    this.#db
      .transaction(() => {
        const outer = rootOf(path, this.roots());
        if (outer?.path === path) return;
        const id = this.#db.prepare('INSERT INTO folders (path) VALUES (?)').run(path).lastInsertRowid;
        if (outer) this.#handOver(path, outer.id, Number(id));
      })
      .immediate();
  }

  /** Forgets its files too, unless another added folder holds them. */
  remove({ id, path, mountPath }: Root): void {
    this.#db
      .transaction(() => {
        const others = this.roots().filter((root) => root.id !== id);
        const outer = rootOf(path, others);
        if (outer && !mountPath) this.#handOver(path, id, outer.id);
        this.#db.prepare('DELETE FROM folders WHERE id = ?').run(id);
        for (const folder of mountPath ? this.protectedPaths() : []) if (isInside(folder, path)) this.unprotect(folder);
      })
      .immediate();
  }

  setState({ id, device, offline }: Root): void {
    this.#db
      .prepare(
        `UPDATE folders SET device = @device, offline = @offline
         WHERE id = @id AND (device, offline) IS NOT (@device, @offline)`,
      )
      .run({ id, device, offline });
  }

  /** Gives a path to the folder that is there now, which without `present` is a new one. */
  assign(path: string, stamp: string, present?: Root): void {
    if (present?.path === path && present.stamp === stamp) return;
    this.#db
      .transaction(() => {
        const holder = this.roots().find((root) => root.path === path && root.id !== present?.id);
        if (holder) this.#rename(holder, standInFor(holder), path);
        if (present?.mountPath) this.#rename(present, path, null);
        if (!present) this.add(path);
        this.#db.prepare('UPDATE folders SET stamp = ? WHERE path = ?').run(stamp, path);
      })
      .immediate();
  }

  /** Up to `count` photos from all over an added folder. */
  samplePhotos({ id }: Root, count: number): SampledPhoto[] {
    const photos = 'files INDEXED BY photos_by_folder WHERE folder_id = @id AND content_id IS NOT NULL';
    return this.#db
      .prepare<object, SampledPhoto>(
        `WITH RECURSIVE span (low, high) AS (SELECT (SELECT min(id) FROM ${photos}), (SELECT max(id) FROM ${photos})),
           steps (step) AS (SELECT 0 UNION ALL SELECT step + 1 FROM steps WHERE step + 1 < @count)
         SELECT path, size, modified_at AS modifiedAt, hash FROM files JOIN contents ON contents.id = content_id
         WHERE files.id IN (
           SELECT (SELECT min(id) FROM ${photos} AND id >= low + (high - low) * step / @count) FROM span, steps)`,
      )
      .all({ id, count });
  }

  protectedPaths(): string[] {
    return this.#protectedPaths.all();
  }

  isProtected(path: string): boolean {
    return this.protectedPaths().some((folder) => isInside(path, folder));
  }

  protect(path: string, stamp?: string): void {
    this.#db.prepare('INSERT OR IGNORE INTO protected_folders (path, stamp) VALUES (?, ?)').run(path, stamp);
  }

  unprotect(path: string): void {
    this.#db.prepare('DELETE FROM protected_folders WHERE path = ?').run(path);
  }

  /** Its files follow, and are offline until a scan has seen them. */
  #rename(root: Root, path: string, mountPath: string | null): void {
    const [from, to] = [root.path, path].map(prefixOf);
    const values = { id: root.id, oldPath: root.path, path, mountPath, from, to, ...below(path) };
    const inOld = '(path = @oldPath OR substr(path, 1, length(@from)) = @from)';
    for (const sql of [
      'UPDATE folders SET path = @path, mount_path = @mountPath, offline = 1 WHERE id = @id',
      'UPDATE OR IGNORE files SET path = @to || substr(path, length(@from) + 1), offline = 1 WHERE folder_id = @id',
      // Those whose place belongs to a folder that has been added inside it since.
      `DELETE FROM files WHERE folder_id = @id AND NOT (${BELOW})`,
      // Protection goes with its drive. The path stays protected as well, for whichever drive is there.
      `INSERT INTO protected_folders SELECT iif(path = @oldPath, @path, @to || substr(path, length(@from) + 1)), stamp, followed
         FROM protected_folders WHERE ${inOld}
       ON CONFLICT DO UPDATE SET stamp = excluded.stamp, followed = excluded.followed`,
      `${mountPath ? 'UPDATE protected_folders SET stamp = NULL, followed = 1' : 'DELETE FROM protected_folders'}
       WHERE ${inOld}`,
    ]) {
      this.#db.prepare(sql).run(values);
    }
  }

  #handOver(path: string, from: number, to: number): void {
    this.#db
      .prepare(`UPDATE files SET folder_id = @to WHERE folder_id = @from AND ${BELOW}`)
      .run({ from, to, ...below(path) });
  }
}
