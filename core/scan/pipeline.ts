// One pass of a scan: list, read what changed, forget what is gone, match, group. It can be stopped at any point,
// even by kill -9, and the next pass finds what is left to do.
import { pMapIterable } from 'p-map';
import { pacer, type Pace } from '../basics/pace.ts';
import type { Area } from '../disk/areas.ts';
import { Catalogues } from '../folders/catalogues.ts';
import { Drives } from '../folders/drives.ts';
import { prune } from '../folders/prune.ts';
import type { ExtractorName, Progress } from '../model/index.ts';
import { ContentStore } from '../store/contents.ts';
import type { Database } from '../store/database.ts';
import { DecidedFiles } from '../store/decided-files.ts';
import { FileStore } from '../store/files.ts';
import { waitForLock } from '../store/locks.ts';
import { adoptMethod, queueOutdated } from '../store/revisions.ts';
import { SettingsStore } from '../store/settings.ts';
import { modelIdentity } from '../vlad/describe.ts';
import type { Pool } from '../workers/pool.ts';
import type { Control } from './control.ts';
import { Examiner } from './examiner.ts';
import type { Grouper } from './group.ts';
import { Identities, type Arrival } from './identities.ts';
import { Survey } from './list.ts';
import { ProtectionFollower } from './protection.ts';
import { Recorder, type Examined } from './recorder.ts';
import { selfTest } from './self-test.ts';
import { handOverDecisions } from './successors.ts';
import { Videos } from './videos.ts';

/** What a scan works with. */
export interface Engine {
  db: Database;
  pool: Pool;
  /** Absent for the library's own. */
  extractor?: ExtractorName;
  matchNew(control: Control): Promise<void>;
  grouper: Pick<Grouper, 'confirmStale' | 'groupStale'>;
  /** Brings the journal into line with the bins that a listing came across. */
  reconcileBins(places: string[]): Promise<void>;
}

export interface UpdateOptions {
  signal: AbortSignal;
  /** Waits for files that are being written, where a plain scan takes them as they are. */
  waitForCopies: boolean;
  /** Groups from time to time while it reads. */
  showEarlyGroups: boolean;
  onProgress(phase: Progress['phase'], done: number, total: number): void;
  onChanged(): void;
  onDescribed(count: number): void;
  /** Awaited before photos are forgotten. */
  beforeForgetting(): Promise<void>;
}

/** How far reading may run ahead of a slow file. Results are stored in order, and each takes about 30 KB. */
const MAX_RESULTS_WAITING = 512;
const BATCH = { files: 200, milliseconds: 250 };
const EARLY_GROUPS_MILLISECONDS = 3000;

export class Update {
  readonly #engine: Engine;
  readonly #options: UpdateOptions;
  readonly #pace: Pace;
  readonly #contents: ContentStore;
  readonly #videos: Videos;

  constructor(engine: Engine, options: UpdateOptions) {
    this.#engine = engine;
    this.#options = options;
    this.#pace = pacer(options.signal);
    this.#contents = new ContentStore(engine.db);
    this.#videos = new Videos(engine.db, engine.pool, options.signal);
  }

  /** Gives the files that were changing and need another look. */
  async run(areas: Area[]): Promise<string[]> {
    const { db } = this.#engine;
    const { signal, onProgress, onChanged, beforeForgetting } = this.#options;
    onProgress('listing', 0, 0);
    const release = await waitForLock(db, 'scan', signal);
    try {
      await new Drives(db).assignPaths();
      const extractor = await this.#adoptMethod();
      queueOutdated(db);
      const survey = new Survey(db, this.#pace);
      const { entries, departedIds, isComplete } = await survey.compare(areas, (n) => onProgress('listing', n, 0));
      await survey.readCatalogues(new Catalogues(db), isComplete);
      if (survey.changed) onChanged();
      if (isComplete || survey.binPlaces.length > 0) await this.#engine.reconcileBins(survey.binPlaces);

      const lastOldId = new DecidedFiles(db).lastFileId();
      const identities = new Identities(new FileStore(db), survey.roots);
      const protection = new ProtectionFollower(db);
      await protection.lookAmong(entries, (id) => survey.isPresent(id));
      const recorder = new Recorder(db, identities, protection);
      await this.#read(await identities.pair(entries, departedIds, this.#pace), extractor, recorder);

      const missing = identities.unclaimed().filter(({ path }) => !recorder.unsettled.has(path));
      const losesPhotos = missing.some(({ contentId, offline }) => contentId !== null && !offline);
      if (losesPhotos) await beforeForgetting();
      await survey.conclude(missing);
      await handOverDecisions(db, missing, lastOldId, this.#pace);
      if (isComplete || losesPhotos || recorder.orphaned) await prune(this.#contents, this.#pace);

      const comparing = (done: number, total: number): void => onProgress('comparing', done, total);
      const hashedVideos = await this.#videos.hashRivals(comparing);
      await this.#group(comparing);
      if (survey.changed || recorder.changed || hashedVideos) onChanged();
      return [...recorder.unsettled];
    } finally {
      release();
    }
  }

  /** Only groups what has been read. */
  async groupSoFar(): Promise<void> {
    const release = await waitForLock(this.#engine.db, 'scan', this.#options.signal);
    await this.#group().finally(release);
    this.#options.onChanged();
  }

  /** Descriptions made with another model or extractor can't be compared with new ones, so all are outdated. */
  async #adoptMethod(): Promise<ExtractorName> {
    const stored = new SettingsStore(this.#engine.db).method();
    const method = { extractor: this.#engine.extractor ?? stored?.extractor ?? 'wasm', model: modelIdentity() };
    if (method.extractor !== stored?.extractor || method.model !== stored.model) {
      if (stored) await selfTest(this.#engine.pool, method.extractor);
      adoptMethod(this.#engine.db, method);
    }
    return method.extractor;
  }

  async #read(arrivals: Arrival[], extractor: ExtractorName, recorder: Recorder): Promise<void> {
    const { pool } = this.#engine;
    const { waitForCopies, showEarlyGroups, onProgress, onChanged, onDescribed } = this.#options;
    const examiner = new Examiner(this.#contents, this.#videos, pool, extractor, waitForCopies);
    const examine = async (arrival: Arrival): Promise<Examined> => ({
      ...arrival,
      examination: await examiner.examine(arrival),
    });
    // For each worker a file in work, one ready and one being read: the window's tasks wait behind no more.
    const results = pMapIterable(arrivals, examine, { concurrency: 3 * pool.size, backpressure: MAX_RESULTS_WAITING });

    const batch: Examined[] = [];
    let storeAt = 0;
    const store = (): void => {
      onDescribed(recorder.record(batch));
      for (const { examination } of batch.splice(0))
        if ('hash' in examination && examination.hash) examiner.stored(examination.hash);
      if (recorder.changed) onChanged();
      storeAt = performance.now() + BATCH.milliseconds;
    };

    let done = 0;
    let groupAt = performance.now() + EARLY_GROUPS_MILLISECONDS;
    for await (const result of results) {
      batch.push(result);
      onProgress('reading', ++done, arrivals.length);
      const isLast = done === arrivals.length || this.#options.signal.aborted;
      if (isLast || batch.length >= BATCH.files || performance.now() >= storeAt) store();
      await this.#pace();
      if (showEarlyGroups && !isLast && performance.now() >= groupAt) {
        await this.#group();
        onChanged();
        groupAt = performance.now() + EARLY_GROUPS_MILLISECONDS;
      }
    }
  }

  async #group(onProgress?: Control['onProgress']): Promise<void> {
    const control = { signal: this.#options.signal, onProgress };
    await this.#engine.matchNew(control);
    await this.#engine.grouper.confirmStale(control);
    await this.#engine.grouper.groupStale(control);
  }
}
