// The one interface that the app and the command line call. It loads the heavy parts only when they are first used.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import envPaths from 'env-paths';
import { UserError } from './basics/errors.ts';
import { Archivist } from './changes/archivist.ts';
import { Remover } from './changes/removal.ts';
import { FolderOverlaps } from './coverage/folder-overlaps.ts';
import type { Area } from './disk/areas.ts';
import { AddedFolders } from './folders/added-folders.ts';
import type { VectorIndex } from './matching/vector-index.ts';
import type { ExtractorName, Groups, Library, LibraryOptions, Search, Settings } from './model/index.ts';
import { UserDecisions } from './review/decisions.ts';
import { GroupQueries } from './review/groups.ts';
import { LibraryPhotos } from './review/photos.ts';
import { Events } from './scan/events.ts';
import { Grouper } from './scan/group.ts';
import { PooledPairWork } from './scan/pair-work.ts';
import { LibraryScanner } from './scan/scanner.ts';
import { selfTest } from './scan/self-test.ts';
import { openDatabase, type Database } from './store/database.ts';
import { PhotoStore } from './store/photos.ts';
import { SettingsStore } from './store/settings.ts';
import { Pool } from './workers/pool.ts';

export type * from './model/index.ts';
export { UserError } from './basics/errors.ts';
export { memberWords } from './model/reasons/index.ts';
export { shotWords } from './model/reasons/shots.ts';
export { stepWords } from './model/reasons/steps.ts';
export { canonical } from './disk/paths.ts';
export { healingWords } from './model/reasons/healing.ts';
export { explained, isCorruption } from './store/failures.ts';

/** The app's own library. */
export function defaultLibraryFile(): string {
  return join(envPaths('Twinlens', { suffix: '' }).data, 'library.db');
}

export async function openLibrary(options: LibraryOptions, pool = new Pool()): Promise<Library> {
  const db = await openWithExtractor(options, pool);
  const settings = new SettingsStore(db);
  const events = new Events(db, options.onEvent);
  const onChanged = (): void => events.changed();
  pool.useShare(settings.get().processorShare);

  const index = lazily(async () => new (await import('./matching/vector-index.ts')).VectorIndex(db));
  const matcher = lazily(async () => new (await import('./scan/match.ts')).Matcher(db, pool, await index()));
  const pairWork = new PooledPairWork(db, pool);
  const grouper = new Grouper(db, pairWork);
  const scanner = new LibraryScanner(
    {
      db,
      pool,
      extractor: options.extractor,
      matchNew: async (control) => (await matcher()).matchNew(control),
      grouper,
      reconcileBins: (places) => removal.reconcile(places),
    },
    events,
  );

  async function regroup(all = false): Promise<void> {
    if (all) grouper.invalidateAll();
    await grouper.regroup();
    onChanged();
  }

  // Undo and import keep their own records up to date, so they need not wait for a long scan.
  const rescan = (areas: Area[]): Promise<unknown> => (scanner.isBusy() ? regroup() : scanner.scanAreas(areas));
  const removal: Remover = new Remover(db, {
    trash: options.trash,
    regroup,
    rescan,
    heldOutside: (folder, onProgress) => grouper.heldOutside(folder, { onProgress }),
    onChanged() {
      archive.forgetCheck();
      onChanged();
    },
  });

  const folders = new AddedFolders(db, {
    regroup,
    onScopeChanged() {
      scanner.restart();
      onChanged();
    },
  });

  const photos: LibraryPhotos = new LibraryPhotos(db, pool, (id) => archive.pathOf(id));
  const render = (path: string, longSide: number): Promise<Uint8Array> => photos.renderFile(path, longSide);
  const archive = new Archivist({ db, pool, index }, { folders, render, rescan, onChanged });

  async function updateSettings(changes: Partial<Settings>): Promise<void> {
    const { checkedSettings } = await import('./settings.ts');
    const before = settings.get();
    settings.update(checkedSettings(changes, before));
    const after = settings.get();
    const differs = (key: keyof Settings): boolean => !isDeepStrictEqual(before[key], after[key]);
    pool.useShare(after.processorShare);
    if (differs('similarShots')) {
      grouper.invalidateSeries();
      await regroup();
    }
    if (differs('keeperRules') || differs('preferredFolders') || differs('markAcrossDrives')) await regroup(true);
    if (differs('exclusions')) await folders.forgetExcluded();
    onChanged();
  }

  const groups = new GroupQueries(db, (firstId, secondId) => pairWork.compare(firstId, secondId));
  return {
    folders,
    scanner,
    photos,
    groups,
    decisions: new UserDecisions(db, (ids) => grouper.refresh(ids), onChanged),
    search: lazySearch(db, pool, index, groups),
    removal,
    archive,
    overlaps: new FolderOverlaps(db, pool),
    settings: { get: () => settings.get(), update: updateSettings },
    counts: () => new PhotoStore(db).counts(),
    close: lazily(async () => {
      events.close();
      await Promise.all([archive.close(), scanner.close(), pool.close()]);
      db.close();
    }),
  };
}

/** An optional extractor that isn't installed is refused before anything is written. */
async function openWithExtractor({ file, extractor, ...opening }: LibraryOptions, pool: Pool): Promise<Database> {
  try {
    if (extractor === 'opencv') await selfTest(pool, extractor);
    return openDatabase(file, opening);
  } catch (error) {
    await pool.close();
    throw error;
  }
}

function lazily<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let value: Promise<Value> | undefined;
  return () => (value ??= make());
}

function lazySearch(db: Database, pool: Pool, index: () => Promise<VectorIndex>, groups: Groups): Search {
  const searches: Partial<Record<ExtractorName, Search>> = {};
  return {
    async similar(query) {
      const { SimilarSearch } = await import('./search/search.ts');
      const { modelIdentity } = await import('./vlad/describe.ts');
      const vectors = await index();
      const { extractor, model } = new SettingsStore(db).method() ?? { extractor: 'wasm', model: modelIdentity() };
      if (model !== modelIdentity())
        throw new UserError('Another version described these photos. Scan them again first.');
      return (searches[extractor] ??= new SimilarSearch(db, pool, vectors, groups, extractor)).similar(query);
    },
  };
}
