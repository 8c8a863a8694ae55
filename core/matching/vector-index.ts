import { setImmediate } from 'node:timers/promises';
import type { Database } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import type { Shard } from '../vlad/nearest.ts';
import { indexedBytes } from '../vlad/vector.ts';

const SHARD_SIZE = 4096;
/** Read at a time, between which the thread answers the window. */
const PAGE = 2048;

/** The library's vectors, in memory that the pool's threads can search. It only grows: a removed content stays in it. */
export class VectorIndex {
  readonly #store: DescriptionStore;
  readonly #shards: Shard[] = [];
  #count = 0;
  #lastId = 0;

  constructor(db: Database) {
    this.#store = new DescriptionStore(db);
  }

  /** Catches up with the library, and returns all that is indexed. */
  async shards(): Promise<Shard[]> {
    for (;;) {
      const page = this.#store.vectorsAfter(this.#lastId, PAGE);
      for (const [id, vector] of page) this.#add(id, vector);
      if (page.length < PAGE) break;
      await setImmediate();
    }
    return this.#shards.map(({ ids, vectors }, index) => ({
      ids: ids.subarray(0, this.#count - index * SHARD_SIZE),
      vectors,
    }));
  }

  #add(id: number, vector: Uint8Array): void {
    const bytes = indexedBytes(vector);
    const { ids, vectors } = (this.#shards[Math.floor(this.#count / SHARD_SIZE)] ??= {
      ids: new Int32Array(new SharedArrayBuffer(SHARD_SIZE * 4)),
      vectors: new Uint8Array(new SharedArrayBuffer(SHARD_SIZE * bytes)),
    });
    const place = this.#count++ % SHARD_SIZE;
    ids[place] = this.#lastId = id;
    vectors.set(vector.subarray(0, bytes), place * bytes);
  }
}
