import { isInside } from '../disk/paths.ts';
import type { Folder } from '../model/folders.ts';
import type { Database } from './database.ts';
import { BELOW, below } from './files.ts';

/** A folder that the user added. One may lie inside another: a file belongs to the innermost. */
export interface Root {
  id: number;
  path: string;
  device: string | null;
  offline: 0 | 1;
}

export function rootOf(path: string, roots: Root[]): Root | undefined {
  return roots.findLast((root) => isInside(path, root.path));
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
    return this.#db.prepare<[], Root>('SELECT id, path, device, offline FROM folders ORDER BY path').all();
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
  remove({ id, path }: Root): void {
    this.#db
      .transaction(() => {
        const others = this.roots().filter((root) => root.id !== id);
        const outer = rootOf(path, others);
        if (outer) this.#handOver(path, id, outer.id);
        this.#db.prepare('DELETE FROM folders WHERE id = ?').run(id);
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

  protectedPaths(): string[] {
    return this.#protectedPaths.all();
  }

  isProtected(path: string): boolean {
    return this.protectedPaths().some((folder) => isInside(path, folder));
  }

  protect(path: string): void {
    this.#db.prepare('INSERT OR IGNORE INTO protected_folders (path) VALUES (?)').run(path);
  }

  unprotect(path: string): void {
    this.#db.prepare('DELETE FROM protected_folders WHERE path = ?').run(path);
  }

  #handOver(path: string, from: number, to: number): void {
    this.#db
      .prepare(`UPDATE files SET folder_id = @to WHERE folder_id = @from AND ${BELOW}`)
      .run({ from, to, ...below(path) });
  }
}
