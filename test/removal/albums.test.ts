import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { fault, FAULTS, noHardLinks, otherDrive, withHooks } from './faults.ts';
import { another, filesIn, heldIn, original, scanned, smaller } from './fixture.ts';

describe('the folders that a clean-up empties', () => {
  const FILES = {
    'a.jpg': original,
    'albums/summer/a.jpg': original,
    'albums/summer/Thumbs.db': 'litter',
    'albums/winter/a.jpg': smaller,
    'notes/a.jpg': original,
    'notes/trip.txt': 'not a photo',
  };
  const EMPTIED = ['albums', 'albums/summer', 'albums/winter'];

  test('are named by the plan, and stay unless asked', async () => {
    const { removal, path } = await scanned(FILES);
    expect((await removal.plan()).emptiedFolders).toEqual(EMPTIED.map(path));
    expect((await removal.plan({ link: true })).emptiedFolders).toEqual([path('albums/winter')]);
    await removal.clean();
    expect(fs.readdirSync(path('albums'))).toEqual(['summer', 'winter']);
  });

  test('go when asked, and come back with their litter and permissions', async () => {
    const { json, removal, path, photos } = await scanned(FILES);
    fs.chmodSync(path('albums/summer'), 0o700);
    const [files, { mode }] = [filesIn(photos), fs.statSync(path('albums/summer'))];
    expect((await json('clean', '--apply', '--remove-folders')).removedFolders).toEqual(EMPTIED.map(path));
    expect(fs.existsSync(path('albums'))).toBe(false);
    await removal.undo();
    expect(filesIn(photos)).toEqual(files);
    expect(fs.statSync(path('albums/summer')).mode).toBe(mode);
  });

  test('leave nothing in the bin that emptying would refuse', async () => {
    const { removal, bin } = await scanned(FILES);
    await removal.clean({ removeFolders: true });
    expect((await removal.empty()).refused).toEqual([]);
    expect(fs.existsSync(bin)).toBe(false);
  });
});

describe('a link', () => {
  const FILES = { 'a.jpg': original, 'a.xmp': 'edits', 'album/a.jpg': original, 'album/a.xmp': 'edits' };
  const inodeOf = (path: string) => fs.statSync(path).ino;

  test('takes the place of an identical file beside its sidecar, until undo', async () => {
    const { library, removal, path, photos, bin, marked } = await scanned({ ...FILES, 'b.jpg': smaller });
    const [files, inode] = [filesIn(photos), inodeOf(path('album/a.jpg'))];
    expect((await removal.plan({ link: true })).warnings).toEqual([expect.stringMatching(/hard link/)]);
    expect(await removal.clean({ link: true })).toMatchObject({ linked: [path('album/a.jpg')], refused: [] });
    expect(heldIn(bin)).toEqual(['album/a.jpg', 'b.jpg']);
    expect(fs.readFileSync(path('album/a.jpg')).equals(original)).toBe(true);
    await library.scanner.scan();
    expect(marked()).toEqual([]);

    await removal.undo();
    expect(filesIn(photos)).toEqual(files);
    expect(inodeOf(path('album/a.jpg'))).toBe(inode);
    expect(marked()).toEqual(['album/a.jpg', 'b.jpg']);
  });

  test('that is a clone keeps the date of the file, and is not marked again', async () => {
    const { library, removal, path, photos, marked, write } = await scanned(FILES);
    fs.utimesSync(path('album/a.jpg'), 1e9, 1e9);
    const files = filesIn(photos);
    const cloning = vi.spyOn(fs.promises, 'copyFile').mockImplementation(async (from, to) => fs.copyFileSync(from, to));
    await removal.clean({ link: true }).finally(() => cloning.mockRestore());
    expect(filesIn(photos)).toMatchObject(files);
    expect(inodeOf(path('album/a.jpg'))).not.toBe(inodeOf(path('a.jpg')));
    await removal.empty();
    write('new.jpg', original);
    await library.scanner.scan();
    expect(marked()).toEqual(['new.jpg']);
  });

  test('that has been edited is not overwritten by undo', async () => {
    const { removal, path, write } = await scanned(FILES);
    await removal.clean({ link: true });
    write('album/a.jpg', another);
    expect((await removal.undo()).refused).toMatchObject([{ code: 'name-taken' }]);
    expect(fs.readFileSync(path('album/a.jpg')).equals(another)).toBe(true);
    expect(removal.history()[0].state).toBe('restorable');
  });

  test('that the drive cannot make leaves the file where it is', async () => {
    const { removal, photos } = await scanned(FILES);
    const files = filesIn(photos);
    const noClones = vi.spyOn(fs.promises, 'copyFile').mockRejectedValue(new Error('Not supported'));
    const result = await withHooks([noHardLinks], () => removal.clean({ link: true }));
    noClones.mockRestore();
    expect(result).toMatchObject({ removed: [], linked: [], refused: [{ code: 'cannot-link' }] });
    expect(filesIn(photos)).toEqual(files);
  });

  describe.for(['Recently Removed', 'a quarantine on another drive'])('with %s', (place) => {
    test.for(FAULTS)('survives %s at any write, and its undo does', async (kind) => {
      const { library, removal, photos, root } = await scanned(FILES);
      const files = filesIn(photos);
      const drive = otherDrive(join(root, 'drive'));
      const clean = () =>
        removal.clean({ link: true, quarantine: place.startsWith('a ') ? join(root, 'drive') : undefined });
      for (const failing of ['clean', 'undo']) {
        for (let at = 0, struck = true; struck; at++) {
          const failure = fault(kind, at);
          await withHooks(failing === 'clean' ? [failure, drive] : [drive], clean).catch(() => undefined);
          if (failing === 'undo') await withHooks([failure, drive], () => removal.undo());
          struck = failure.struck();
          await library.scanner.scan();
          expect((await withHooks([drive], () => removal.undo())).refused, `${failing} ${at}`).toEqual([]);
          expect(filesIn(photos), `${failing} ${at}`).toEqual(files);
        }
      }
    });
  });
});
