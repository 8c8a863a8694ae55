import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Comparer } from '../../core/coverage/comparer.ts';
import { checkAnswer } from '../../core/model/reasons/checks.ts';
import { systemError, withHooks } from '../removal/faults.ts';
import { another, filesIn, mirrored, original, smaller } from '../removal/fixture.ts';
import { jpeg, scene } from '../support/pictures.ts';
import { avi } from '../support/videos.ts';
import { archiveAndCard } from './fixture.ts';

const takeout = (fields: object) => JSON.stringify({ photoTakenTime: { timestamp: '1400000000' }, ...fields });
const noLinks = process.platform === 'win32';

test('every file gets a status, whatever its kind, and the library stays as it was', async () => {
  const { statuses, library, archive, photos } = await archiveAndCard(
    { 'a.jpg': original, 'clip.avi': avi(1), 'notes/list.txt': 'milk', 'memos/1.wav': 'hello' },
    {
      'same.JPG': original,
      'small.jpg': smaller,
      'tagged.jpg': await jpeg(scene(1), { exif: { Artist: 'A. Photographer' } }),
      'mirror.jpg': mirrored,
      'deep/er/new.jpg': another,
      'film.avi': avi(1),
      'other.avi': avi(2),
      list: 'milk',
      'bread.txt': 'rye!',
      'memo.wav': 'hello',
      'broken.jpg': original.subarray(0, 40),
    },
  );
  expect(await statuses()).toEqual({
    'same.JPG': 'identical',
    'small.jpg': 'covered',
    'tagged.jpg': 'better',
    'mirror.jpg': 'version',
    'deep/er/new.jpg': 'new',
    'film.avi': 'identical',
    'other.avi': 'new',
    list: 'identical',
    'bread.txt': 'new',
    'memo.wav': 'identical',
    'broken.jpg': 'new',
  });
  const summary = archive.lastCheck();
  expect(summary && checkAnswer(summary, 'card')).toBe(
    "Don't erase card yet: of 11 files, 6 are not fully in your archive.",
  );
  expect(library.folders.list()).toMatchObject([{ path: photos, photos: 2 }]);
});

test('the original of a lesser copy in the archive is better', async () => {
  const { statuses } = await archiveAndCard({ 'small.jpg': smaller }, { 'a.jpg': original });
  expect(await statuses()).toEqual({ 'a.jpg': 'better' });
});

test('identical files are hashed and never decoded', async () => {
  const { isSafe } = await archiveAndCard({ 'a.jpg': original, 'b.jpg': another }, { 1: original, '2.jpg': another });
  const describe = vi.spyOn(Comparer.prototype, 'describe');
  expect(await isSafe()).toBe(true);
  expect(describe).not.toHaveBeenCalled();
});

test('exclusions, hidden folders and a trash hide nothing; only litter is passed over', async () => {
  const hidden = ['Screenshots/a.png', '.Trashes/501/a.jpg', 'Old.photoslibrary/originals/a.jpg', '._real.jpg'];
  const litter = { '.DS_Store': 'x', 'x/Thumbs.db': 'x', '.fseventsd/0': 'x', '._a.jpg': Buffer.of(0, 5, 22, 7, 0) };
  const { library, statuses } = await archiveAndCard(
    { 'a.jpg': original },
    { ...litter, ...Object.fromEntries(hidden.map((name) => [name, another])) },
  );
  await library.settings.update({ exclusions: ['Screenshots', '*.png'] });
  expect(await statuses()).toEqual(Object.fromEntries(hidden.map((name) => [name, 'new'])));
});

test.for([
  ['deleted', (path: string) => fs.rmSync(path)],
  ['rewritten in place', (path: string) => fs.writeFileSync(path, Buffer.from(original).fill(0, 9000, 9001))],
] as const)('an archive file that was %s since the scan holds nothing', async ([, change]) => {
  const { statuses, path, archive } = await archiveAndCard(
    { 'a.jpg': original },
    { 'a.jpg': original, 's.jpg': smaller },
  );
  change(path('a.jpg'));
  await statuses();
  expect(archive.lastCheck()?.counts).toMatchObject({ identical: 0, covered: 0 });
  expect(archive.checkedFiles()[0].reason).toEqual({ code: 'out-of-reach', path: path('a.jpg') });
});

test('a folder of the library is not held by itself, and `against` narrows the archive', async () => {
  const files = {
    'old/a.jpg': original,
    'old/b.jpg': original,
    'old/c.jpg': another,
    'x/c.jpg': another,
    'y/s.jpg': mirrored,
  };
  const { statuses, path, archive, root } = await archiveAndCard(files, {});
  expect(await statuses(path('old'))).toEqual({ 'a.jpg': 'version', 'b.jpg': 'version', 'c.jpg': 'identical' });
  expect(await statuses(path('old'), [path('x')])).toEqual({ 'a.jpg': 'new', 'b.jpg': 'new', 'c.jpg': 'identical' });
  await expect(archive.check(path('old'), [path('old')])).rejects.toThrow('against itself');
  await expect(archive.check(path('old'), [join(root, 'card')])).rejects.toThrow('is not in the library');
});

test.skipIf(noLinks)('an archive that has become a link to the card holds nothing of it', async () => {
  const { isSafe, path, card } = await archiveAndCard({ 'x/a.jpg': original }, { 'a.jpg': original });
  fs.rmSync(path('x/a.jpg'));
  fs.symlinkSync(join(card, 'a.jpg'), path('x/a.jpg'));
  expect(await isSafe()).toBe(false);
  fs.rmSync(path('x'), { recursive: true });
  fs.symlinkSync(card, path('x'));
  expect(await isSafe()).toBe(false);
});

test.skipIf(noLinks)('what cannot be read makes the answer unsafe', async () => {
  const { statuses, card, photos, put } = await archiveAndCard({ 'a.jpg': original }, { 'locked/a.jpg': original });
  put('.b.jpg.icloud', 'stub');
  fs.symlinkSync(photos, join(card, 'out'));
  fs.symlinkSync(card, join(card, 'loop'));
  const locked = ({ name, paths }: { name: string; paths: string[] }) => {
    if (name === 'readdir' && paths[0].endsWith('locked')) throw systemError('EACCES');
  };
  expect(await withHooks([locked], statuses)).toEqual({
    '.b.jpg.icloud': 'unreadable',
    locked: 'unreadable',
    out: 'unreadable',
  });
});

test('a companion is held only beside the file that holds its photo', async () => {
  const live = avi(3, 400_000);
  const { statuses } = await archiveAndCard(
    { 'a.jpg': original, 'a.xmp': 'warm', 'a.jpg.json': takeout({ url: 'one' }), 'b.jpg': another, 'b.mov': live },
    {
      'same/a.jpg': original,
      'same/a.xmp': 'warm',
      'same/a.jpg.json': takeout({ url: 'two' }),
      'edited/b.jpg': another,
      'edited/b.xmp': 'warm',
      'live/b.jpg': another,
      'live/b.mov': Buffer.from(live).fill(7, 200_000, 200_100),
    },
  );
  expect(await statuses()).toEqual({
    'same/a.jpg': 'identical',
    'same/a.xmp': 'identical',
    'same/a.jpg.json': 'covered',
    'edited/b.jpg': 'better',
    'edited/b.xmp': 'new',
    'live/b.jpg': 'better',
    'live/b.mov': 'new',
  });
});

test('photos that the user has told apart do not cover each other', async () => {
  const { statuses, library, path } = await archiveAndCard({ 'a.jpg': original, 'old/s.jpg': smaller }, {});
  expect(await statuses(path('old'))).toEqual({ 's.jpg': 'covered' });
  await library.decisions.dismiss({ paths: [path('a.jpg'), path('old/s.jpg')] });
  expect(await statuses(path('old'))).toEqual({ 's.jpg': 'new' });
});

test('a check can be cancelled, and is forgotten when a clean-up may have outdated it', async () => {
  const { archive, card, removal, photos } = await archiveAndCard(
    { 'a.jpg': original, 'b.jpg': original },
    { 'n.jpg': another },
  );
  const before = filesIn(photos);
  const cancelled = archive.check(card);
  await expect(archive.check(card)).rejects.toThrow('under way');
  archive.cancel();
  expect(await cancelled).toBeNull();
  expect(filesIn(photos)).toEqual(before);

  await archive.check(card);
  const [{ photo }] = archive.shownFiles('new', { offset: 0, limit: 1 }).items;
  expect((await archive.thumbnail(photo?.id ?? 0))?.length).toBeGreaterThan(1000);
  await removal.clean();
  expect(archive.lastCheck()).toBeNull();
});
