import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RECENTLY_REMOVED } from '../../core/disk/paths.ts';
import { systemError, withHooks, type Hook } from './faults.ts';
import { another, filesIn, heldIn, MANIFEST, original, PAIR, scanned, smaller } from './fixture.ts';

/** Takes the folder away, and puts a card with these files at its path. Gives the function that swaps them again. */
function insertCard(folder: string, files: Record<string, Uint8Array>) {
  const swap = () => {
    fs.renameSync(folder, `${folder} in hand`);
    fs.renameSync(`${folder} out`, folder);
    fs.renameSync(`${folder} in hand`, `${folder} out`);
  };
  fs.mkdirSync(`${folder} out`);
  for (const [name, bytes] of Object.entries(files)) fs.writeFileSync(join(`${folder} out`, name), bytes);
  swap();
  return swap;
}

const binIn = (folder: string) => join(folder, fs.readdirSync(folder)[0]);

describe('a clean-up over two drives', () => {
  async function cleaned() {
    const box = await scanned({ 'a.jpg': original, 'b.jpg': original });
    const second = join(box.root, 'second');
    for (const name of ['a.jpg', 'b.jpg']) box.write(join(second, name), another);
    box.library.folders.add([second]);
    await box.library.scanner.scan();
    const files = filesIn(second);
    await box.removal.clean();
    return { ...box, second, files };
  }

  test.for(['undo', 'empty'] as const)('%s counts only what it moved while one is away', async (command) => {
    const { library, removal, second, path, files } = await cleaned();
    fs.renameSync(second, `${second} away`);
    await library.scanner.scan();
    expect(await removal[command]()).toMatchObject({
      [command === 'undo' ? 'restored' : 'emptied']: [path('b.jpg')],
      refused: [{ path: join(second, 'b.jpg'), code: 'drive-away' }],
    });
    fs.renameSync(`${second} away`, second);
    expect((await removal.undo()).restored).toEqual([join(second, 'b.jpg')]);
    expect(filesIn(second)).toEqual(files);
    const fates = command === 'undo' ? { restored: 2, emptied: 0 } : { restored: 1, emptied: 1 };
    expect(removal.history()).toMatchObject([fates]);
  });

  test('is one clean-up again for a library that finds its bins', async () => {
    const { open, root, photos, second, files } = await cleaned();
    const library = await open(join(root, 'new.db'));
    library.folders.add([photos, second]);
    await library.scanner.scan();
    await library.scanner.scan();
    expect(library.removal.history()).toMatchObject([{ state: 'restorable', photos: 2 }]);
    await library.removal.undo();
    expect(filesIn(second)).toEqual(files);
    expect(fs.readdirSync(second)).toEqual(['a.jpg', 'b.jpg']);
  });

  test('from an older version, whose bins share a name and have no manifest, keeps them apart', async () => {
    const { library, removal, sql, bin, second, path } = await cleaned();
    const [first, other] = [bin, join(second, RECENTLY_REMOVED)].map(binIn);
    const shared = first.replace(bin, join(second, RECENTLY_REMOVED));
    fs.renameSync(other, shared);
    for (const folder of [first, shared]) fs.rmSync(join(folder, MANIFEST));
    sql(`UPDATE journal SET home_stamp = NULL, held_at = replace(held_at, '${other}', '${shared}'),
           bin = replace(bin, '${other}', '${shared}')`);
    fs.renameSync(second, `${second} away`);
    await library.scanner.scan();
    expect(fs.existsSync(join(first, MANIFEST))).toBe(true);
    expect((await removal.undo()).restored).toEqual([path('b.jpg')]);
    expect(removal.history()).toMatchObject([{ state: 'restorable', photos: 1 }]);
  });
});

describe('another card at the same path', () => {
  test('leaves the first offline, with its photos, their ids and its undo', async () => {
    const { library, removal, photos, idOf, marked } = await scanned(PAIR);
    const [id, files] = [idOf('a.jpg'), filesIn(photos)];
    await removal.clean();
    const swap = insertCard(photos, { 'a.jpg': another });
    expect(await removal.empty()).toMatchObject({ emptied: [], lost: [], refused: [{ code: 'drive-away' }] });
    expect(await library.scanner.scan()).toMatchObject({ photos: 2, offline: 1 });
    expect(library.folders.list()).toMatchObject([{ path: photos, offline: false }, { offline: true }]);
    expect((await removal.undo()).refused).toMatchObject([{ code: 'drive-away' }]);

    swap();
    await removal.undo();
    expect(filesIn(photos)).toEqual(files);
    expect(await library.scanner.scan()).toMatchObject({ photos: 3, offline: 1, described: 0 });
    expect(idOf('a.jpg')).toBe(id);
    expect(marked()).toEqual(['b/copy.jpg']);
  });

  test('gets no file from a quarantine, and loses none to the marks of the first', async () => {
    const { removal, photos, root, idOf, names } = await scanned({ ...PAIR, 'c.jpg': smaller, 'd.jpg': another });
    await removal.clean({ photoIds: [idOf('b/copy.jpg')], quarantine: join(root, 'quarantine') });
    insertCard(photos, { 'c.jpg': smaller });
    expect((await removal.clean()).refused).toMatchObject([{ code: 'drive-away' }]);
    expect((await removal.undo()).refused).toMatchObject([{ code: 'drive-away' }]);
    expect(names()).toEqual(['c.jpg']);
  });

  test('is not what a folder that was restored from a backup is', async () => {
    const { library, photos, idOf } = await scanned({ 'a.jpg': original, 'b.jpg': another, 'c.jpg': smaller });
    const id = idOf('a.jpg');
    insertCard(photos, { 'a.jpg': original, 'b.jpg': another });
    expect(await library.scanner.scan()).toMatchObject({ photos: 2, offline: 0 });
    expect(idOf('a.jpg')).toBe(id);
  });

  test('is told apart by its photos where every card has the same stamp', async () => {
    const { library, photos } = await scanned({ 'a.jpg': original, 'b.jpg': smaller });
    const { stat } = fs.promises;
    const asFat = async (...args: Parameters<typeof stat>) =>
      Object.assign((await stat(...args)) as object, args[0] === photos && { ino: 1n, birthtimeNs: 0n });
    const scan = () => {
      Object.assign(fs.promises, { stat: asFat });
      return library.scanner.scan().finally(() => Object.assign(fs.promises, { stat }));
    };
    await scan();
    const swap = insertCard(photos, { 'a.jpg': another });
    expect(await scan()).toMatchObject({ photos: 3, offline: 2 });
    swap();
    fs.rmSync(join(photos, 'b.jpg'));
    expect(await scan()).toMatchObject({ photos: 2, offline: 1, described: 0 });
  });

  test('does not take the protection of the first away', async () => {
    const { library, photos, path, marked } = await scanned({ 'a.jpg': original, 'b/a.jpg': smaller });
    await library.folders.protect(path('b'), true);
    const swap = insertCard(photos, { 'c.jpg': another, 'c (1).jpg': another });
    await library.scanner.scan();
    expect(marked()).toEqual(['c (1).jpg']);
    swap();
    fs.renameSync(path('b'), path('renamed'));
    await library.scanner.scan();
    expect(marked()).toEqual([]);
  });
});

describe("a bin's manifest", () => {
  async function forgotten(quarantine?: string) {
    const box = await scanned({ ...PAIR, 'a.xmp': 'edits', 'b/copy.xmp': 'edits' });
    const files = filesIn(box.photos);
    await box.removal.clean({ quarantine: quarantine && box.path(quarantine) });
    async function findAgain(folder = box.photos) {
      const library = await box.open(join(box.root, 'new.db'));
      library.folders.add([folder]);
      await library.scanner.scan();
      return library.removal;
    }
    return { ...box, files, findAgain };
  }

  test('restores photos and companions under a new path', async () => {
    const { photos, files, findAgain } = await forgotten();
    fs.renameSync(photos, `${photos} 2`);
    await (await findAgain(`${photos} 2`)).undo();
    expect(filesIn(`${photos} 2`)).toEqual(files);
  });

  test('restores from a quarantine, and lets emptying check what stayed', async () => {
    const { photos, path, files, findAgain } = await forgotten('out');
    const removal = await findAgain();
    fs.renameSync(path('a.jpg'), path('../a.jpg'));
    expect((await removal.empty()).refused).toMatchObject([{ code: 'missing', stayer: path('a.jpg') }]);
    fs.renameSync(path('../a.jpg'), path('a.jpg'));
    await removal.undo();
    expect(filesIn(photos)).toEqual(files);
  });

  test('is read past a torn line, and leads nowhere outside its bin or the added folders', async () => {
    const { bin, root, path, write, findAgain } = await forgotten();
    const line = (fields: object) => JSON.stringify({ at: 1, hash: '', bytes: 1, ...fields });
    const manifest = join(binIn(bin), MANIFEST);
    write(join(binIn(bin), 'x.jpg'), another);
    const strays = [line({ name: '../../a.jpg' }), line({ name: 'x.jpg', from: join(root, 'x.jpg') }), '{"at": 17'];
    fs.writeFileSync(manifest, `\ufeff${strays.join('\r\n')}${fs.readFileSync(manifest, 'utf8')}`);
    const removal = await findAgain();
    expect(removal.history()).toHaveLength(1);
    expect(await removal.undo()).toEqual({ restored: [path('b/copy.jpg')], refused: [] });
    expect(heldIn(bin)).toEqual(['x.jpg']);
  });
});

describe('a bin that was deleted by hand', () => {
  test('is reported as lost by undo', async () => {
    const { removal, bin } = await scanned(PAIR);
    await removal.clean();
    fs.rmSync(bin, { recursive: true });
    expect(await removal.undo()).toMatchObject({ restored: [], refused: [{ code: 'lost' }] });
    expect(removal.history()).toMatchObject([{ state: 'lost', lost: 1, restored: 0 }]);
    await expect(removal.undo(1)).rejects.toThrow(/outside Twinlens/);
  });

  test.for(['by hand', 'by emptying'])('can be restored after all when it returns from the trash (%s)', async (how) => {
    const { library, removal, bin, root, path } = await scanned(PAIR);
    await removal.clean();
    fs.cpSync(bin, join(root, 'trash'), { recursive: true });
    if (how === 'by hand') fs.rmSync(bin, { recursive: true });
    else await removal.empty();
    await library.scanner.scan();
    expect(removal.history()[0].state).toBe(how === 'by hand' ? 'lost' : 'emptied');
    fs.renameSync(join(root, 'trash'), bin);
    await library.scanner.scan();
    expect((await removal.undo()).restored).toEqual([path('b/copy.jpg')]);
    expect(removal.history()).toMatchObject([{ state: 'restored', photos: 1 }]);
  });
});

test('a read-only drive is called that by the plan, the clean-up, undo and empty', async () => {
  const { removal } = await scanned(PAIR);
  const readOnly: Hook = ({ name, writes }) => {
    if (writes || name === 'access') throw systemError('EROFS');
  };
  const refused = [{ code: 'read-only', reason: 'Its drive is read-only' }];
  expect(await withHooks([readOnly], () => removal.plan())).toMatchObject({ files: [], refused });
  expect(await withHooks([readOnly], () => removal.clean())).toMatchObject({ removed: [], refused });
  await removal.clean();
  expect(await withHooks([readOnly], () => removal.undo())).toMatchObject({ restored: [], refused });
  expect(await withHooks([readOnly], () => removal.empty())).toMatchObject({ withoutTrash: [], refused });
});

test('undo looks again only at the folders that it touched', async () => {
  const { library, removal, write } = await scanned(PAIR);
  await removal.clean();
  write('elsewhere/new.jpg', another);
  await removal.undo();
  expect(library.counts().photos).toBe(2);
});
