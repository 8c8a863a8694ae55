import { COLOUR_LENGTH } from '../features/appearance.ts';
import { vectorsKernel } from '../kernels/vectors.ts';
import { indexedBytes } from './vector.ts';

/** A run of the index, in memory that threads share. */
export interface Shard {
  /** Content ids, rising. */
  ids: Int32Array;
  vectors: Uint8Array;
}

export interface Neighbour {
  id: number;
  score: number;
  /** Whether it is the query's mirror image that is near. */
  mirrored: boolean;
}

export interface Wanted {
  count: number;
  layoutWeight: number;
  colourWeight: number;
}

/** Vectors pass through the kernel in batches that stay in the processor's cache for all the queries. */
const BATCH = 128;

/** For each query, the nearest indexed contents with ids below its `before`, best first. It compares all. */
export function nearest(
  queries: { vector: Uint8Array; before: number }[],
  shards: Shard[],
  wanted: Wanted,
): Neighbour[][] {
  const kernel = vectorsKernel();
  const lists = queries.map((): Neighbour[] => []);
  if (!queries.length) return lists;
  const bytes = indexedBytes(queries[0].vector);
  const before = Math.max(...queries.map((query) => query.before));
  const colourWeight = wanted.colourWeight / COLOUR_LENGTH ** 2;
  return kernel.scoped(() => {
    const queriesAt = queries.map(({ vector }) => kernel.put(vector));
    const [batchAt, scoresAt] = [kernel.allocate(BATCH * bytes), kernel.allocate(BATCH * 4)];
    const batch = new Uint8Array(kernel.buffer, batchAt, BATCH * bytes);
    const scores = new Float32Array(kernel.buffer, scoresAt, BATCH);
    for (const { ids, vectors } of shards) {
      for (let start = 0; start < ids.length && ids[start] < before; start += BATCH) {
        const count = Math.min(BATCH, ids.length - start);
        batch.set(vectors.subarray(start * bytes, (start + count) * bytes));
        lists.forEach((list, query) => {
          kernel.call.scoreVectors(
            queriesAt[query],
            batchAt,
            count,
            bytes,
            wanted.layoutWeight,
            colourWeight,
            scoresAt,
          );
          for (let index = 0; index < count && ids[start + index] < queries[query].before; index++) {
            const score = Math.abs(scores[index]);
            if (list.length === wanted.count && score < list[wanted.count - 1].score) continue;
            // Among equals the later wins: it is nearer in the folder.
            const place = list.findLastIndex((neighbour) => neighbour.score > score) + 1;
            list.splice(place, 0, { id: ids[start + index], score, mirrored: scores[index] < 0 });
            list.length = Math.min(list.length, wanted.count);
          }
        });
      }
    }
    return lists;
  });
}
