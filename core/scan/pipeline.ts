// One pass of a scan: list, describe, match, confirm, group. Each stage leaves its result in the library, so it can be
// stopped at any point, even by kill -9, and the next pass finds what is left to do.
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
import { describeFiles } from './describe.ts';
import { Examiner } from './examiner.ts';
import type { Grouper } from './group.ts';
import { Identities } from './identities.ts';
import { Survey, type DiskChanges } from './list.ts';
import { ProtectionFollower } from './protection.ts';
import { Recorder } from './recorder.ts';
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
    const { signal, onProgress, onChanged } = this.#options;
    onProgress('listing', 0, 0);
    const release = await waitForLock(db, 'scan', signal);
    try {
      const extractor = await this.#prepare();
      const survey = new Survey(db, this.#pace);
      const listing = await this.#list(survey, areas);
      const recorder = await this.#describe(survey, listing, extractor);
      const comparing = (done: number, total: number): void => onProgress('comparing', done, total);
      const hashedVideos = await this.#videos.hashRivals(comparing);
      await this.#matchConfirmGroup(comparing);
      if (survey.changed || recorder.changed || hashedVideos) onChanged();
      return [...recorder.unsettled];
    } finally {
      release();
    }
  }

  /** Only groups what has been read. */
  async groupSoFar(): Promise<void> {
    const release = await waitForLock(this.#engine.db, 'scan', this.#options.signal);
    await this.#matchConfirmGroup().finally(release);
    this.#options.onChanged();
  }

  /** Descriptions made with another model or extractor can't be compared with new ones, so all are outdated. */
  async #prepare(): Promise<ExtractorName> {
    await new Drives(this.#engine.db).assignPaths();
    const stored = new SettingsStore(this.#engine.db).method();
    const method = { extractor: this.#engine.extractor ?? stored?.extractor ?? 'wasm', model: modelIdentity() };
    if (method.extractor !== stored?.extractor || method.model !== stored.model) {
      if (stored) await selfTest(this.#engine.pool, method.extractor);
      adoptMethod(this.#engine.db, method);
    }
    queueOutdated(this.#engine.db);
    return method.extractor;
  }

  async #list(survey: Survey, areas: Area[]): Promise<DiskChanges> {
    const listing = await survey.compare(areas, (count) => this.#options.onProgress('listing', count, 0));
    await survey.readCatalogues(new Catalogues(this.#engine.db), listing.isComplete);
    if (survey.changed) this.#options.onChanged();
    if (listing.isComplete || survey.binPlaces.length > 0) await this.#engine.reconcileBins(survey.binPlaces);
    return listing;
  }

  /** Reads what is new or changed, and then forgets what has turned up nowhere. */
  async #describe(survey: Survey, listing: DiskChanges, extractor: ExtractorName): Promise<Recorder> {
    const { db, pool } = this.#engine;
    const { signal, waitForCopies, showEarlyGroups, onProgress, onChanged, onDescribed } = this.#options;
    const lastOldId = new DecidedFiles(db).lastFileId();
    const identities = new Identities(new FileStore(db), survey.roots);
    const protection = new ProtectionFollower(db);
    await protection.lookAmong(listing.entries, (id) => survey.isPresent(id));
    const recorder = new Recorder(db, identities, protection);
    await describeFiles(await identities.pair(listing.entries, listing.departedIds, this.#pace), {
      examiner: new Examiner(this.#contents, this.#videos, pool, extractor, waitForCopies),
      recorder,
      workers: pool.size,
      pace: this.#pace,
      signal,
      onProgress: (done, total) => onProgress('reading', done, total),
      onStored(described) {
        onDescribed(described);
        if (recorder.changed) onChanged();
      },
      showGroups: showEarlyGroups ? () => this.#matchConfirmGroup().then(onChanged) : undefined,
    });

    const missing = identities.unclaimed().filter(({ path }) => !recorder.unsettled.has(path));
    const losesPhotos = missing.some(({ contentId, offline }) => contentId !== null && !offline);
    if (losesPhotos) await this.#options.beforeForgetting();
    await survey.conclude(missing);
    await handOverDecisions(db, missing, lastOldId, this.#pace);
    if (listing.isComplete || losesPhotos || recorder.orphaned) await prune(this.#contents, this.#pace);
    return recorder;
  }

  async #matchConfirmGroup(onProgress?: Control['onProgress']): Promise<void> {
    const control = { signal: this.#options.signal, onProgress };
    await this.#engine.matchNew(control);
    await this.#engine.grouper.confirmStale(control);
    await this.#engine.grouper.groupStale(control);
  }
}
