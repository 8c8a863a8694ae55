import { resolve } from 'node:path';
import { UserError } from '../basics/errors.ts';
import type { Range } from '../model/photos.ts';
import type { CleanOptions, Cleanup, Emptied, Plan, Removal } from '../model/removal.ts';
import type { Database } from '../store/database.ts';
import { FolderStore } from '../store/folders.ts';
import { Journal } from '../store/journal.ts';
import { tryLock, waitForLock } from '../store/locks.ts';
import { MarkedFiles } from '../store/marked-files.ts';
import { clean } from './clean.ts';
import type { Context } from './context.ts';
import { empty } from './empty.ts';
import { plan } from './plan.ts';
import { recover } from './recovery.ts';
import { undo } from './undo.ts';

export interface RemovalHooks {
  trash(path: string): Promise<void>;
  regroup(): Promise<void>;
  rescan(): Promise<unknown>;
  onChanged(): void;
}

/** The one path by which the app and the command line take files away. Its commands take turns, across processes. */
export class Remover implements Removal {
  readonly #db: Database;
  readonly #hooks: RemovalHooks;
  readonly #context: Context;

  constructor(db: Database, hooks: RemovalHooks) {
    this.#db = db;
    this.#hooks = hooks;
    this.#context = {
      journal: new Journal(db),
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
    return this.#inTurn(() => clean(this.#context, ids, quarantine), this.#hooks.regroup);
  }

  undo(cleanupId?: number): ReturnType<Removal['undo']> {
    return this.#inTurn(async () => {
      const [cleanup] = this.#restorable(cleanupId);
      return cleanup ? undo(this.#context.journal, cleanup) : { restored: [], refused: [] };
    }, this.#hooks.rescan);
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
    if (this.#context.journal.unsettled().length === 0) return;
    // While someone holds the lock, what is unsettled is that command's work in hand.
    const unlock = tryLock(this.#db, 'removal');
    if (!unlock) return;
    await recover(this.#context).finally(unlock);
    await this.#hooks.regroup();
    this.#hooks.onChanged();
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
      if (state !== 'restorable') throw new UserError(`Clean-up ${cleanupId} has already been ${state}`);
    }
    return cleanups.filter(({ state }) => state === 'restorable').map(({ id }) => id);
  }

  async #inTurn<Result>(command: () => Promise<Result>, catchUp?: () => Promise<unknown>): Promise<Result> {
    const unlock = await waitForLock(this.#db, 'removal');
    try {
      const result = await recover(this.#context).then(command).finally(unlock);
      await catchUp?.();
      return result;
    } finally {
      this.#hooks.onChanged();
    }
  }
}
