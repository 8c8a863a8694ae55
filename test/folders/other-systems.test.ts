// What Windows and macOS do differently from Linux, simulated.
import { execFile } from 'node:child_process';
import { existsSync, renameSync, symlinkSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import systemTrash from 'trash';
import { expect, it, onTestFinished, vi } from 'vitest';
import { trash } from '../../cli/trash.ts';
import { hideBins, openQuarantine } from '../../core/changes/bins.ts';
import { RECENTLY_REMOVED } from '../../core/disk/paths.ts';
import { before, systemError, withHooks } from '../removal/faults.ts';
import { album } from './fixture.ts';

vi.mock('trash');
vi.mock('node:child_process', async (real) => ({ ...(await real()), execFile: vi.fn((_, __, ___, done) => done()) }));
vi.mock('node:fs', async (real) => {
  const fs = await real<typeof import('node:fs')>();
  return { ...fs, existsSync: vi.fn(fs.existsSync) };
});
vi.mock('node:fs/promises', async (real) => {
  const fs = await real<typeof import('node:fs/promises')>();
  return { ...fs, readdir: vi.fn(fs.readdir) };
});

function pretendWindows() {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
}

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

it('hides Recently Removed on Windows, but not a quarantine', async () => {
  pretendWindows();
  const hidden = resolve('/photos', RECENTLY_REMOVED);
  await hideBins([{ bin: join(hidden, '1') }, { bin: join(hidden, '2') }, { bin: resolve('/quarantine/3') }]);
  expect(vi.mocked(execFile).mock.calls.map(([, args]) => args)).toEqual([['+h', hidden]]);
});

it('hands the trash no file that Windows would delete for good', async () => {
  pretendWindows();
  vi.mocked(existsSync).mockImplementation((path) => !String(path).startsWith('E:'));
  onTestFinished(() => void vi.mocked(existsSync).mockReset());
  await expect(trash('\\\\nas\\photos\\a.jpg')).rejects.toThrow(/no Recycle Bin/);
  await expect(trash('E:\\DCIM\\a.jpg')).rejects.toThrow(/no Recycle Bin/);
  await trash('C:\\Pictures\\a.jpg');
  expect(vi.mocked(systemTrash).mock.calls).toEqual([['C:\\Pictures\\a.jpg', { glob: false }]]);
});
