import { UserError } from '../basics/errors.ts';
import { canonical } from '../disk/paths.ts';
import { hashInBackground, readPhoto } from '../disk/reading.ts';
import { runtimeFor } from '../features/runtime.ts';
import { THUMBNAIL_SIDE } from '../imaging/encode.ts';
import type { VectorIndex } from '../matching/vector-index.ts';
import type { ExtractorName, Groups, Match, Photo, Query, Search } from '../model/index.ts';
import { ContentStore } from '../store/contents.ts';
import type { Database } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import { PairStore } from '../store/pairs.ts';
import { PhotoStore } from '../store/photos.ts';
import type { Neighbour } from '../vlad/nearest.ts';
import { moduleBeside, type Pool } from '../workers/pool.ts';
import { foldIntoCaptures } from './captures.ts';
import { bestFirst, SHORTLIST, type Ranked } from './rank.ts';
import type { DescribedQuery } from './tasks.ts';

const TASKS = moduleBeside<typeof import('./tasks.ts')>(import.meta.url, 'tasks');

/** For contents that the index still has and the library has not. */
const SPARE = 32;

/** What is searched for: a picture's bytes, a photo of the library, or both. */
type Subject = { bytes: Uint8Array; photo?: Photo } | { bytes?: undefined; photo: Photo };

export class SimilarSearch implements Search {
  readonly #db: Database;
  readonly #pool: Pool;
  readonly #index: VectorIndex;
  readonly #groups: Groups;
  readonly #extractor: ExtractorName;

  constructor(db: Database, pool: Pool, index: VectorIndex, groups: Groups, extractor: ExtractorName) {
    this.#db = db;
    this.#pool = pool;
    this.#index = index;
    this.#groups = groups;
    this.#extractor = extractor;
  }

  async similar({ image, region, top }: Query): Promise<Match[]> {
    const subject = await this.#identify(image);
    const [query] = await Promise.all([this.#describe(subject, region), this.#index.shards()]);
    const neighbours = await this.#nearest(query.vector, Math.max(SHORTLIST[region ? 'region' : 'whole'], top) + SPARE);
    // A part of a photo can be another capture, as in a collage.
    const versions = subject.photo && !region ? this.#versionsOf(subject.photo) : undefined;
    const ranking = { library: this.#db.name, query, neighbours, isRegion: Boolean(region), versions };
    const found = await this.#pool.run(TASKS, 'rankNeighbours', ranking);
    const ranked = versions ? found : this.#withoutOtherShots(found);
    const photos = new PhotoStore(this.#db).withContents(ranked.map(({ contentId }) => contentId));
    return foldIntoCaptures(ranked, photos, this.#groups, top);
  }

  /** A file that has the bytes of a photo in the library is that photo. */
  async #identify(image: Query['image']): Promise<Subject> {
    const photos = new PhotoStore(this.#db);
    if ('photoId' in image) {
      const photo = photos.byIds([image.photoId]).get(image.photoId);
      if (!photo) throw new UserError('The photo is no longer in the library.');
      if (photo.facts.format === 'video') throw new UserError('It is a video, and only pictures can be searched for.');
      return { photo };
    }
    const bytes = 'path' in image ? await readPhoto(image.path) : image.bytes;
    const content = new ContentStore(this.#db).byHash(await hashInBackground(bytes as Uint8Array<ArrayBuffer>));
    const files = content ? photos.withContents([content.id]) : [];
    const named = 'path' in image ? canonical(image.path) : undefined;
    return { bytes, photo: files.find(({ path }) => path === named) ?? files[0] };
  }

  #versionsOf(photo: Photo): number[] {
    const groupId = this.#groups.idOf(photo.id, 'duplicates');
    const [group] = groupId === undefined ? [] : this.#groups.get([groupId], Number.MAX_SAFE_INTEGER);
    return (group?.members.map((member) => member.photo) ?? [photo]).map(({ contentId }) => contentId);
  }

  /** Without its clock, a picture matches every frame of a still burst. The library knows that only one can be it. */
  #withoutOtherShots(ranked: Ranked[]): Ranked[] {
    const pairs = new PairStore(this.#db);
    const isOtherShot = ({ contentId }: Ranked): boolean =>
      pairs.get(ranked[0].contentId, contentId)?.relation === 'similar';
    return ranked
      .map((one) => (one.samePhoto && isOtherShot(one) ? { ...one, samePhoto: false } : one))
      .sort(bestFirst);
  }

  async #describe({ bytes, photo }: Subject, region: Query['region']): Promise<DescribedQuery> {
    const describeBytes = (bytes: Uint8Array, part = region): Promise<DescribedQuery> =>
      this.#pool.run(
        TASKS,
        'describeQuery',
        { bytes, region: part, extractor: this.#extractor },
        { runtime: runtimeFor(this.#extractor) },
      );
    if (bytes) return describeBytes(bytes);
    const isCurrent = photo.facts.outdated !== 'description';
    if (!region && isCurrent)
      return this.#pool.run(TASKS, 'recallQuery', { library: this.#db.name, id: photo.contentId });
    if (!photo.offline) return describeBytes(await readPhoto(photo.path));
    const thumbnail = new DescriptionStore(this.#db).blob('thumbnail', photo.contentId) as Uint8Array;
    if (!region) return describeBytes(thumbnail);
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
