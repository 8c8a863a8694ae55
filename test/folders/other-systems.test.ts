// What Windows and macOS do differently from Linux, simulated. What Wine can show is in test/windows.
import { existsSync, lstat, realpathSync, renameSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import fs, { readdir, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { openQuarantine } from '../../core/changes/bins.ts';
import { openDatabase } from '../../core/store/database.ts';
import { before, systemError, withHooks } from '../removal/faults.ts';
import { sandbox } from '../support/library.ts';
import { album } from './fixture.ts';

vi.mock('node:fs/promises', async (real) => {
  const fs = await real<typeof import('node:fs/promises')>();
  return { ...fs, readdir: vi.fn(fs.readdir), stat: vi.fn(fs.stat) };
});
vi.mock('node:fs', async (real) => {
  const fs = await real<typeof import('node:fs')>();
  return { ...fs, lstat: vi.fn(fs.lstat) };
});

it('scans OneDrive’s folders and files, which a listing calls links', async () => {
  const { scan, names } = await album({ 'a.jpg': 1, 'x/y/b.jpg': 2 });
  const real = await vi.importActual<typeof import('node:fs/promises')>('node:fs/promises');
  const asLink = { isDirectory: () => false, isFile: () => false, isSymbolicLink: () => true };
  const listing = async (...args) => (await real.readdir(...args)).map((item) => Object.assign(item, asLink));
  await vi.mocked(readdir).withImplementation(listing, async () => void (await scan()));
  expect(names()).toEqual(['a.jpg', 'x/y/b.jpg']);
});

it('keeps a renamed folder protected when its old name still leads to it', async () => {
  const { scan, library, path, all } = await album({ 'safe/a.jpg': 1 });
  await library.folders.protect(path('safe'), true);
  await scan();
  renameSync(path('safe'), path('Safe'));
  // Where case counts, a link stands in for the system's leniency.
  if (!existsSync(path('safe'))) symlinkSync(path('Safe'), path('safe'));
  await scan();
  expect(all()).toMatchObject([{ path: path('Safe/a.jpg'), protected: true }]);
});

it('stays out of applications and documents that are folders', async () => {
  const { scan, names } = await album({ 'Editor.app/Contents/a.jpg': 1, 'Trip.rtfd/a.jpg': 1, 'app/a.jpg': 1 });
  await scan();
  expect(names()).toEqual(['app/a.jpg']);
});

it('does not try to create a drive’s root', async () => {
  const refusal = before(
    ({ name }) => name === 'mkdir',
    () => {
      throw systemError('EPERM');
    },
  );
  expect(await withHooks([refusal], () => openQuarantine(resolve('/'), []))).toBe(resolve('/'));
});

it('adds a folder and cleans it up on a drive where the system has no real paths', async () => {
  const { scan, library, root, photos, path } = await album({ 'a.jpg': 1, 'b.jpg': 1 });
  const failure = () => {
    throw systemError('EISDIR');
  };
  const spies = [vi.spyOn(realpathSync, 'native').mockImplementation(failure), vi.spyOn(fs, 'realpath')];
  spies[1].mockImplementation(async () => failure());
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  symlinkSync(photos, join(root, 'link'), 'junction');
  library.folders.add([join(root, 'link')]);
  expect(library.folders.list()).toHaveLength(1);
  await scan();
  expect(await library.removal.clean()).toMatchObject({ removed: [path('b.jpg')], refused: [] });
  for (const spy of spies) expect(spy).toHaveBeenCalled();
});

it('reads a file that takes no space, as on a deduplicated volume, unless it has no data', async () => {
  const { scan, names, skipped, write, library } = await album({ 'a.jpg': 1, 'b.jpg': 1 });
  truncateSync(write('hole.jpg', ''), 1e6);
  for (const name of ['stat', 'lstat'] as const) {
    const real = fs[name];
    const spy = vi
      .spyOn(fs, name)
      .mockImplementation(async (...args) => Object.assign(await real(...args), { blocks: 0 }));
    onTestFinished(() => spy.mockRestore());
  }
  vi.mocked(stat).mockImplementation(fs.stat);
  onTestFinished(() => void vi.mocked(stat).mockReset());
  await scan();
  expect(names()).toEqual(['a.jpg', 'b.jpg']);
  expect(skipped()).toEqual({ 'hole.jpg': expect.stringMatching(/in the cloud/) });
  expect((await library.removal.clean()).removed).toHaveLength(1);
});

it.each([-1n, 2n ** 64n - 1n, 0n])('takes two files with the id %s for two photos', async (ino) => {
  const { scan, names, path } = await album({ 'a.jpg': 1, 'b.jpg': 1 });
  for (const name of ['a.jpg', 'b.jpg']) utimesSync(path(name), 1e9, 1e9);
  const real = await vi.importActual<typeof import('node:fs')>('node:fs');
  const withoutIds = (file, options, done) =>
    real.lstat(file, options, (error, stats) => done(error, stats && Object.assign(stats, { ino })));
  await vi.mocked(lstat).withImplementation(withoutIds, async () => void (await scan()));
  expect(lstat).toHaveBeenCalled();
  expect(names()).toEqual(['a.jpg', 'b.jpg']);
});

it("asks macOS to flush the drive's own cache", () => {
  const db = openDatabase(sandbox().file);
  expect(db.pragma('fullfsync', { simple: true })).toBe(1);
  db.close();
});
