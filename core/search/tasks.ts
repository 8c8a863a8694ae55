// The pool's share of a search: describe the query, find the nearest vectors, and rank them.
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
import { withStoredPhotos } from '../matching/stored-photos.ts';
import type { ExtractorName, Rectangle } from '../model/index.ts';
import { describe, type Described } from '../vlad/describe.ts';
import { nearest, type Neighbour, type Shard } from '../vlad/nearest.ts';
import { rank, type Ranked, type Ranking } from './rank.ts';
import { COLOUR_WEIGHT } from './score.ts';

export interface DescribedQuery extends Pick<Described, 'features' | 'vector'> {
  facts: Facts;
  thumbnail: Pixels;
}

/** Below this, a region's detail is too fine for the library's features to hold, so enlarging it finds nothing. */
const MAX_ZOOM = 2;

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

export function rankNeighbours(input: Ranking & { library: string; query: DescribedQuery }): Promise<Ranked[]> {
  const { features, vector, facts, thumbnail } = input.query;
  const query = {
    features: new PackedFeatures(features),
    vector,
    facts: () => facts,
    thumbnail: async () => thumbnail,
  };
  return withStoredPhotos(input.library, (photoOf) => rank(query, input, photoOf));
}
