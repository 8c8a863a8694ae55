import { dirname } from 'node:path';
import { UserError } from '../basics/errors.ts';
import type { Area } from '../disk/areas.ts';
import { refusalOf, Refused } from '../disk/refusals.ts';
import { Catalogues } from '../folders/catalogues.ts';
import { Drives } from '../folders/drives.ts';
import type { Stayers } from '../model/merge.ts';
import type { Range } from '../model/photos.ts';
import type {
  Cleaned,
  CleanOptions,
  CleanProgress,
  CleanScope,
  Cleanup,
  Emptied,
  Plan,
  Refusal,
  Removal,
} from '../model/removal.ts';
import { rowsWritten, type Database } from '../store/database.ts';
import { FolderStore } from '../store/folders.ts';
import { ImportJournal } from '../store/imports.ts';
import { Journal } from '../store/journal.ts';
import { tryLock, waitForLock } from '../store/locks.ts';
import { MarkedFiles, type MarkedFile } from '../store/marked-files.ts';
import { MergeableFiles } from '../store/mergeable-files.ts';
import { RemovedFolders } from '../store/removed-folders.ts';
import { WrittenSidecars } from '../store/written-sidecars.ts';
import { clean } from './clean.ts';
import type { Context } from './context.ts';
import { empty } from './empty.ts';
import { reconcileBins } from './found-bins.ts';
import { recoverImports } from './import/recovery.ts';
import { plan } from './plan.ts';
import { recover } from './recovery.ts';
import { checkedScope, filesIn, idsIn, mergeableIn } from './scope.ts';
import { undo } from './undo.ts';

export interface RemovalHooks {
  trash(path: string): Promise<void>;
  regroup(): Promise<void>;
  rescan(areas: Area[]): Promise<unknown>;
  heldOutside(folder: string, onProgress: (done: number, total: number) => void): Promise<Stayers>;
  onChanged(): void;
}

const IDLE: CleanProgress = { phase: 'idle', done: 0, total: 0 };

/** The one path by which the app and the command line take files away. Its commands take turns, across processes. */
export class Remover implements Removal {
  readonly #db: Database;
  readonly #hooks: RemovalHooks;
  readonly #context: Context;
  readonly #imports: ImportJournal;
  #progress = IDLE;
  /** Of the last plan, to name a file that has left the library since. */
  #plannedPaths = new Map<number, string>();

  constructor(db: Database, hooks: RemovalHooks) {
    this.#db = db;
    this.#hooks = hooks;
    this.#imports = new ImportJournal(db);
    this.#context = {
      journal: new Journal(db),
      sidecars: new WrittenSidecars(db),
      drives: new Drives(db),
      catalogues: new Catalogues(db),
      marked: new MarkedFiles(db),
      mergeable: new MergeableFiles(db),
      folders: new FolderStore(db),
      removedFolders: new RemovedFolders(db),
      heldOutside: (folder) =>
        hooks.heldOutside(folder, (done, total) => (this.#progress = { phase: 'comparing', done, total })),
      onProgress: (progress) => (this.#progress = progress),
      trash: (path) => hooks.trash(path),
    };
  }

  async plan(given: CleanOptions = {}): Promise<Plan> {
    const options = checkedScope(this.#context, given);
    await this.recover();
    const made = await this.#withProgress(async () => {
      const { files, mergeable } = await filesIn(this.#context, options, options.photoIds && new Set(options.photoIds));
      return { ...(await plan(this.#context, files, options)), mergeable };
    });
    this.#plannedPaths = new Map(made.files.map(({ photoId, path }) => [photoId, path]));
    return made;
  }

  async clean(given: CleanOptions = {}): Promise<Cleaned> {
    if (given.quarantine === '') throw new UserError('The quarantine needs the name of a folder');
    const options = checkedScope(this.#context, given);
    // Bringing the groups up to date may take marks away. It must not add any that no plan has shown.
    const shown = options.photoIds ?? (options.from ? undefined : idsIn(this.#context, options));
    await this.#hooks.regroup();
    const run = async (): Promise<Cleaned> => {
      const { files } = await filesIn(this.#context, options, shown && new Set(shown));
      const dropped = this.#droppedOut(options.photoIds ?? [], files);
      const cleaned = await clean(this.#context, files, options);
      return { ...cleaned, refused: [...dropped, ...cleaned.refused] };
    };
    return this.#inTurn(
      () => this.#withProgress(run),
      ({ merged = [] }) => (merged.length > 0 ? this.#rescanBeside(merged.map(({ to }) => to)) : this.#hooks.regroup()),
    );
  }

  count(scope: CleanScope): number {
    return this.#context.marked.count(scope);
  }

  countMergeable(scope: CleanScope): number {
    return mergeableIn(this.#context, scope).size;
  }

  progress(): CleanProgress {
    return this.#progress;
  }

  async undo(cleanupId?: number): ReturnType<Removal['undo']> {
    const { restored, refused, takenBack } = await this.#inTurn(
      () => this.#undo(cleanupId),
      ({ touched }) => this.#rescanBeside(touched),
    );
    return { restored, refused, ...(takenBack && { takenBack }) };
  }

  empty({ cleanupId, permanently = false }: Parameters<Removal['empty']>[0] = {}): Promise<Emptied> {
    return this.#inTurn(() => empty(this.#context, this.#restorable(cleanupId).reverse(), permanently));
  }

  history(): Cleanup[] {
    return this.#context.journal.history();
  }

  files(cleanupId: number, range: Range): ReturnType<Removal['files']> {
    return this.#context.journal.photos(cleanupId, range);
  }

  async recover(): Promise<void> {
    const { journal, sidecars } = this.#context;
    if (journal.unsettled().length + sidecars.needless().length + this.#imports.unsettled().length === 0) return;
    // While someone holds the lock, what is unsettled is that command's work in hand.
    const unlock = tryLock(this.#db, 'removal');
    if (!unlock) return;
    await this.#recover().finally(unlock);
    await this.#hooks.regroup();
    this.#hooks.onChanged();
  }

  /** For a scan, with the bins that it came across. While a command is moving files, the next scan does it. */
  async reconcile(binPlaces: string[]): Promise<void> {
    const { journal } = this.#context;
    if (binPlaces.length + journal.bins().length + journal.lostBins().length === 0) return;
    const unlock = tryLock(this.#db, 'removal');
    if (!unlock) return;
    const written = rowsWritten(this.#db);
    await reconcileBins(this.#context, binPlaces).finally(unlock);
    if (rowsWritten(this.#db) !== written) this.#hooks.onChanged();
  }

  #rescanBeside(paths: string[]): Promise<unknown> {
    return this.#hooks.rescan([...new Set(paths.map(dirname))].map((path) => ({ path, deep: false })));
  }

  async #recover(): Promise<void> {
    await recover(this.#context);
    await recoverImports(this.#imports);
  }

  /** Imports and clean-ups are numbered together. */
  async #undo(id?: number): Promise<Awaited<ReturnType<Removal['undo']>> & { touched: string[] }> {
    const imported = this.#imports.history().find((past) => id === undefined || past.id === id);
    const [cleanup] = imported && id !== undefined ? [] : this.#restorable(id);
    if (imported && imported.id > (cleanup ?? 0)) {
      const { undoImport } = await import('./import/undo.ts');
      const result = await undoImport(this.#imports, this.#context, imported.id);
      return { ...result, restored: [], touched: result.takenBack };
    }
    return cleanup ? undo(this.#context, cleanup) : { restored: [], refused: [], touched: [] };
  }

  /** The files that the user was shown, and that are no longer to go. */
  #droppedOut(shownIds: number[], files: MarkedFile[]): Refusal[] {
    const going = new Set(files.map(({ id }) => id));
    return shownIds.flatMap((id) => {
      if (going.has(id)) return [];
      const pathNow = this.#context.marked.pathOf(id);
      const path = pathNow ?? this.#plannedPaths.get(id);
      return path ? refusalOf(path, new Refused({ code: pathNow ? 'no-longer-marked' : 'left-library' }), 'moved') : [];
    });
  }

  #withProgress<Result>(work: () => Promise<Result>): Promise<Result> {
    return work().finally(() => (this.#progress = IDLE));
  }

  /** The one asked for, or all, newest first. */
  #restorable(cleanupId?: number): number[] {
    const cleanups = this.history().filter(({ id }) => cleanupId === undefined || id === cleanupId);
    if (cleanupId !== undefined) {
      const state = cleanups[0]?.state;
      if (!state) throw new UserError(`There is no clean-up number ${cleanupId}`);
      if (state === 'lost')
        throw new UserError(`The files of clean-up ${cleanupId} were deleted or moved outside Twinlens`);
      if (state !== 'restorable') throw new UserError(`Clean-up ${cleanupId} has already been ${state}`);
    }
    return cleanups.filter(({ state }) => state === 'restorable').map(({ id }) => id);
  }

  async #inTurn<Result>(
    command: () => Promise<Result>,
    catchUp?: (result: Result) => Promise<unknown>,
  ): Promise<Result> {
    const unlock = await waitForLock(this.#db, 'removal');
    try {
      const result = await this.#recover().then(command).finally(unlock);
      await catchUp?.(result);
      return result;
    } finally {
      this.#hooks.onChanged();
    }
  }
}
