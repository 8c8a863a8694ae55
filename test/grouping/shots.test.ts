import { expect, test } from 'vitest';
import { shotWords } from '../../core/model/reasons/shots.ts';
import { FolderStore } from '../../core/store/folders.ts';
import { SettingsStore } from '../../core/store/settings.ts';
import { world } from './world.ts';

const posixTest = test.skipIf(process.platform === 'win32');
const at = (seconds, more = {}) => ({
  ...more,
  metadata: { takenAt: new Date(Date.UTC(2024, 4, 1) + 1000 * seconds).toISOString().slice(0, 19) },
});

function tools(w) {
  const group = () => w.queries.get(w.queries.ids({ kind: 'similar', sort: 'date' }), 100)[0];
  const marked = () =>
    w
      .groups()
      .flatMap(({ photos }) => photos.filter(({ suggestion }) => suggestion === 'remove'))
      .map(({ path }) => path.slice(3))
      .sort();
  return { group, marked, order: () => group().members.map(({ photo }) => photo.path.slice(3)) };
}

async function burst() {
  const w = world();
  const ids = {
    raw: w.add('1.cr2', { facts: at(0, { format: 'raw' }) }),
    jpeg: w.add('1.jpg', { facts: at(0) }),
    web: w.add('web/1.jpg', { width: 800 }),
    crop: w.add('1-crop.jpg', { scene: 0.5 }),
    backup: w.add('backup/1.jpg', { hash: '1.jpg', file: { device: '2' } }),
    second: w.add('0.jpg', { frame: 2, facts: at(1), sharpness: 2 }),
  };
  await w.grouper.regroup();
  return { w, ...ids, ...tools(w) };
}

posixTest('a rejected shot takes its RAW, its JPEG and its copies, and leaves its edit and its backup', async () => {
  const { w, web, raw, second, group, marked, order } = await burst();
  expect(shotWords(group().members[0].shot)).toBe('RAW + JPEG, 2 copies, 1 edit');
  await w.decisions.chooseShots([web], 'reject');
  expect(marked()).toEqual(['1.cr2', '1.jpg', 'web/1.jpg']);
  expect(order()).toEqual(['1.cr2', '0.jpg']);
  await expect(w.decisions.chooseShots([second], 'reject')).rejects.toThrow('has to stay');

  new SettingsStore(w.db).update({ markAcrossDrives: true });
  await w.decisions.chooseShots([raw], 'reject-with-edits');
  expect(marked()).toEqual(['1-crop.jpg', '1.cr2', '1.jpg', 'backup/1.jpg', 'web/1.jpg']);
  await w.decisions.mark(['/p/1.jpg'], 'reset');
  expect(group().members[0].shot.rejected).toBe(false);
});

posixTest('a protected file stays when its shot is rejected', async () => {
  const { w, raw, marked } = await burst();
  new FolderStore(w.db).protect('/p/web');
  await w.decisions.chooseShots([raw], 'reject');
  expect(marked()).toEqual(['1.cr2', '1.jpg']);
});

posixTest('a RAW file and the JPEG beside it are one shot, even when they don’t align', async () => {
  const w = world();
  const raw = w.add('1.cr2', { facts: { format: 'raw' } });
  w.add('1.jpg', { frame: 2 });
  w.add('2.jpg', { frame: 4 });
  await w.grouper.regroup();
  await w.decisions.chooseShots([raw], 'reject');
  expect(tools(w).marked()).toEqual(['1.cr2', '1.jpg']);
});

test('rejections hold while any shot stays, and lapse with the last', async () => {
  const w = world();
  const ids = [0, 2, 4, 6].map((frame) => w.add(`f${frame}`, { frame, facts: at(frame) }));
  const { marked } = tools(w);
  await w.grouper.regroup();
  for (const id of ids.slice(0, 3)) await w.decisions.chooseShots([id], 'reject');
  expect(marked()).toEqual(['f0', 'f2', 'f4']);
  w.delete('f6');
  await w.grouper.regroup();
  expect(marked()).toEqual([]);
  expect(w.decisions.lapsed()).toHaveLength(3);
});

posixTest('a rejection holds when the shot that stayed for it is rejected but for a protected file', async () => {
  const w = world();
  const ids = ['a', 'safe/b', 'c'].map((name, n) => w.add(name, { frame: 2 * n, facts: at(n) }));
  w.add('b', { hash: 'small b', frame: 2, width: 800 });
  new FolderStore(w.db).protect('/p/safe');
  await w.grouper.regroup();
  for (const id of ids.slice(0, 2)) await w.decisions.chooseShots([id], 'reject');
  expect(tools(w).marked()).toEqual(['a', 'b']);
});

test('keeping the sharpest spares the shots that the user chose to keep', async () => {
  const w = world();
  const ids = [1, 3, 2].map((sharpness, n) => w.add(`f${n}`, { frame: 2 * n, sharpness, facts: at(n) }));
  const { group, marked } = tools(w);
  await w.grouper.regroup();
  await w.decisions.chooseShots([ids[0]], 'keep');
  await w.decisions.review([group().id], { action: 'keep-sharpest' });
  expect([marked(), group().reviewed]).toEqual([['f2'], true]);
});

test.each([
  ['bursts', [3, 3]],
  ['retakes', [3, 4]],
  ['scene', [7]],
])('two bursts 51 seconds apart and a later retake, as %s', async (similarShots, sizes) => {
  const w = world();
  [0, 1, 2, 53, 54, 55, 300].forEach((second, n) => w.add(`f${n}`, { frame: 2 * n, facts: at(second) }));
  await w.grouper.regroup();
  new SettingsStore(w.db).update({ similarShots });
  w.grouper.invalidateSeries();
  expect((await w.summary('similar')).map((lines) => lines.length).sort()).toEqual(sizes);
});
