// The last stage: keeps the stored groups equal to what `formGroups` makes of the library. It reads no file.
import { forClearing } from '../grouping/clearing.ts';
import { formGroups } from '../grouping/form-groups.ts';
import type { Cluster } from '../grouping/types.ts';
import type { Settings } from '../model/index.ts';
import { canBeMerged, type Stayers } from '../model/merge.ts';
import type { Database } from '../store/database.ts';
import { GroupStore } from '../store/groups.ts';
import { Clusters } from './clusters.ts';
import { Confirmer, type Forming, type PairWork } from './confirm.ts';
import type { Control } from './control.ts';

export class Grouper {
  readonly #clusters: Clusters;
  readonly #confirmer: Confirmer;
  readonly #groups: GroupStore;
  #lastRun: Promise<unknown> = Promise.resolve();

  constructor(db: Database, work: PairWork) {
    this.#clusters = new Clusters(db);
    this.#confirmer = new Confirmer(this.#clusters, work);
    this.#groups = new GroupStore(db);
  }

  /** Confirms what the stale groups rest on. Calls take turns, so that two don't ask the same questions. */
  confirmStale(control: Control = {}): Promise<void> {
    const run = this.#lastRun.then(() => this.#confirmer.confirm(this.#clusters.store.staleIds(), control));
    this.#lastRun = run.catch(() => undefined); // its own caller gets the failure
    return run;
  }

  groupStale({ signal }: Control = {}): Promise<void> {
    return this.#group(this.#clusters.store.staleIds(), signal);
  }

  /** Both stages, after a change outside a scan. */
  async regroup(): Promise<void> {
    await this.confirmStale();
    await this.groupStale();
  }

  /** Both stages for these contents alone, without waiting for a scan's turn to end. */
  async refresh(contentIds: number[]): Promise<void> {
    await this.#confirmer.confirm(contentIds, {});
    await this.#group(contentIds);
  }

  /**
   * The files of a folder that could be marked if everything outside it stayed, each with the file that stays for it.
   * The stored groups are not touched. To ask this is to say that a file on another drive counts.
   */
  async heldOutside(folder: string, control: Control): Promise<Stayers> {
    const contentIds = this.#clusters.store.duplicatedIn(folder);
    const form: Forming = (cluster, settings) =>
      formGroups(forClearing(cluster, folder), { ...settings, markAcrossDrives: true });
    await this.#confirmer.confirm(contentIds, control, form);
    const stayers: Stayers = { held: new Map(), mergeable: new Map() };
    await this.#clusters.visit(contentIds, (cluster, settings) => {
      for (const { file, of, suggestion, kept } of form(cluster, settings).groups.flatMap(({ members }) => members)) {
        if (suggestion === 'remove' && of) stayers.held.set(file.id, of.id);
        else if (canBeMerged(kept) && of) stayers.mergeable.set(file.id, of.id);
      }
    });
    return stayers;
  }

  /** For a change of settings or of protection. */
  invalidateAll(): void {
    this.#clusters.store.markGroupedStale();
  }

  /** For a change of how far a group of similar shots reaches. */
  invalidateSeries(): void {
    this.#clusters.store.markSimilarStale();
  }

  #group(contentIds: number[], signal?: AbortSignal): Promise<void> {
    const { store } = this.#clusters;
    const save = (cluster: Cluster, settings: Settings, ids: number[]): void => {
      const { groups, questions } = formGroups(cluster, settings);
      this.#groups.replace(
        cluster.contents.flatMap(({ files }) => files.map(({ id }) => id)),
        groups,
      );
      store.attachDecisions(cluster.contents);
      store.markSettled(ids);
      // What is still open, because a file can't be read, is asked again by the next run.
      if (questions.length > 0) store.markStale(questions[0].firstId);
    };
    return this.#clusters.visit(contentIds, save, signal);
  }
}
