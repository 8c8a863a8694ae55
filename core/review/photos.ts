import { messageOf, UserError } from '../basics/errors.ts';
import type { Page, Photo, Photos, Range, SkippedFile } from '../model/photos.ts';
import { ContentStore } from '../store/contents.ts';
import type { Database } from '../store/database.ts';
import { FileStore } from '../store/files.ts';
import { PhotoStore } from '../store/photos.ts';
import { moduleBeside, type Pool } from '../workers/pool.ts';

const TASKS = moduleBeside<typeof import('./tasks.ts')>(import.meta.url, 'tasks');

export class LibraryPhotos implements Photos {
  readonly #photos: PhotoStore;
  readonly #contents: ContentStore;
  readonly #files: FileStore;
  readonly #pool: Pool;

  constructor(db: Database, pool: Pool) {
    this.#photos = new PhotoStore(db);
    this.#contents = new ContentStore(db);
    this.#files = new FileStore(db);
    this.#pool = pool;
  }

  page(range: Range): Page<Photo> {
    return this.#photos.page(range);
  }

  months(): { month: string; count: number }[] {
    return this.#photos.months();
  }

  get(id: number): Photo | undefined {
    return this.#photos.byIds([id]).get(id);
  }

  skipped(range?: Range): Page<SkippedFile> {
    return this.#photos.skipped(range);
  }

  thumbnail(contentId: number): Uint8Array | undefined {
    return this.#contents.thumbnail(contentId);
  }

  async render(contentId: number, longSide: number): Promise<Uint8Array> {
    let problem = 'Its drive is offline';
    for (const path of this.#files.pathsOf(contentId)) {
      try {
        return (await this.#render(path, longSide)).jpeg;
      } catch (error) {
        problem = messageOf(error);
      }
    }
    throw new UserError(`The photo cannot be shown. ${problem}`);
  }

  preview(bytes: Uint8Array, longSide: number): ReturnType<Photos['preview']> {
    return this.#render(bytes, longSide);
  }

  async #render(source: string | Uint8Array, longSide: number): ReturnType<Photos['preview']> {
    if (!(longSide >= 1)) throw new UserError('A picture must be at least one pixel long');
    return this.#pool.run(TASKS, 'renderPicture', { source, longSide });
  }
}
