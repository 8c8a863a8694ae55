// The pool's share of a search: describe the query, find the nearest vectors, and re-rank them by geometry.
import { UserError } from '../basics/errors.ts';
import { PackedFeatures } from '../features/packed.ts';
import { PREVIEW_AREA } from '../imaging/decode.ts';
import { THUMBNAIL_SIDE } from '../imaging/encode.ts';
import {
  decodeAt,
  decodePreview,
  fitArea,
  fitWithin,
  readFacts,
  resize,
  type Facts,
  type Pixels,
} from '../imaging/index.ts';
import { align } from '../matching/alignment.ts';
import { judge, type DescribedPhoto } from '../matching/judge.ts';
import { withStoredPhotos } from '../matching/stored-photos.ts';
import type { ExtractorName, Rectangle } from '../model/index.ts';
import { describe, type Described } from '../vlad/describe.ts';
import { nearest, type Neighbour, type Shard } from '../vlad/nearest.ts';
import { combinedScore, COLOUR_WEIGHT } from './score.ts';

export interface DescribedQuery extends Pick<Described, 'features' | 'vector'> {
  facts: Facts;
  thumbnail: Pixels;
}

export interface Ranked {
  id: number;
  score: number;
  samePhoto: boolean;
}

/** Below this, a region's detail is too fine for the library's features to hold, so enlarging it finds nothing. */
const MAX_ZOOM = 2;
const MIN_INLIERS_TO_JUDGE = 6;
/** Pixels are compared for the best few only: further down, a wait would buy nothing but a label. */
const MAX_JUDGED = 16;

export async function describeQuery(input: {
  bytes: Uint8Array;
  region?: Rectangle;
  extractor: ExtractorName;
}): Promise<DescribedQuery> {
  const { facts, pixels } = input.region
    ? await decodeRegion(input.bytes, input.region)
    : await decodePreview(input.bytes);
  return {
    facts,
    thumbnail: resize(pixels, fitWithin(pixels, THUMBNAIL_SIDE)),
    ...(await describe(pixels, input.extractor)),
  };
}

/** A photo of the library needs no describing, and so its file may be offline. */
export function recallQuery(input: { library: string; id: number }): Promise<DescribedQuery> {
  return withStoredPhotos(input.library, async (photoOf) => {
    const photo = photoOf(input.id);
    if (!photo) throw new UserError('The photo is no longer in the library.');
    return structuredClone({
      features: photo.features.bytes,
      vector: photo.vector,
      facts: photo.facts(),
      thumbnail: await photo.thumbnail(),
    });
  });
}

async function decodeRegion(bytes: Uint8Array, region: Rectangle): Promise<{ facts: Facts; pixels: Pixels }> {
  const facts = await readFacts(bytes);
  const [x, y] = [Math.max(0, region.x), Math.max(0, region.y)];
  const width = Math.min(facts.width, region.x + region.width) - x;
  const height = Math.min(facts.height, region.y + region.height) - y;
  if (!(width >= 1 && height >= 1)) {
    throw new UserError(`The region lies outside the picture, which is ${facts.width}x${facts.height}`);
  }
  const wholeScale = fitArea(facts, PREVIEW_AREA).width / facts.width;
  const scale = Math.min(fitArea({ width, height }, PREVIEW_AREA).width / width, wholeScale * MAX_ZOOM);
  const whole = await decodeAt(bytes, fitWithin(facts, Math.ceil(Math.max(facts.width, facts.height) * scale)));
  const [across, down] = [whole.width / facts.width, whole.height / facts.height];
  const part = { x: x * across, y: y * down, width: width * across, height: height * down };
  return { facts, pixels: resize(whole, { width: Math.ceil(part.width), height: Math.ceil(part.height) }, part) };
}

export function findNearest(input: { vector: Uint8Array; shards: Shard[]; count: number }): Neighbour[] {
  const wanted = { count: input.count, layoutWeight: 0, colourWeight: COLOUR_WEIGHT };
  return nearest([{ vector: input.vector, before: Infinity }], input.shards, wanted)[0];
}

/** Best first. Only the first `verified` neighbours are aligned with the query. */
export function rerank(input: {
  library: string;
  query: DescribedQuery;
  neighbours: Neighbour[];
  verified: number;
}): Promise<Ranked[]> {
  const { features, vector, facts, thumbnail } = input.query;
  const query: DescribedPhoto = {
    features: new PackedFeatures(features),
    vector,
    facts: () => facts,
    thumbnail: async () => thumbnail,
  };
  return withStoredPhotos(input.library, async (photoOf) => {
    const ranked: Ranked[] = [];
    let judged = 0;
    for (const [place, { id, score, mirrored }] of input.neighbours.entries()) {
      const photo = place < input.verified ? photoOf(id) : undefined;
      const plain = photo && align(photo.features, query.features, false, 'thorough');
      const mirror = photo && mirrored ? align(photo.features, query.features, true, 'quick') : undefined;
      const inliers = Math.max(plain?.inliers ?? 0, mirror?.exact ?? 0);
      const worthJudging = photo && (place === 0 || inliers >= MIN_INLIERS_TO_JUDGE) && judged++ < MAX_JUDGED;
      const { relation } = worthJudging ? await judge(photo, query) : { relation: 'unrelated' };
      const samePhoto = relation === 'copy' || relation === 'edit';
      ranked.push({ id, score: combinedScore(score, inliers, samePhoto), samePhoto });
    }
    return ranked.sort((a, b) => b.score - a.score);
  });
}
