import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import { batches } from '../basics/batches.ts';
import { UserError } from '../basics/errors.ts';
import { forClearing } from '../grouping/clearing.ts';
import { formGroups } from '../grouping/form-groups.ts';
import type { Cluster, FormedGroup, Question } from '../grouping/types.ts';
import { keyOf } from '../grouping/verdicts.ts';
import type { Settings } from '../model/index.ts';
import type { Verdict } from '../model/verdict.ts';
import { ClusterStore } from '../store/clusters.ts';
import type { Database } from '../store/database.ts';
import { FolderStore } from '../store/folders.ts';
import { GroupStore } from '../store/groups.ts';
import { SettingsStore } from '../store/settings.ts';

/** The matcher, as grouping sees it. Both calls store their verdicts, and `compare` returns one that is stored. */
export interface Judge {
  compare(firstId: number, secondId: number): Promise<Verdict>;
  confirm(firstId: number, otherIds: number[]): Promise<void>;
}

export interface RegroupOptions {
  signal?: AbortSignal;
  /** Counts questions to the matcher. The total grows as answers raise new ones. */
  onProgress?(done: number, total: number): void;
}

/** What to make of each cluster. */
interface Forming {
  form: (cluster: Cluster, settings: Settings) => ReturnType<typeof formGroups>;
  /** Called in the transaction that read the cluster, once it has no new question. `ids` are its contents' and the seed. */
  onFormed(groups: FormedGroup[], cluster: Cluster, ids: number[]): void;
}

/** How long one transaction goes on taking further clusters. */
const SLICE_MILLISECONDS = 30;
const CONFIRMATIONS_PER_CALL = 8;
/** Enough to keep the pool busy, and few enough for a cancelled run to end soon. */
const CALLS_AT_ONCE = 4 * availableParallelism();

/** Keeps the stored groups equal to what `formGroups` makes of the library. */
export class Grouper {
  readonly #db: Database;
  readonly #judge: Judge;
  readonly #clusters: ClusterStore;
  readonly #groups: GroupStore;
  #lastRun: Promise<unknown> = Promise.resolve();
  readonly #storing: Forming = {
    form: formGroups,
    onFormed: (groups, { contents }, ids) => {
      this.#groups.replace(
        contents.flatMap(({ files }) => files.map(({ id }) => id)),
        groups,
      );
      this.#clusters.attachDecisions(contents);
      this.#clusters.markSettled(ids);
    },
  };

  constructor(db: Database, judge: Judge) {
    this.#db = db;
    this.#judge = judge;
    this.#clusters = new ClusterStore(db);
    this.#groups = new GroupStore(db);
  }

  /** Brings all stale groups up to date. Calls take turns, so that two don't ask the same questions. */
  regroup(options: RegroupOptions = {}): Promise<void> {
    const run = this.#lastRun.then(() => this.#settle(() => this.#clusters.staleIds(), options));
    this.#lastRun = run.catch(() => undefined); // its own caller gets the failure
    return run;
  }

  /** Brings the groups of these contents up to date, without waiting for a scan's turn to end. */
  refresh(contentIds: number[]): Promise<void> {
    return this.#settle(() => contentIds, {});
  }

  /**
   * The files of a folder that could be marked if everything outside it stayed, each with the file that stays for it.
   * The stored groups are not touched. To ask this is to say that a file on another drive counts.
   */
  async heldOutside(folder: string, options: RegroupOptions): Promise<Map<number, number>> {
    const stayers = new Map<number, number>();
    await this.#settle(() => this.#clusters.duplicatedIn(folder), options, {
      form: (cluster, settings) => formGroups(forClearing(cluster, folder), { ...settings, markAcrossDrives: true }),
      onFormed(groups, { contents }) {
        for (const { id } of contents.flatMap(({ files }) => files)) stayers.delete(id);
        for (const { file, of, suggestion } of groups.flatMap(({ members }) => members)) {
          if (suggestion === 'remove' && of) stayers.set(file.id, of.id);
        }
      },
    });
    return stayers;
  }

  /** For a change of settings or of protection. */
  invalidateAll(): void {
    this.#clusters.markGroupedStale();
  }

  /** For a change of how far a group of similar shots reaches. */
  invalidateSeries(): void {
    this.#clusters.markSimilarStale();
  }

  /** Forms groups and asks their questions, in rounds, until there is no new question. */
  async #settle(
    contentIds: () => number[],
    { signal, onProgress }: RegroupOptions,
    forming = this.#storing,
  ): Promise<void> {
    const asked = new Set<string>();
    let done = 0;
    for (;;) {
      const questions: Question[] = [];
      const waiting = new Set(contentIds());
      while (waiting.size > 0) {
        signal?.throwIfAborted();
        this.#db.transaction(() => this.#formSlice(waiting, asked, questions, forming)).immediate();
        await setImmediate();
      }
      if (questions.length === 0) return;

      for (const question of questions) asked.add(keyOf(question));
      await pLimit(CALLS_AT_ONCE).map(calls(questions), async (call) => {
        if (signal?.aborted) return;
        await this.#ask(call);
        done += call.length;
        onProgress?.(done, asked.size);
      });
      signal?.throwIfAborted();
    }
  }

  /**
   * Takes clusters off `waiting`, and saves the groups of those without new questions. Each is read, formed and
   * written in one transaction, so no other process can make it outdated in between.
   */
  #formSlice(waiting: Set<number>, asked: Set<string>, open: Question[], forming: Forming): void {
    const settings = new SettingsStore(this.#db).get();
    const protectedPaths = new FolderStore(this.#db).protectedPaths();
    const deadline = performance.now() + SLICE_MILLISECONDS;
    for (const seed of waiting) {
      const cluster = this.#clusters.load(seed, protectedPaths);
      const ids = [seed, ...cluster.contents.map(({ id }) => id)];
      for (const id of ids) waiting.delete(id);

      const { groups, questions } = forming.form(cluster, settings);
      const fresh = questions.filter((question) => !asked.has(keyOf(question)));
      // Comparisons go first: they are cheap, and settle what is worth confirming against what.
      const comparisons = fresh.filter(({ ask }) => ask === 'compare');
      for (const question of comparisons.length > 0 ? comparisons : fresh) open.push(question);
      if (fresh.length === 0) forming.onFormed(groups, cluster, ids);
      // What stays unanswered, because a file can't be read, is asked again by the next run.
      if (questions.length > 0) this.#clusters.markStale(questions[0].firstId);
      if (performance.now() > deadline) return;
    }
  }

  async #ask(call: Question[]): Promise<void> {
    const [{ ask, firstId }] = call;
    const otherIds = call.map(({ secondId }) => secondId);
    try {
      await (ask === 'compare' ? this.#judge.compare(firstId, otherIds[0]) : this.#judge.confirm(firstId, otherIds));
    } catch (error) {
      // A file that went bad, or a content that was forgotten meanwhile, only leaves its question open.
      if (!(error instanceof UserError) && this.#clusters.allExist([firstId, ...otherIds])) throw error;
    }
  }
}

/** Confirmations against one file go together, which reads it once for them. */
function* calls(questions: Question[]): Generator<Question[]> {
  for (const alike of Map.groupBy(questions, ({ ask, firstId }) => `${ask} ${firstId}`).values()) {
    const size = alike[0].ask === 'confirm' ? CONFIRMATIONS_PER_CALL : 1;
    yield* batches(alike, size);
  }
}
