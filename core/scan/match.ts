// The third stage: finds what each new content is related to, from the stored descriptions and thumbnails.
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { batches } from '../basics/batches.ts';
import { PackedFeatures } from '../features/packed.ts';
import { KeyIndex, type KeyTable } from '../matching/key-index.ts';
import type { VectorIndex } from '../matching/vector-index.ts';
import type { Database } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import { PairStore } from '../store/pairs.ts';
import type { Shard } from '../vlad/nearest.ts';
import type { Pool } from '../workers/pool.ts';
import type { Control } from './control.ts';
import { SCAN_TASKS } from './self-test.ts';

/** Contents to a task: they share one pass over the index, and the window waits for one task at most. */
const MATCH_BATCH = 24;
/** Up to this many photos, comparing all vectors costs under a fifth of the scan. */
const SMALL_LIBRARY = 30_000;
/** Building the key index costs as much as comparing about this many photos with all. */
const WORTH_AN_INDEX = 500;
const INDEX_PAGE = 256;

export class Matcher {
  readonly #library: string;
  readonly #pool: Pool;
  readonly #index: VectorIndex;
  readonly #pairs: PairStore;
  readonly #descriptions: DescriptionStore;
  #keys?: KeyIndex;
  #matched = 0;

  constructor(db: Database, pool: Pool, index: VectorIndex) {
    this.#library = db.name;
    this.#pool = pool;
    this.#index = index;
    this.#pairs = new PairStore(db);
    this.#descriptions = new DescriptionStore(db);
  }

  /** Matches each new content against those before it, so that every pair is looked at once. */
  async matchNew({ signal, onProgress }: Control): Promise<void> {
    const unmatched = this.#pairs.unmatched();
    if (!unmatched.length) return;
    const shards = await this.#index.shards();
    const keys = await this.#keysFor(shards, unmatched.length, signal);
    const size = Math.min(MATCH_BATCH, Math.ceil(unmatched.length / this.#pool.size));
    let done = 0;
    await pLimit(this.#pool.size + 1).map(batches(unmatched, size), async (ids) => {
      signal?.throwIfAborted();
      this.#pairs.save(
        await this.#pool.run(SCAN_TASKS, 'matchContents', { library: this.#library, shards, keys, ids }),
        ids,
      );
      onProgress?.((done += ids.length), unmatched.length);
    });
  }

  /** The key index, in step with the vectors, once it pays. */
  async #keysFor(shards: Shard[], toMatch: number, signal?: AbortSignal): Promise<KeyTable | undefined> {
    const size = shards[0]?.ids.length;
    const count = shards.reduce((sum, { ids }) => sum + ids.length, 0);
    this.#matched += toMatch;
    if (count <= SMALL_LIBRARY || this.#matched < WORTH_AN_INDEX) return undefined;
    const keys = (this.#keys ??= new KeyIndex());
    while (keys.count < count) {
      const start = keys.count % size;
      const ids = shards[Math.floor(keys.count / size)].ids.subarray(start, start + INDEX_PAGE);
      const blobs = Array.from(ids, (id) => this.#descriptions.blob('features', id));
      keys.add(blobs.map((blob) => blob && new PackedFeatures(blob)));
      await setImmediate(undefined, { signal });
    }
    return keys.table;
  }
}
