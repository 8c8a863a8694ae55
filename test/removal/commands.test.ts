import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn, heldIn, original, PAIR, scanned, smaller } from './fixture.ts';

test('clean shows its plan until --apply, history lists it, and undo restores it', async () => {
  const { run, json, path, photos, root } = await scanned({ ...PAIR, 'Trips.lrcat': '' });
  const [files, removed] = [filesIn(photos), [path('b/copy.jpg')]];
  expect(await json('clean')).toMatchObject({ applied: false, removed, refused: [], bytes: smaller.length });
  const { stdout, stderr } = await run('clean', '--quarantine', 'out');
  expect(stdout).toMatch(/Would remove 1 photo and free [\d.]+ kB/);
  expect(stderr).toMatch(/Lightroom catalogue/);
  expect(filesIn(photos)).toEqual(files);

  expect(await json('clean', '--apply', '--quarantine', 'out')).toMatchObject({ applied: true, removed, refused: [] });
  expect(heldIn(join(root, 'out'))).toEqual(['photos/b/copy.jpg']);
  expect(await json('history')).toMatchObject({ cleanups: [{ id: 1, state: 'restorable', photos: 1 }] });
  expect(await json('undo')).toEqual({ restored: removed, refused: [] });
  expect(filesIn(photos)).toEqual(files);
});

test.runIf(process.platform === 'linux')('empty uses the system trash, and takes a name as a name', async () => {
  const { removal, json, root, path, bin } = await scanned({ 'a.jpg': original, '*.jpg': smaller });
  await removal.clean();
  fs.writeFileSync(join(bin, fs.readdirSync(bin)[0], 'mine.jpg'), 'mine');
  expect(await json('empty')).toMatchObject({ emptied: [path('*.jpg')], withoutTrash: [] });
  expect(heldIn(bin)).toEqual(['mine.jpg']);
  expect(fs.readdirSync(join(root, 'data/Trash/files'))).toHaveLength(1);
});

test.runIf(process.platform === 'linux')('a broken trash shows its error, and deletes nothing', async () => {
  const { removal, json, write, bin } = await scanned(PAIR);
  await removal.clean();
  write('../data/Trash', 'a file where the trash would be');
  expect(await json('empty', '--permanently')).toMatchObject({
    refused: [{ code: 'trash-failed', reason: expect.stringMatching(/Not a directory/) }],
    withoutTrash: [],
  });
  expect(heldIn(bin)).toEqual(['b/copy.jpg']);
});

test('dismiss records that photos are not duplicates', async () => {
  const { json, path } = await scanned(PAIR);
  await json('dismiss', 'photos/a.jpg', path('b/copy.jpg'));
  expect((await json('clean', '--apply')).removed).toEqual([]);
});

test('a refused file is status 0, a failure 1, and wrong usage 2', async () => {
  const { run, path } = await scanned(PAIR);
  fs.rmSync(path('a.jpg'));
  expect(await run('clean', '--apply')).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Refused/) });
  expect(await run('undo', '7')).toMatchObject({ status: 1, stderr: expect.stringMatching(/no clean-up number 7/) });
  expect((await run('dismiss', path('b/copy.jpg'), path('nothing.jpg'))).status).toBe(1);
  expect((await run('dismiss', path('b/copy.jpg'))).status).toBe(2);
});

test('groups --csv holds no formula', async () => {
  const { run } = await scanned({ '=1+1.jpg': original, '@SUM(1),=2.jpg': smaller });
  const { stdout } = await run('groups', '--csv');
  const cells = stdout.match(/"(?:[^"]|"")*"|[^,\r\n]+/g) ?? [];
  expect(cells.filter((cell) => cell.includes('=1+1.jpg'))).not.toEqual([]);
  expect(cells.filter((cell) => /^"?[=+\-@\t]/.test(cell))).toEqual([]);
});
