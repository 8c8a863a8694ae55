import { messageOf, UserError } from '../basics/errors.ts';
import type { DifferenceMap, Transform } from '../model/index.ts';
import type { Listing, Page, Photo, PhotoFilter, Photos, Range, SkippedFile, VideoPart } from '../model/photos.ts';
import { ContentStore } from '../store/contents.ts';
import type { Database } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import { FileStore } from '../store/files.ts';
import { ListingStore, type Month } from '../store/listing.ts';
import { PhotoStore } from '../store/photos.ts';
import { moduleBeside, type Pool } from '../workers/pool.ts';
import { readVideoPart } from './video-parts.ts';

const TASKS = moduleBeside<typeof import('./tasks.ts')>(import.meta.url, 'tasks');

export class LibraryPhotos implements Photos {
  readonly #photos: PhotoStore;
  readonly #listing: ListingStore;
  readonly #contents: ContentStore;
  readonly #descriptions: DescriptionStore;
  readonly #files: FileStore;
  readonly #pool: Pool;
  readonly #checkedPath: (id: number) => string | undefined;

  /** `checkedPath` knows the files of a checked folder, which have ids of their own. */
  constructor(db: Database, pool: Pool, checkedPath: (id: number) => string | undefined) {
    this.#checkedPath = checkedPath;
    this.#photos = new PhotoStore(db);
    this.#listing = new ListingStore(db);
    this.#contents = new ContentStore(db);
    this.#descriptions = new DescriptionStore(db);
    this.#files = new FileStore(db);
    this.#pool = pool;
  }

  page(range: Range): Page<Photo> {
    return this.#photos.page(range);
  }

  list(filter: PhotoFilter): Listing {
    let months = this.#listing.months({ ...filter, name: filter.name?.trim() });
    if (filter.onePerCapture) months = firstOfEach(this.#listing.captures(), months);
    const ids = new Int32Array(months.reduce((sum, { ids }) => sum + ids.length, 0));
    let start = 0;
    for (const month of months) {
      ids.set(month.ids, start);
      start += month.ids.length;
    }
    return {
      ids,
      months: months.map(({ month, ids }) => ({ month, count: ids.length })),
      choices: this.#listing.choices(),
    };
  }

  withIds(ids: number[]): Photo[] {
    const photos = this.#photos.byIds(ids);
    return ids.flatMap((id) => photos.get(id) ?? []);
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
    if (this.#isVideo(contentId)) throw new UserError('A video has no picture to show.');
    return this.#fromAnyFile(contentId, (path) => this.renderFile(path, longSide));
  }

  async differences(
    firstId: number,
    secondId: number,
    transform: Transform,
    ignoreTone: boolean,
  ): Promise<DifferenceMap> {
    const withFile = <Result>(id: number, read: (path: string) => Promise<Result>): Promise<Result> => {
      const checked = this.#checkedPath(id);
      return checked ? read(checked) : this.#fromAnyFile(id, read);
    };
    return withFile(firstId, (first) =>
      withFile(secondId, (second) =>
        this.#pool.run(TASKS, 'findDifferences', { paths: [first, second], transform, ignoreTone }),
      ),
    );
  }

  async videoPart(contentId: number, start: number): Promise<VideoPart | undefined> {
    return this.#isVideo(contentId) ? this.#fromAnyFile(contentId, (path) => readVideoPart(path, start)) : undefined;
  }

  #isVideo(contentId: number): boolean {
    return this.#descriptions.facts(contentId)?.format === 'video';
  }

  async #fromAnyFile<Result>(contentId: number, read: (path: string) => Promise<Result>): Promise<Result> {
    let problem = 'Its drive is offline';
    for (const path of this.#files.pathsOf(contentId)) {
      try {
        return await read(path);
      } catch (error) {
        problem = messageOf(error);
      }
    }
    throw new UserError(`The photo cannot be shown. ${problem}`);
  }

  /** `render`, for a file that is not in the library. */
  async renderFile(path: string, longSide: number): Promise<Uint8Array> {
    return (await this.#render(path, longSide)).jpeg;
  }

  preview(bytes: Uint8Array, longSide: number): ReturnType<Photos['preview']> {
    return this.#render(bytes, longSide);
  }

  async #render(source: string | Uint8Array, longSide: number): ReturnType<Photos['preview']> {
    if (!(longSide >= 1)) throw new UserError('A picture must be at least one pixel long');
    return this.#pool.run(TASKS, 'renderPicture', { source, longSide });
  }
}

/** Leaves of each capture its first file that is listed, so that a folder of copies still shows them all. */
function firstOfEach(captures: number[][], months: Month[]): Month[] {
  // Flags by id: a Set of a million takes a tenth of a second to fill.
  const highest = months.reduce((most, { ids }) => ids.reduce((a, b) => Math.max(a, b), most), 0);
  const shown = new Uint8Array(highest + 1);
  for (const { ids } of months) for (const id of ids) shown[id] = 1;
  for (const files of captures) for (const id of files.filter((id) => shown[id]).slice(1)) shown[id] = 0;
  return months
    .map(({ month, ids }) => ({ month, ids: ids.filter((id) => shown[id]) }))
    .filter(({ ids }) => ids.length > 0);
}
