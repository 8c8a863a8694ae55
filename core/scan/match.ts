import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { batches } from '../basics/batches.ts';
import { PackedFeatures } from '../features/packed.ts';
import { KeyIndex, type KeyTable } from '../matching/key-index.ts';
import type { Source } from '../matching/tasks.ts';
import type { VectorIndex } from '../matching/vector-index.ts';
import type { Verdict } from '../model/verdict.ts';
import type { Database } from '../store/database.ts';
import { DescriptionStore } from '../store/descriptions.ts';
import { FileStore } from '../store/files.ts';
import { PairStore } from '../store/pairs.ts';
import type { Shard } from '../vlad/nearest.ts';
import { WorkerLost, type Pool } from '../workers/pool.ts';
import { SCAN_TASKS } from './self-test.ts';

/** Contents to a task: they share one pass over the index, and the window waits for one task at most. */
const MATCH_BATCH = 24;
/** Up to this many photos, comparing all vectors costs under a fifth of the scan. */
const SMALL_LIBRARY = 30_000;
/** Building the key index costs as much as comparing about this many photos with all. */
const WORTH_AN_INDEX = 500;
const INDEX_PAGE = 256;

/** Has the pool compare contents, and keeps the verdicts in the library. */
export class Matcher {
  readonly #library: string;
  readonly #pool: Pool;
  readonly #index: VectorIndex;
  readonly #pairs: PairStore;
  readonly #files: FileStore;
  readonly #descriptions: DescriptionStore;
  #keys?: KeyIndex;
  #matched = 0;

  constructor(db: Database, pool: Pool, index: VectorIndex) {
    this.#library = db.name;
    this.#pool = pool;
    this.#index = index;
    this.#pairs = new PairStore(db);
    this.#files = new FileStore(db);
    this.#descriptions = new DescriptionStore(db);
  }

  /** Matches each new content against those before it, so that every pair is looked at once. */
  async matchNew({
    signal,
    onProgress,
  }: { signal?: AbortSignal; onProgress?(done: number, total: number): void } = {}): Promise<void> {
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

  async compare(firstId: number, secondId: number): Promise<Verdict> {
    const known = this.#pairs.get(firstId, secondId);
    if (known) return known;
    const verdict = await this.#pool.run(SCAN_TASKS, 'compareContents', { library: this.#library, firstId, secondId });
    this.#pairs.save([{ firstId, secondId, verdict }]);
    return verdict;
  }

  /** Checks on the files themselves those of the others whose thumbnails pass for copies of the first, in one task. */
  async confirm(firstId: number, otherIds: number[]): Promise<void> {
    const compared = await Promise.all(
      otherIds.map(async (secondId) => ({ firstId, secondId, verdict: await this.compare(firstId, secondId) })),
    );
    const open = compared.filter(({ verdict }) => verdict.relation === 'copy' && !verdict.confirmed);
    if (!open.length) return;
    const input = { first: this.#sourceOf(firstId), others: open.map(({ secondId }) => this.#sourceOf(secondId)) };
    // A decoder that crashes on a file leaves its copies unconfirmed, and so unmarked.
    const findings = await this.#pool.run(SCAN_TASKS, 'confirmContents', input).catch((error: unknown) => {
      if (error instanceof WorkerLost) return [];
      throw error;
    });
    this.#pairs.save(
      open.flatMap((pair, index) =>
        findings[index] ? [{ ...pair, verdict: { ...pair.verdict, ...findings[index], confirmed: true } }] : [],
      ),
    );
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

  #sourceOf(contentId: number): Source | undefined {
    const [hash, facts] = [this.#descriptions.hash(contentId), this.#descriptions.facts(contentId)];
    return hash && facts ? { hash, facts, paths: this.#files.pathsOf(contentId) } : undefined;
  }
}
