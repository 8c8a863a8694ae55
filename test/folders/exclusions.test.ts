import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { RECENTLY_REMOVED } from '../../core/disk/paths.ts';
import { album } from './fixture.ts';

it('passes over what is not the user’s photos', async () => {
  const folders = ['.Trash-1000', '.Trashes', '$RECYCLE.BIN', '#recycle', '@eaDir', '.thumbnails', RECENTLY_REMOVED];
  folders.push('Catalog Previews.lrdata', 'Photos Library.photoslibrary/originals');
  const files = [...folders.map((folder) => `x/${folder}/a.jpg`), '._a.jpg', '.hidden/a.jpg', 'Trash day/a.jpg'];
  const { scan, names, library, path } = await album(Object.fromEntries(files.map((name) => [name, 1])));
  expect((await scan()).skipped).toBe(0);
  expect(names()).toEqual(['.hidden/a.jpg', 'Trash day/a.jpg']);
  expect(() => library.folders.add([path('x/Photos Library.photoslibrary/originals')])).toThrow(/damage/);
});

it('forgets excluded folders and patterns at once, and finds them again', async () => {
  const files = ['a.jpg', 'b.PNG', 'x/Screenshots/c.jpg', 'old (1)/d.jpg', 'scans/e.jpg', 'scans2/f.jpg', 'x/y/g.jpg'];
  const { scan, names, library, path } = await album(Object.fromEntries(files.map((name) => [name, 1])));
  await scan();
  // The added folder is called "photos", which is no reason to leave it out.
  await library.settings.update({ exclusions: ['*.png', 'screenshots', 'old (1)', path('scans'), 'x/y/', 'photos'] });
  expect(names()).toEqual(['a.jpg', 'scans2/f.jpg']);
  expect(library.groups.totals().marked).toBe(1);
  expect((await scan()).photos).toBe(2);
  await library.settings.update({ exclusions: [] });
  expect((await scan()).photos).toBe(files.length);
});

it('refuses an exclusion that could never match, and says when one matches nothing so far', async () => {
  const { scan, library, path, run } = await album({ 'a.jpg': 1 });
  await scan();
  for (const exclusion of ['~/Pictures', './Scans', 'a/../b', path('*.png')]) {
    await expect(library.settings.update({ exclusions: [exclusion] })).rejects.toThrow('could never match');
  }
  await library.settings.update({ exclusions: ['~*', '.cache', '..old'] });
  const { status, stderr } = await run('exclude', 'Screnshots', '*.jpg');
  expect([status, stderr]).toEqual([0, 'No photo in the library matches Screnshots so far.\n']);
});

it('removes a folder without touching its files', async () => {
  const { scan, library, photos, path, all } = await album({ 'a.jpg': 1, 'b.jpg': 1 });
  await scan();
  const [{ contentId }] = all();
  await library.folders.remove(photos);
  expect(library.counts().photos).toBe(0);
  expect(library.groups.totals().groups.duplicates).toBe(0);
  expect(library.photos.thumbnail(contentId)).toBeUndefined();
  expect(existsSync(path('a.jpg'))).toBe(true);
  await expect(library.folders.remove(photos)).rejects.toThrow(/not an added folder/);
});

it('removes a folder in the middle of a scan', async () => {
  const { scan, library, photos } = await album({ 'a.jpg': 1, 'b.jpg': 2 });
  const scanning = scan();
  await library.folders.remove(photos);
  expect((await scanning).photos).toBe(0);
});

it('refuses bad folders and settings, and changes nothing', async () => {
  const { library, path, root } = await album({ 'a.jpg': 1 });
  expect(() => library.folders.add([root, path('missing')])).toThrow(/missing does not exist/);
  expect(() => library.folders.add([path('a.jpg')])).toThrow(/not a folder/);
  expect(library.folders.list()).toHaveLength(1);
  const before = library.settings.get();
  await expect(library.settings.update({ markAcrossDrives: true, processorShare: 0 })).rejects.toThrow(
    /processorShare/,
  );
  await expect(library.settings.update({ exclusions: [''] })).rejects.toThrow(/empty/);
  expect(library.settings.get()).toEqual(before);
});
