import { UserError } from '../basics/errors.ts';
import { readPhoto } from '../disk/reading.ts';
import { runtimeFor } from '../features/runtime.ts';
import { THUMBNAIL_SIDE } from '../imaging/encode.ts';
import type { VectorIndex } from '../matching/vector-index.ts';
import type { ExtractorName, Match, Query, Search } from '../model/index.ts';
import type { Database } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import { PhotoStore } from '../store/photos.ts';
import type { Neighbour } from '../vlad/nearest.ts';
import { moduleBeside, type Pool } from '../workers/pool.ts';
import type { DescribedQuery } from './tasks.ts';

const TASKS = moduleBeside<typeof import('./tasks.ts')>(import.meta.url, 'tasks');

/** How many of the nearest vectors are checked by geometry. A region says less about its photo, so it needs more. */
const VERIFIED = { whole: 40, region: 200 };
/** For contents that the index still has and the library has not. */
const SPARE = 32;

export class SimilarSearch implements Search {
  readonly #db: Database;
  readonly #pool: Pool;
  readonly #index: VectorIndex;
  readonly #extractor: ExtractorName;

  constructor(db: Database, pool: Pool, index: VectorIndex, extractor: ExtractorName) {
    this.#db = db;
    this.#pool = pool;
    this.#index = index;
    this.#extractor = extractor;
  }

  async similar({ image, region, top }: Query): Promise<Match[]> {
    const [query] = await Promise.all([this.#describe(image, region), this.#index.shards()]);
    const verified = VERIFIED[region ? 'region' : 'whole'];
    const neighbours = await this.#nearest(query.vector, Math.max(verified, top) + SPARE);
    const ranked = await this.#pool.run(TASKS, 'rerank', { library: this.#db.name, query, neighbours, verified });
    const photos = Map.groupBy(
      new PhotoStore(this.#db).withContents(ranked.map(({ id }) => id)),
      (photo) => photo.contentId,
    );
    return ranked
      .flatMap(({ id, ...match }) => (photos.get(id) ?? []).map((photo) => ({ photo, ...match })))
      .slice(0, top);
  }

  async #describe(image: Query['image'], region: Query['region']): Promise<DescribedQuery> {
    const describeBytes = (bytes: Uint8Array, part = region): Promise<DescribedQuery> =>
      this.#pool.run(
        TASKS,
        'describeQuery',
        { bytes, region: part, extractor: this.#extractor },
        { runtime: runtimeFor(this.#extractor) },
      );
    if ('bytes' in image) return describeBytes(image.bytes);
    if ('path' in image) return describeBytes(await readPhoto(image.path));

    const photo = new PhotoStore(this.#db).byIds([image.photoId]).get(image.photoId);
    if (!photo) throw new UserError('The photo is no longer in the library.');
    if (!region) return this.#pool.run(TASKS, 'recallQuery', { library: this.#db.name, id: photo.contentId });
    if (!photo.offline) return describeBytes(await readPhoto(photo.path));
    const thumbnail = new DescriptionStore(this.#db).blob('thumbnail', photo.contentId) as Uint8Array;
    const scale = Math.min(1, THUMBNAIL_SIDE / Math.max(photo.facts.width, photo.facts.height));
    return describeBytes(thumbnail, {
      x: region.x * scale,
      y: region.y * scale,
      width: region.width * scale,
      height: region.height * scale,
    });
  }

  /** Each worker takes its share of a large index. */
  async #nearest(vector: Uint8Array, count: number): Promise<Neighbour[]> {
    const shares = Map.groupBy(await this.#index.shards(), (_, index) => index % this.#pool.size);
    const found = await Promise.all(
      [...shares.values()].map((shards) => this.#pool.run(TASKS, 'findNearest', { vector, shards, count })),
    );
    return found
      .flat()
      .sort((a, b) => b.score - a.score)
      .slice(0, count);
  }
}
