import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { hasTrash } from '../../core/disk/trash.ts';
import { another, filesIn, heldIn, larger, original, PAIR, scanned, smaller, type Files } from './fixture.ts';

vi.mock('../../core/disk/trash.ts', () => ({ hasTrash: vi.fn(async () => true) }));
afterEach(() => void vi.mocked(hasTrash).mockResolvedValue(true));

/** After a clean-up, with a trash that notes what it is given. */
async function cleaned(files: Files, trash = (path: string) => fs.rmSync(path, { recursive: true })) {
  const trashed: string[] = [];
  const box = await scanned(files, async (path) => (trashed.push(path), trash(path)));
  await box.removal.clean();
  const held = Object.keys(filesIn(box.bin)).map((name) => join(box.bin, name));
  return { ...box, trashed, held };
}

test('empty sends a clean-up to the trash as one folder', async () => {
  const { removal, path, bin, trashed, names } = await cleaned({ ...PAIR, 'c.jpg': smaller });
  expect(await removal.empty()).toEqual({
    emptied: [path('b/copy.jpg'), path('c.jpg')],
    bytes: 2 * smaller.length,
    refused: [],
    lost: [],
    withoutTrash: [],
  });
  expect(trashed.map(dirname)).toEqual([bin]);
  expect(fs.existsSync(bin)).toBe(false);
  expect(names()).toEqual(['a.jpg']);
  expect(await removal.undo()).toEqual({ restored: [], refused: [] });
});

test.for<[string, (keeper: string, held: string) => void]>([
  ['is gone', (keeper) => fs.rmSync(keeper)],
  ['has changed', (keeper) => fs.writeFileSync(keeper, another)],
  ['is a link to the removed file', (keeper, held) => (fs.rmSync(keeper), fs.symlinkSync(held, keeper))],
])('empty keeps a file, which can be restored, when what stayed %s', async ([, change]) => {
  const { removal, path, held } = await cleaned({
    'a.jpg': original,
    'a copy.jpg': original,
    'c.jpg': another,
    'c copy.jpg': another,
  });
  change(path('a.jpg'), held[0]);
  expect(await removal.empty()).toMatchObject({
    emptied: [path('c copy.jpg')],
    refused: [{ path: path('a copy.jpg'), reason: expect.stringContaining(path('a.jpg')) }],
  });
  expect((await removal.undo()).restored).toEqual([path('a copy.jpg')]);
});

test('empty finds what stayed under its new name', async () => {
  const { library, removal, path } = await cleaned(PAIR);
  fs.renameSync(path('a.jpg'), path('renamed.jpg'));
  await library.scanner.scan();
  expect((await removal.empty()).emptied).toHaveLength(1);
});

test('empty follows a stayer that a later clean-up removed to what finally stays', async () => {
  const { library, removal, path, write } = await cleaned(PAIR);
  write('best.jpg', larger);
  await library.scanner.scan();
  expect((await removal.clean()).removed).toEqual([path('a.jpg')]);

  fs.rmSync(path('best.jpg'));
  expect(await removal.empty()).toMatchObject({ emptied: [], refused: [{}, {}] });
  write('best.jpg', larger);
  await removal.empty({ cleanupId: 2 });
  expect((await removal.empty()).emptied).toEqual([path('b/copy.jpg')]);
});

test('empty touches only what the journal put there', async () => {
  const { removal, path, bin, held } = await cleaned({ ...PAIR, 'c.jpg': smaller });
  fs.writeFileSync(join(dirname(held[0]), 'mine.jpg'), another);
  fs.writeFileSync(held[1], another);
  expect(await removal.empty({ permanently: true })).toMatchObject({
    emptied: [path('b/copy.jpg')],
    refused: [{ path: path('c.jpg'), reason: expect.stringMatching(/has changed/) }],
  });
  expect(heldIn(bin)).toEqual(['b/mine.jpg', 'c.jpg']);
});

test('empty keeps edits that the stayer has lost since', async () => {
  const { removal, path, bin } = await cleaned({ ...PAIR, 'a.xmp': 'edits', 'b/copy.xmp': 'edits' });
  fs.rmSync(path('a.xmp'));
  expect((await removal.empty()).refused).toMatchObject([{ reason: expect.stringMatching(/edits in a sidecar/) }]);
  expect(heldIn(bin)).toEqual(['b/copy.jpg', 'b/copy.xmp']);
});

test('empty keeps what came from a folder that is now protected', async () => {
  const { library, removal, path } = await cleaned(PAIR);
  await library.folders.protect(path('b'), true);
  expect(await removal.empty()).toMatchObject({ emptied: [], refused: [{ path: path('b/copy.jpg') }] });
});

test.for<[string, () => void, object]>([
  ['fails', () => expect.unreachable('Out of quota'), { code: 'trash-failed', reason: expect.stringMatching(/quota/) }],
  ['does nothing', () => undefined, { code: 'trash-ignored' }],
])('a trash that %s is reported, and nothing is deleted for good', async ([, trash, refusal]) => {
  const { removal, bin } = await cleaned(PAIR, trash);
  expect(await removal.empty({ permanently: true })).toMatchObject({
    emptied: [],
    refused: [refusal],
    withoutTrash: [],
  });
  expect(heldIn(bin)).toEqual(['b/copy.jpg']);
});

test('where the drive has no trash, empty says so, and deletes only when told to', async () => {
  vi.mocked(hasTrash).mockResolvedValue(false);
  const { removal, path, bin } = await cleaned(PAIR, () => expect.unreachable('No trash here'));
  expect(await removal.empty()).toEqual({
    emptied: [],
    bytes: 0,
    refused: [],
    lost: [],
    withoutTrash: [path('b/copy.jpg')],
  });
  expect(heldIn(bin)).toEqual(['b/copy.jpg']);
  expect(removal.history()[0].state).toBe('restorable');

  fs.renameSync(path('a.jpg'), path('../a.jpg'));
  expect((await removal.empty({ permanently: true })).refused).toHaveLength(1);
  fs.renameSync(path('../a.jpg'), path('a.jpg'));
  expect(await removal.empty({ permanently: true })).toMatchObject({ emptied: [path('b/copy.jpg')], withoutTrash: [] });
  expect(fs.existsSync(bin)).toBe(false);
});

test('empty closes a clean-up that the user has deleted by hand', async () => {
  const { removal, bin, trashed, path } = await cleaned(PAIR);
  fs.rmSync(bin, { recursive: true });
  expect(await removal.empty()).toMatchObject({ emptied: [], refused: [], lost: [path('b/copy.jpg')] });
  expect(trashed).toEqual([]);
  expect(removal.history()[0].state).toBe('lost');
});
