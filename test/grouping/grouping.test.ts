import { expect, test } from 'vitest';
import { FolderStore } from '../../core/store/folders.ts';
import { SettingsStore } from '../../core/store/settings.ts';
import { world } from './world.ts';

test('the original is the keeper, copies are marked, and edits stay for their own copies', async () => {
  const w = world({ nearest: 1 });
  w.add('upscaled', { width: 8000, detail: 900 });
  w.add('small', { width: 1280 });
  w.add('crop', { scene: 0.25 });
  w.add('small crop', { scene: 0.25, width: 400 });
  w.add('mirror', { mirrored: true });
  w.add('a (1)', { hash: 'a' });
  w.add('a');
  expect((await w.summary()).map((lines) => lines.sort())).toEqual([
    [
      'a',
      'a (1) identical of a: remove',
      'crop edit of a: keep',
      'mirror edit of a: keep',
      'small copy of a: remove',
      'small crop copy of crop: remove',
      'upscaled copy of a: remove',
    ],
  ]);
  expect((await w.photo('small')).reason).toBe('smaller copy, 1280x960');
  expect((await w.photo('crop')).reason).toBe('crop, 25% of the frame');
  expect((await w.photo('mirror')).reason).toBe('mirrored');
});

test('a blink is another shot, and the sharper shot leads the series', async () => {
  const w = world();
  w.add('a');
  w.add('blink', { blink: 1, sharpness: 2 });
  expect(await w.summary()).toEqual([]);
  expect(await w.summary('similar')).toEqual([['blink', 'a similar of blink: keep']]);
});

test.each([
  ['a caption', { facts: { tags: { caption: 'Home' } } }],
  ['16-bit', { facts: { bitDepth: 16 } }],
  ['transparency', { facts: { extras: ['alpha'] } }],
  ['3 frames', { facts: { frames: 3 } }],
  ['another drive', { file: { device: '2' } }],
  ['offline', { file: { offline: 1 } }],
  ['Live Photo', { file: { companions: '[{"name":"b.mov","holds":{"video":"1"}}]' } }],
])('a copy stays, and its reason says: %s', async (words, copy) => {
  const w = world();
  w.add('a');
  w.add('b', { width: 800, ...copy });
  expect(await w.photo('b')).toMatchObject({ suggestion: 'keep', reason: expect.stringContaining(words) });
});

/** The folders of these tests are spelt with slashes. */
const posixTest = test.skipIf(process.platform === 'win32');

posixTest('the JPEG beside a RAW file stays, and so does a protected file', async () => {
  const w = world();
  w.add('a.cr2', { facts: { format: 'raw' } });
  w.add('a.jpg');
  w.add('b.jpg', { hash: 'a.jpg' });
  w.add('safe/c.jpg', { width: 800 });
  new FolderStore(w.db).protect('/p/safe');
  expect(await w.summary()).toEqual([
    ['a.cr2', 'a.jpg copy of a.cr2: keep', 'b.jpg identical of a.jpg: remove', 'safe/c.jpg copy of a.cr2: keep'],
  ]);
});

test('a keeper rule chooses who stays, and never marks a finer file', async () => {
  const w = world();
  w.add('a', { file: { modifiedAt: 5 } });
  w.add('old', { width: 800 });
  await w.grouper.regroup();
  new SettingsStore(w.db).update({ keeperRules: ['oldest'] });
  w.grouper.invalidateAll();
  expect(await w.summary()).toEqual([['old', 'a copy of old: keep']]);
});

test('a file that could not be read is asked about once a run, and marked when it can be', async () => {
  const w = world();
  w.add('a');
  w.add('b', { width: 800 });
  w.unreadable.add('b');
  expect(await w.summary()).toEqual([['a', 'b copy of a: keep']]);
  expect(w.asked.confirm).toBe(1);
  w.unreadable.clear();
  expect(await w.summary()).toEqual([['a', 'b copy of a: remove']]);
});

test('a dismissal holds for identical files too, and a new copy still shows up', async () => {
  const w = world();
  const photoIds = [w.add('a'), w.add('a2', { hash: 'a' }), w.add('b', { width: 800 })];
  const dismissal = await w.decisions.dismiss({ photoIds });
  expect(w.groups()).toEqual([]);
  w.add('new', { width: 400 });
  expect(await w.summary()).toEqual([['a', 'new copy of a: remove']]);
  await w.decisions.undismiss(dismissal);
  expect(w.groups()[0].photos).toHaveLength(4);
});

test('a choice survives a new id and name, and lapses with the picture that stayed for it', async () => {
  const w = world();
  const a = w.add('a');
  const crop = w.add('crop', { scene: 0.5 });
  w.add('tiny', { scene: 0.1 });
  await w.grouper.regroup();
  await w.decisions.choose([crop], 'remove');
  await expect(w.decisions.choose([a, crop, crop + 1], 'remove')).rejects.toThrow('has to stay');
  w.delete('crop');
  w.add('renamed', { hash: 'crop' });
  expect((await w.photo('renamed')).suggestion).toBe('remove');
  w.delete('a');
  expect(await w.summary()).toEqual([['renamed', 'tiny edit of renamed: keep']]);
});

posixTest('filters take text literally, and the table keeps a formula as text', async () => {
  const w = world();
  w.add('É/a');
  w.add('=1+1 É.jpg', { hash: 'É/a' });
  await w.grouper.regroup();
  const count = (filter) => w.queries.ids({ kind: 'duplicates', sort: 'gain', ...filter }).length;
  expect(
    [{ name: '1 é' }, { name: '%' }, { folder: '/p/É' }, { folder: '/q' }, { relation: 'edit' }].map(count),
  ).toEqual([1, 0, 1, 0, 0]);
  expect(w.queries.export('csv')).toContain(",'=1+1 É.jpg,");
  expect(w.queries.totals()).toEqual({ groups: { duplicates: 1, similar: 0 }, marked: 1, gain: 1000 });
});

test.each([
  ['copies', (n) => ({ width: 400 + 4 * n }), 1, [300]],
  ['frames of a time-lapse', (n) => ({ blink: n, sharpness: n }), 3, []],
])('300 %s cost a few questions each', async (_, content, confirmations, sizes) => {
  const w = world({ nearest: 10 });
  for (let n = 0; n < 300; n++) w.add(`f${n}`, content(n));
  expect((await w.summary()).map((lines) => lines.length)).toEqual(sizes);
  expect(w.asked.confirm).toBeLessThanOrEqual(confirmations * 300);
  expect(w.asked.compare).toBeLessThan(20 * 300);
});
