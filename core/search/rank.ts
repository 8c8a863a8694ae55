// Ranks the contents whose vectors are nearest to the query's, by a closer look at the first of them.
import { FEATURE_BYTES, type PackedFeatures } from '../features/packed.ts';
import { align } from '../matching/measure/alignment.ts';
import { judge, type DescribedPhoto } from '../matching/judge.ts';
import { nearest, type Neighbour } from '../vlad/nearest.ts';
import { indexedBytes } from '../vlad/vector.ts';
import { amongNeighbours, closerLook, COLOUR_WEIGHT, leastLikeness, SURE_INLIERS } from './score.ts';

export interface Ranked {
  contentId: number;
  likeness: number;
  lookAlike: boolean;
  samePhoto: boolean;
}

export interface Ranking {
  /** Best first. */
  neighbours: Neighbour[];
  /** Whether the query is a part of a picture. */
  isRegion: boolean;
  /** The contents that the library's groups hold to be the query's capture. Without them, pixels are compared. */
  versions?: number[];
}

/** How many get the closer look. A region says less about its photo, so it needs more. */
export const SHORTLIST = { whole: 100, region: 200 };

const MIN_INLIERS_TO_JUDGE = 6;
/** Pixels are compared for the best few only: further down, a wait would buy nothing but a label. */
const MAX_JUDGED = 16;
/** Where a packed feature has its codeword. */
const WORD_AT = 22;

export const bestFirst = (a: Ranked, b: Ranked): number =>
  Number(b.samePhoto) - Number(a.samePhoto) || b.likeness - a.likeness;

export async function rank(
  query: DescribedPhoto,
  { neighbours, isRegion, versions }: Ranking,
  photoOf: (contentId: number) => DescribedPhoto | undefined,
): Promise<Ranked[]> {
  const length = SHORTLIST[isRegion ? 'region' : 'whole'];
  const ranked: (Ranked & { photo?: DescribedPhoto })[] = [];
  let judged = 0;
  for (const [place, { id, score, mirrored }] of neighbours.entries()) {
    const photo = place < length ? photoOf(id) : undefined;
    const inliers = photo ? inliersBetween(photo.features, query.features, mirrored) : 0;
    const overlap = photo && !isRegion ? wordOverlap(photo.features, query.features) : undefined;
    const worthJudging =
      photo && !versions && (place === 0 || inliers >= MIN_INLIERS_TO_JUDGE) && judged++ < MAX_JUDGED;
    const relation = worthJudging && (await judge(photo, query)).relation;
    const samePhoto = versions?.includes(id) ?? (relation === 'copy' || relation === 'edit');
    const lookAlike = samePhoto || inliers >= SURE_INLIERS;
    ranked.push({ contentId: id, likeness: score + closerLook(inliers, overlap), lookAlike, samePhoto, photo });
  }

  // A photo's other parts would lead away from a region, and the query's own versions would only repeat the query.
  const others = isRegion ? [] : ranked.filter(({ photo, samePhoto }) => photo && !samePhoto);
  const among = likenessAmong(others.flatMap(({ photo }) => photo?.vector ?? []));
  const corrected = amongNeighbours(
    others.map(({ likeness }) => likeness),
    among,
  );
  others.forEach((other, index) => (other.likeness = corrected[index]));

  const least = leastLikeness(neighbours.slice(0, length).at(-1)?.score);
  return ranked
    .map(({ contentId, likeness, lookAlike, samePhoto }) => ({
      contentId,
      likeness,
      samePhoto,
      lookAlike: lookAlike || likeness >= least,
    }))
    .sort(bestFirst);
}

function inliersBetween(photo: PackedFeatures, query: PackedFeatures, tryMirror: boolean): number {
  const plain = align(photo, query, false, 'thorough')?.inliers ?? 0;
  return Math.max(plain, (tryMirror && align(photo, query, true, 'quick')?.exact) || 0);
}

/** From 0 to 1: the Bhattacharyya coefficient of how often two photos use each codeword, which VLAD leaves out. */
function wordOverlap(first: PackedFeatures, second: PackedFeatures): number {
  const [a, b] = [first, second].map(({ records, count }) => {
    const shares = new Float32Array(256);
    for (let at = WORD_AT; at < records.length; at += FEATURE_BYTES) shares[records[at]] += 1 / count;
    return shares;
  });
  return a.reduce((sum, share, word) => sum + Math.sqrt(share * b[word]), 0);
}

function likenessAmong(vectors: Uint8Array[]): number[][] {
  if (vectors.length === 0) return [];
  const bytes = indexedBytes(vectors[0]);
  const shard = {
    ids: Int32Array.from(vectors.keys()),
    vectors: Buffer.concat(vectors.map((vector) => vector.subarray(0, bytes))),
  };
  const queries = vectors.map((vector) => ({ vector, before: Infinity }));
  const lists = nearest(queries, [shard], { count: vectors.length, layoutWeight: 0, colourWeight: COLOUR_WEIGHT });
  // A photo is its own version, also where it has no features to say so.
  return lists.map((list, own) => list.sort((a, b) => a.id - b.id).map(({ id, score }) => (id === own ? 1 : score)));
}
