// Which earlier photos are worth aligning with a new one.
import type { PackedFeatures } from '../features/packed.ts';
import { nearest, type Neighbour, type Shard } from '../vlad/nearest.ts';
import { indexedBytes } from '../vlad/vector.ts';
import { shortlist, type KeyTable } from './key-index.ts';

interface Asking {
  id: number;
  vector: Uint8Array;
  features: PackedFeatures;
}

/** Colour stays out: black-and-white and graded edits change it. */
const WANTED = { count: 28, layoutWeight: 0.1, colourWeight: 0 };
const SHORTLIST = 200;
/** Other shots of a scene share few keys, but they lie close by in the folders: these shards are always compared. */
const RECENT_SHARDS = 2;

/** For each photo, by rising id, its nearest among those with lower ids. Without `keys`, it compares all. */
export function candidatesFor(photos: Asking[], shards: Shard[], keys?: KeyTable): Neighbour[][] {
  const queries = photos.map(({ id, vector }) => ({ vector, before: id }));
  if (!keys || !photos.length) return nearest(queries, shards, WANTED);
  const recent = Math.max(0, shards.findLastIndex(({ ids }) => ids[0] <= photos[0].id) + 1 - RECENT_SHARDS);
  return nearest(queries, shards.slice(recent), WANTED).map((nearby, index) => {
    const { features, vector } = photos[index];
    const positions = shortlist(keys, features, recent * shards[0].ids.length, SHORTLIST);
    const [distant] = nearest([queries[index]], [gathered(shards, positions, indexedBytes(vector))], WANTED);
    return [...nearby, ...distant].sort((a, b) => b.score - a.score).slice(0, WANTED.count);
  });
}

function gathered(shards: Shard[], positions: number[], bytes: number): Shard {
  const size = shards[0].ids.length;
  const [ids, vectors] = [new Int32Array(positions.length), new Uint8Array(positions.length * bytes)];
  positions.forEach((position, index) => {
    const [shard, place] = [shards[Math.floor(position / size)], position % size];
    ids[index] = shard.ids[place];
    vectors.set(shard.vectors.subarray(place * bytes, (place + 1) * bytes), index * bytes);
  });
  return { ids, vectors };
}
