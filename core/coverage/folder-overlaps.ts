import type { LeftOver, Overlap, Overlaps } from '../model/archive.ts';
import type { Page, Range } from '../model/photos.ts';
import { dataVersion, rowsWritten, type Database } from '../store/database.ts';
import { PhotoStore } from '../store/photos.ts';
import { moduleBeside, type Pool } from '../workers/pool.ts';

const TASKS = moduleBeside<typeof import('./overlap-tasks.ts')>(import.meta.url, 'overlap-tasks');

export class FolderOverlaps implements Overlaps {
  readonly #db: Database;
  readonly #pool: Pool;
  /** The last list of what is left over, which the window reads a page at a time. */
  #leftOver?: { key: string; paths: Promise<string[]> };

  constructor(db: Database, pool: Pool) {
    this.#db = db;
    this.#pool = pool;
  }

  list(): Promise<Overlap[]> {
    return this.#pool.run(TASKS, 'overlaps', this.#db.name);
  }

  async leftOver(overlap: Pick<Overlap, 'folder' | 'in'>, { offset, limit }: Range): Promise<Page<LeftOver>> {
    const input = { library: this.#db.name, folder: overlap.folder, in: overlap.in };
    const key = JSON.stringify([input, dataVersion(this.#db), rowsWritten(this.#db)]);
    if (this.#leftOver?.key !== key) this.#leftOver = { key, paths: this.#pool.run(TASKS, 'leftOver', input) };
    const paths = await this.#leftOver.paths;
    const photos = new PhotoStore(this.#db);
    const items = paths.slice(offset, offset + limit).map((path) => ({ path, photo: photos.byPath(path) }));
    return { total: paths.length, items };
  }
}
