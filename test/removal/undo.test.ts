import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { before, noHardLinks, otherDrive, withHooks, type Hook } from './faults.ts';
import { another, filesIn, heldIn, mirrored, original, PAIR, scanned, smaller } from './fixture.ts';

test('undo restores a whole clean-up with its dates after a restart, and describes nothing again', async () => {
  const { library, open, path, photos, bin, marked } = await scanned({ ...PAIR, 'c/d/copy.jpg': smaller });
  fs.utimesSync(path('b/copy.jpg'), 1e9, 1.1e9);
  const files = filesIn(photos);
  await library.removal.clean();
  fs.rmSync(path('c'), { recursive: true });
  await library.scanner.scan();
  await library.close();

  const reopened = await open();
  const [{ contentId }] = reopened.removal.files(1, { offset: 0, limit: 1 });
  expect(reopened.photos.thumbnail(contentId as number)?.length).toBeGreaterThan(0);
  expect(await reopened.removal.undo()).toEqual({ restored: [path('b/copy.jpg'), path('c/d/copy.jpg')], refused: [] });
  expect(filesIn(photos)).toEqual(files);
  expect(fs.existsSync(bin)).toBe(false);
  expect(marked(reopened)).toEqual(['b/copy.jpg', 'c/d/copy.jpg']);
  expect(reopened.photos.page({ offset: 0, limit: 9 }).items.map((photo) => photo.contentId)).toContain(contentId);
});

test('a restored photo has its id and its decisions back', async () => {
  const { library, removal, idOf, marked } = await scanned({ 'a.jpg': original, 'edit.jpg': mirrored });
  const id = idOf('edit.jpg');
  await library.decisions.choose([id], 'remove');
  expect((await removal.clean()).removed).toHaveLength(1);
  await library.scanner.scan();
  await removal.undo();
  expect(idOf('edit.jpg')).toBe(id);
  expect(marked()).toEqual(['edit.jpg']);
});

test('undo overwrites nothing, and can be tried again', async () => {
  const { removal, path, write, photos } = await scanned({ ...PAIR, 'c.jpg': smaller });
  await removal.clean();
  write('b/copy.jpg', another);
  expect(await removal.undo()).toEqual({
    restored: [path('c.jpg')],
    refused: [expect.objectContaining({ path: path('b/copy.jpg'), code: 'name-taken' })],
  });
  expect(fs.readFileSync(path('b/copy.jpg')).equals(another)).toBe(true);
  expect(removal.history()).toMatchObject([{ state: 'restorable', photos: 1, bytes: smaller.length }]);

  fs.renameSync(path('b/copy.jpg'), join(photos, 'new.jpg'));
  expect((await removal.undo()).restored).toEqual([path('b/copy.jpg')]);
});

test.for(['a plain drive', 'a drive without hard links', 'another drive'])(
  'undo from %s spares a file that appears at the last instant',
  async (drive) => {
    const { removal, path, write, bin } = await scanned(PAIR);
    await removal.clean();
    const hooks: Hook[] = drive === 'another drive' ? [otherDrive(bin)] : drive.includes('links') ? [noHardLinks] : [];
    const intruder = before(
      ({ writes, paths }) => writes && paths.at(-1) === path('b/copy.jpg'),
      () => write('b/copy.jpg', 'new'),
    );
    expect((await withHooks([...hooks, intruder], () => removal.undo())).refused).toHaveLength(1);
    expect(fs.readFileSync(path('b/copy.jpg'), 'utf8')).toBe('new');
    expect(fs.readdirSync(path('b'))).toEqual(['copy.jpg']);
    expect(heldIn(bin)).toEqual(['b/copy.jpg']);
  },
);

test('history lists the clean-ups, and any that has not been emptied can be undone', async () => {
  const { library, removal, write, path, names } = await scanned({ 'a.jpg': original });
  expect(await removal.undo()).toEqual({ restored: [], refused: [] });
  for (let round = 0; round < 3; round++) {
    write('copy.jpg', smaller);
    await library.scanner.scan();
    await removal.clean();
  }
  await removal.empty({ cleanupId: 2 });
  await removal.undo(1);
  expect(names()).toEqual(['a.jpg', 'copy.jpg']);
  expect(removal.history()).toMatchObject([
    { id: 3, state: 'restorable', photos: 1, bytes: smaller.length },
    { id: 2, state: 'emptied' },
    { id: 1, state: 'restored' },
  ]);
  expect(removal.files(3, { offset: 0, limit: 9 })).toMatchObject([{ path: path('copy.jpg') }]);
  await expect(removal.undo(2)).rejects.toThrow('Clean-up 2 has already been emptied');
  await expect(removal.undo(9)).rejects.toThrow('There is no clean-up number 9');
});

test('undo waits for an absent drive, and follows it to another path', async () => {
  const { library, removal, photos, root } = await scanned(PAIR);
  const files = filesIn(photos);
  await removal.clean();
  const elsewhere = join(root, 'elsewhere');
  fs.renameSync(photos, elsewhere);
  expect((await removal.undo()).refused).toMatchObject([{ reason: expect.stringMatching(/offline/) }]);
  expect((await removal.empty()).refused).toHaveLength(1);
  expect(fs.existsSync(photos)).toBe(false);

  library.folders.add([elsewhere]);
  await library.scanner.scan();
  expect((await removal.undo()).restored).toEqual([join(elsewhere, 'b/copy.jpg')]);
  expect(filesIn(elsewhere)).toEqual(files);
});

test('a photo that was put back by hand counts as restored', async () => {
  const { removal, path, bin } = await scanned(PAIR);
  await removal.clean();
  fs.renameSync(join(bin, Object.keys(filesIn(bin))[0]), path('b/copy.jpg'));
  expect(await removal.undo()).toEqual({ restored: [path('b/copy.jpg')], refused: [] });
});

test('undo does not fill the empty mount point of an absent drive', async () => {
  const { removal, photos, root } = await scanned(PAIR);
  await removal.clean({ quarantine: join(root, 'quarantine') });
  fs.renameSync(photos, join(root, 'unplugged'));
  fs.mkdirSync(photos);
  expect((await removal.undo()).refused).toMatchObject([{ reason: expect.stringMatching(/offline/) }]);
  expect(fs.readdirSync(photos)).toEqual([]);
});

test('a clean-up and its undo work while the folder is watched', async () => {
  const { library, removal, idOf, marked } = await scanned(PAIR);
  const id = idOf('b/copy.jpg');
  await library.scanner.watch();
  await removal.clean();
  expect((await library.scanner.scan()).photos).toBe(1);
  await removal.undo();
  expect(await library.scanner.scan()).toMatchObject({ photos: 2, described: 0 });
  expect(idOf('b/copy.jpg')).toBe(id);
  expect(marked()).toEqual(['b/copy.jpg']);
});
