import { setImmediate } from 'node:timers/promises';
import type { Cluster } from '../grouping/types.ts';
import type { Settings } from '../model/index.ts';
import { ClusterStore } from '../store/clusters.ts';
import type { Database } from '../store/database.ts';
import { FolderStore } from '../store/folders.ts';
import { SettingsStore } from '../store/settings.ts';

/** `ids` are those of its contents, and the one that it was found by, which may have no files left. */
type Visit = (cluster: Cluster, settings: Settings, ids: number[]) => void;

/** How long one transaction goes on taking further clusters. */
const SLICE_MILLISECONDS = 30;

/** Walks the clusters of a library. */
export class Clusters {
  readonly store: ClusterStore;
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
    this.store = new ClusterStore(db);
  }

  /** Visits each content's cluster once, in the transaction that read it, so that no other process can outdate it. */
  async visit(contentIds: Iterable<number>, visit: Visit, signal?: AbortSignal): Promise<void> {
    const waiting = new Set(contentIds);
    while (waiting.size > 0) {
      signal?.throwIfAborted();
      this.#db.transaction(() => this.#visitSome(waiting, visit)).immediate();
      await setImmediate();
    }
  }

  #visitSome(waiting: Set<number>, visit: Visit): void {
    const settings = new SettingsStore(this.#db).get();
    const protectedPaths = new FolderStore(this.#db).protectedPaths();
    const deadline = performance.now() + SLICE_MILLISECONDS;
    for (const seed of waiting) {
      const cluster = this.store.load(seed, protectedPaths);
      const ids = [seed, ...cluster.contents.map(({ id }) => id)];
      for (const id of ids) waiting.delete(id);
      visit(cluster, settings, ids);
      if (performance.now() > deadline) return;
    }
  }
}
