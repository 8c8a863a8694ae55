import { existsSync, renameSync, truncateSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import * as reading from '../../core/disk/reading.ts';
import { isVideo } from '../../core/imaging/video-formats.ts';
import { readVideoFacts } from '../../core/imaging/video.ts';
import type { Library } from '../../core/library.ts';
import { sandbox } from '../support/library.ts';
import { jpeg, scene } from '../support/pictures.ts';
import { avi, webm } from '../support/videos.ts';

vi.mock('../../core/disk/reading.ts', { spy: true });

const marked = async ({ removal }: Library) => (await removal.plan()).files.map(({ path }) => path);
const hashed = () => vi.mocked(reading.hashFile).mock.calls.map(([path]) => path);

test('videos are counted apart, with their size, length and date, whatever their names', async () => {
  const { write, path, open } = sandbox();
  write('a.jpg', await jpeg(scene(1)));
  write('clip.WEBM', await webm(1, { seconds: 3, date: new Date(2019, 6, 14, 12) }));
  write('misnamed.jpg', await webm(2));
  write('no extension', avi(1));
  write('notes.mp4', 'no video');
  const library = await open();
  expect(await library.scanner.scan()).toMatchObject({ photos: 1, videos: 3, skipped: 0 });
  const clip = library.photos.page({ offset: 0, limit: 9 }).items.find((file) => file.path === path('clip.WEBM'));
  expect(clip?.facts).toMatchObject({ format: 'video', width: 320, height: 240, seconds: 3 });
  expect(clip?.date).toMatch(/^2019-07-1/);
});

test.each(['FRI MAR 26 21:19:07 2021\n', '2021:03:26 21:19:07'])('an AVI file with the clock %j', async (clock) => {
  const header = Buffer.alloc(200);
  header.write('RIFF\0\0\0\0AVI LIST\0\0\0\0hdrlavih');
  Object.entries({ 32: 40_000, 48: 250, 64: 640, 68: 480 }).forEach(([at, value]) => header.writeUInt32LE(value, +at));
  header.write(`IDIT\x1a\0\0\0${clock}`, 100);
  const facts = await readVideoFacts(sandbox().write('a.avi', header), header.length);
  expect(facts).toMatchObject({ width: 640, height: 480, seconds: 10, metadata: { takenAt: '2021-03-26T21:19:07' } });
});

test('a video is hashed only when another has its size, and then removed and restored like a photo', async () => {
  const { write, path, open } = sandbox();
  write('a.avi', avi(1));
  truncateSync(write('huge.avi', avi(2)), 3e9);
  const library = await open();
  vi.mocked(reading.hashFile).mockClear();
  expect(await library.scanner.scan()).toMatchObject({ videos: 2, skipped: 0 });
  expect(hashed()).toEqual([]);

  write('a (1).avi', avi(1));
  write('same size.avi', avi(3));
  await library.scanner.scan();
  expect(hashed().sort()).toEqual(['a (1).avi', 'a.avi', 'same size.avi'].map(path));
  expect(await marked(library)).toEqual([path('a (1).avi')]);

  await library.removal.clean();
  expect(existsSync(path('a (1).avi'))).toBe(false);
  expect((await library.removal.undo()).restored).toEqual([path('a (1).avi')]);
  expect(await marked(library)).toEqual([path('a (1).avi')]);
});

test('a renamed video keeps the choice to keep it, and a rewritten one leaves its group', async () => {
  const { write, path, open } = sandbox();
  for (const name of ['a.avi', 'a (1).avi', 'a (2).avi']) write(name, avi(1));
  const library = await open();
  await library.scanner.scan();
  const { files } = await library.removal.plan();
  await library.decisions.choose(
    files.filter((file) => file.path === path('a (1).avi')).map(({ photoId }) => photoId),
    'keep',
  );
  renameSync(path('a (1).avi'), path('a (3).avi'));
  await library.scanner.scan();
  expect(await marked(library)).toEqual([path('a (2).avi')]);
  write('a (2).avi', avi(2));
  await library.scanner.scan();
  expect(await marked(library)).toEqual([]);
});

test('neither text, sound nor a picture is taken for a video', async () => {
  const box = (brand: string) => Buffer.from(`\0\0\0\x18ftyp${brand}\0\0\0\0`, 'latin1');
  expect(['qt  ', 'mp42', 'heic', 'avif', 'crx ', 'M4A '].filter((brand) => isVideo('a', box(brand)))).toHaveLength(2);
  expect(isVideo('memo.m4a', box('mp42'))).toBe(false);
  await fc.assert(
    fc.property(fc.lorem({ maxCount: 200 }), (text) => !isVideo('a.mov', Buffer.from(text))),
    { seed: 1 },
  );
});
