import { dirname, resolve } from 'node:path';
import { UserError } from '../basics/errors.ts';
import type { Area } from '../disk/areas.ts';
import { Catalogues } from '../folders/catalogues.ts';
import { Drives } from '../folders/drives.ts';
import type { Range } from '../model/photos.ts';
import type { CleanOptions, Cleanup, Emptied, Plan, Removal } from '../model/removal.ts';
import { rowsWritten, type Database } from '../store/database.ts';
import { FolderStore } from '../store/folders.ts';
import { ImportJournal } from '../store/imports.ts';
import { Journal } from '../store/journal.ts';
import { tryLock, waitForLock } from '../store/locks.ts';
import { MarkedFiles } from '../store/marked-files.ts';
import { WrittenSidecars } from '../store/written-sidecars.ts';
import { clean } from './clean.ts';
import type { Context } from './context.ts';
import { empty } from './empty.ts';
import { reconcileBins } from './found-bins.ts';
import { recoverImports } from './import/recovery.ts';
import { plan } from './plan.ts';
import { recover } from './recovery.ts';
import { undo } from './undo.ts';

export interface RemovalHooks {
  trash(path: string): Promise<void>;
  regroup(): Promise<void>;
  rescan(areas: Area[]): Promise<unknown>;
  onChanged(): void;
}

/** The one path by which the app and the command line take files away. Its commands take turns, across processes. */
export class Remover implements Removal {
  readonly #db: Database;
  readonly #hooks: RemovalHooks;
  readonly #context: Context;
  readonly #imports: ImportJournal;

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
      folders: new FolderStore(db),
      trash: (path) => hooks.trash(path),
    };
  }

  async plan(options: CleanOptions = {}): Promise<Plan> {
    await this.recover();
    return plan(this.#context, this.#markedIds(options));
  }

  async clean(options: CleanOptions = {}): ReturnType<Removal['clean']> {
    if (options.quarantine === '') throw new UserError('The quarantine needs the name of a folder');
    // Bringing the groups up to date may take marks away. It must not add any that no plan has shown.
    const ids = this.#markedIds(options);
    await this.#hooks.regroup();
    const quarantine = options.quarantine && resolve(options.quarantine);
    return this.#inTurn(
      () => clean(this.#context, ids, quarantine),
      () => this.#hooks.regroup(),
    );
  }

  async undo(cleanupId?: number): ReturnType<Removal['undo']> {
    const { restored, refused, takenBack } = await this.#inTurn(
      () => this.#undo(cleanupId),
      ({ touched }) => this.#hooks.rescan([...new Set(touched.map(dirname))].map((path) => ({ path, deep: false }))),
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
    if (this.#context.journal.unsettled().length + this.#imports.unsettled().length === 0) return;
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
      const result = await undoImport(this.#imports, this.#context.folders, imported.id);
      return { ...result, restored: [], touched: result.takenBack };
    }
    return cleanup ? undo(this.#context, cleanup) : { restored: [], refused: [], touched: [] };
  }

  #markedIds({ photoIds }: CleanOptions): number[] {
    const shown = photoIds && new Set(photoIds);
    return this.#context.marked.ids().filter((id) => !shown || shown.has(id));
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
