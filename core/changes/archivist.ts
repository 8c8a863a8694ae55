import { UserError } from '../basics/errors.ts';
import type { CheckEngine } from '../coverage/check.ts';
import type { Report } from '../coverage/report.ts';
import type { Area } from '../disk/areas.ts';
import { isInside } from '../disk/paths.ts';
import type * as Model from '../model/archive.ts';
import type { Folders, Page, Range, VideoPart } from '../model/index.ts';
import { readVideoPart } from '../review/video-parts.ts';
import { ContentStore } from '../store/contents.ts';
import { ImportJournal } from '../store/imports.ts';
import { waitForLock } from '../store/locks.ts';

export interface ArchiveHooks {
  folders: Folders;
  /** An upright JPEG of the picture in a file. */
  render(path: string, longSide: number): Promise<Uint8Array>;
  /** Resolves when the library knows these areas, or at once if it is busy with a longer scan. */
  rescan(areas: Area[]): Promise<unknown>;
  onChanged(): void;
}

const IDLE = { phase: 'idle', done: 0, total: 0 } as const;
const THUMBNAIL_SIDE = 320;
const CANCELLED: Model.Imported = { importId: null, copied: [], bytes: 0, refused: [], stopped: 'cancelled' };

/** Checks folders and copies in what they have. Its steps are loaded when they are first used. */
export class Archivist implements Model.Archive {
  readonly #engine: CheckEngine;
  readonly #hooks: ArchiveHooks;
  #report?: Report;
  #progress: Model.ArchiveProgress = IDLE;
  #running?: { stop: AbortController; ended: Promise<unknown> };

  constructor(engine: CheckEngine, hooks: ArchiveHooks) {
    this.#engine = engine;
    this.#hooks = hooks;
  }

  check(folder: string, against: string[] = []): Promise<Model.CheckSummary | null> {
    return this.#alone(null, async (signal) => (await this.#check(folder, against, signal)).summary);
  }

  lastCheck(): Model.CheckSummary | null {
    return this.#report?.summary ?? null;
  }

  checkedFiles(): Model.CheckedFile[] {
    return (this.#report?.files ?? []).map(({ path, bytes, status, reason, ...file }) => {
      return { path, bytes, status, in: file.in, reason };
    });
  }

  shownFiles(status: Model.Status, range: Range): Page<Model.ShownFile> {
    return this.#report?.page(status, range) ?? { total: 0, items: [] };
  }

  pathOf(id: number): string | undefined {
    return this.#report?.byId(id)?.path;
  }

  async thumbnail(id: number): Promise<Uint8Array | undefined> {
    const report = this.#report;
    const file = report?.byId(id);
    if (!report || !file) return undefined;
    const known = file.contentId
      ? new ContentStore(this.#engine.db).thumbnail(file.contentId)
      : report.thumbnails.get(file.path);
    const thumbnail = known ?? (await this.render(id, THUMBNAIL_SIDE));
    if (!known) report.thumbnails.set(file.path, thumbnail);
    return thumbnail;
  }

  async render(id: number, longSide: number): Promise<Uint8Array | undefined> {
    const file = this.#report?.byId(id);
    return file?.facts && file.facts.format !== 'video' ? this.#hooks.render(file.path, longSide) : undefined;
  }

  async videoPart(id: number, start: number): Promise<VideoPart | undefined> {
    const file = this.#report?.byId(id);
    return file?.facts?.format === 'video' ? readVideoPart(file.path, start) : undefined;
  }

  /** For when files have left the archive, on which the last check may have counted. */
  forgetCheck(): void {
    this.#report = undefined;
  }

  planImport(options: Model.ImportOptions): Promise<Model.Imported> {
    return this.#alone(CANCELLED, async (signal) => {
      const { planImport, resultOf } = await import('./import/index.ts');
      const route = await this.#routeOf(options);
      const { files } = (!options.from && this.#report) || (await this.#check(route.from, [], signal));
      return resultOf(await planImport(files, route, signal));
    });
  }

  import(options: Model.ImportOptions): Promise<Model.Imported> {
    return this.#alone(CANCELLED, async (signal) => {
      const { copyIn, planImport, recoverImports } = await import('./import/index.ts');
      const { folders, rescan, onChanged } = this.#hooks;
      const route = await this.#routeOf(options);
      const destination = [{ path: route.into, deep: true }];
      const isNew = !folders.list().some(({ path }) => isInside(route.into, path));
      if (isNew) {
        folders.add([route.into]);
        await rescan(destination);
      }
      const { files } = (!options.from && !isNew && this.#report) || (await this.#check(route.from, [], signal));

      const journal = new ImportJournal(this.#engine.db);
      const onProgress = (progress: Model.ArchiveProgress): unknown => (this.#progress = progress);
      const unlock = await waitForLock(this.#engine.db, 'removal', signal);
      const imported = await recoverImports(journal)
        .then(() => planImport(files, route, signal))
        .then((plan) => copyIn(journal, plan, { ...route, signal, onProgress }))
        .finally(unlock);
      onChanged();
      if (!imported.stopped) {
        this.#progress = { phase: 'scanning', done: 0, total: 0 };
        await rescan(destination);
      }
      return imported;
    });
  }

  imports(): Model.PastImport[] {
    return new ImportJournal(this.#engine.db).history();
  }

  progress(): Model.ArchiveProgress {
    return this.#progress;
  }

  cancel(): void {
    this.#running?.stop.abort();
  }

  /** Resolves when an import under way has put its records in order. */
  async close(): Promise<void> {
    this.cancel();
    await this.#running?.ended.catch(() => undefined); // its own caller gets the failure
  }

  async #check(given: string, givenAgainst: string[], signal: AbortSignal): Promise<Report> {
    const { archiveFolders, check, readableFolder, Report, thumbnailCache } = await import('./import/index.ts');
    const folder = await readableFolder(given);
    const against = archiveFolders(folder, givenAgainst, this.#hooks.folders.list());
    const thumbnails = thumbnailCache();
    this.#report = undefined;
    const files = await check(this.#engine, {
      folder,
      against,
      signal,
      onProgress: (progress) => signal.aborted || (this.#progress = progress),
      onThumbnail: (path, jpeg) => thumbnails.set(path, jpeg),
    });
    return (this.#report = new Report(this.#engine.db, folder, files, thumbnails));
  }

  async #routeOf(options: Model.ImportOptions): Promise<{ from: string; into: string; byDate: boolean }> {
    const { destinationFolder, readableFolder } = await import('./import/index.ts');
    const given = options.from ?? this.lastCheck()?.folder;
    if (given === undefined) throw new UserError('Check a folder first, to find what is missing from the archive.');
    const from = await readableFolder(given);
    const into = await destinationFolder(options.into, from, this.#engine.db);
    return { from, into, byDate: options.byDate ?? false };
  }

  async #alone<Result>(ifCancelled: Result, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (this.#running) throw new UserError('Another check or import is under way.');
    const stop = new AbortController();
    this.#progress = { phase: 'listing', done: 0, total: 0 };
    const ended = work(stop.signal);
    this.#running = { stop, ended };
    try {
      return await ended;
    } catch (error) {
      if (stop.signal.aborted) return ifCancelled;
      throw error;
    } finally {
      stop.abort(); // After a failure, other files may still be in work.
      this.#running = undefined;
      this.#progress = IDLE;
    }
  }
}
