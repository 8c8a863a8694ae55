import { cpSync, linkSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openDatabase } from '../../core/store/database.ts';
import { album, picture } from './fixture.ts';

/** As a move to another drive does: new inodes and new dates. */
function copyAndDelete(from: string, to: string) {
  cpSync(from, to, { recursive: true });
  rmSync(from, { recursive: true });
}

describe('a move', () => {
  it.each([renameSync, copyAndDelete])('keeps descriptions, ids and decisions (%o)', async (move) => {
    const { scan, ids, path, library, groups } = await album({ 'x/a.jpg': 1, 'x/b.jpg': 1, 'c.jpg': 2 });
    await scan();
    await library.decisions.dismiss({ paths: [path('x/a.jpg'), path('x/b.jpg')] });
    const before = ids();
    move(path('x'), path('y'));
    move(path('c.jpg'), path('d.jpg'));
    expect(await scan()).toEqual({ photos: 3, videos: 0, described: 0, skipped: 0, offline: 0 });
    expect(ids()).toEqual({ 'y/a.jpg': before['x/a.jpg'], 'y/b.jpg': before['x/b.jpg'], 'd.jpg': before['c.jpg'] });
    expect(groups()).toEqual([]);
  });

  it('carries a folder’s protection', async () => {
    const { scan, path, library, all } = await album({ 'originals/a.jpg': 1, 'b.jpg': 1 });
    await library.folders.protect(path('originals'), true);
    await scan();
    renameSync(path('originals'), path('masters'));
    await scan();
    expect(all().filter((photo) => photo.protected)).toMatchObject([{ path: path('masters/a.jpg') }]);
  });

  it('is followed through any run of renames and swaps', async () => {
    const places = ['a.jpg', 'b.jpg', 'x/a.jpg', 'x/c.jpg', 'y/z/a.jpg', 'y/d.jpg'];
    const { scan, ids, path } = await album({ 'a.jpg': 1, 'b.jpg': 1, 'x/a.jpg': 2, 'x/c.jpg': 3 });
    await scan();
    const expected = new Map(Object.entries(ids()));
    const rename = (from: string, to: string) => {
      if (!expected.has(from)) return;
      mkdirSync(dirname(path(to)), { recursive: true });
      renameSync(path(from), path(to));
      expected.set(to, expected.get(from) as number).delete(from);
    };
    const swaps = fc.array(fc.shuffledSubarray(places, { minLength: 2, maxLength: 2 }), { maxLength: 5 });
    const property = fc.asyncProperty(swaps, async (pairs) => {
      for (const [one, other] of pairs) {
        rename(one, 'aside');
        rename(other, one);
        rename('aside', other);
      }
      expect((await scan()).described).toBe(0);
      expect(ids()).toEqual(Object.fromEntries(expected));
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe('an absent drive', () => {
  const files = { 'a.jpg': 1, 'x/a.jpg': 1, 'x/b.jpg': 2 };

  it.each(['missing', 'empty'])('leaves its photos offline and searchable when its folder is %s', async (how) => {
    const { scan, ids, root, photos, library } = await album(files);
    await scan();
    const before = ids();
    renameSync(photos, join(root, 'away'));
    if (how === 'empty') mkdirSync(photos);
    library.folders.add([photos]);
    expect(await scan()).toEqual({ photos: 3, videos: 0, described: 0, skipped: 0, offline: 3 });
    expect(library.folders.list()).toMatchObject([{ offline: true, photos: 3 }]);
    const [match] = await library.search.similar({ image: { bytes: await picture(2) }, top: 1 });
    expect(match.photo).toMatchObject({ id: before['x/b.jpg'], offline: true });

    rmSync(photos, { recursive: true, force: true });
    renameSync(join(root, 'away'), photos);
    expect(await scan()).toEqual({ photos: 3, videos: 0, described: 0, skipped: 0, offline: 0 });
    expect(library.folders.list()).toMatchObject([{ offline: false }]);
    expect(ids()).toEqual(before);
  });

  it.each([renameSync, copyAndDelete])('may return under another path (%o)', async (move) => {
    const { scan, ids, root, photos, path, library } = await album(files);
    await library.folders.protect(path('x'), true);
    await scan();
    const before = Object.entries(ids());
    renameSync(photos, join(root, 'away'));
    await scan();
    move(join(root, 'away'), join(root, 'back'));
    library.folders.add([join(root, 'back')]);
    expect(await scan()).toEqual({ photos: 3, videos: 0, described: 0, skipped: 0, offline: 0 });
    expect(ids()).toEqual(Object.fromEntries(before.map(([name, id]) => [`../back/${name}`, id])));
    expect(library.folders.protectedPaths()).toContain(join(root, 'back/x'));
  });

  it('is not taken to be back because of a copy of one of its photos', async () => {
    const { scan, root, photos, write, library } = await album({ 'x/b.jpg': 2 });
    await scan();
    renameSync(photos, join(root, 'away'));
    library.folders.add([dirname(write('../other/b.jpg', await picture(2)))]);
    expect(await scan()).toEqual({ photos: 2, videos: 0, described: 0, skipped: 0, offline: 1 });
  });

  it('may have been mounted inside an added folder', async () => {
    const { scan, root, path, file } = await album({ 'a.jpg': 1, 'deleted.jpg': 3, 'mount/b.jpg': 2 });
    await scan();
    const db = openDatabase(file);
    db.prepare("UPDATE files SET device = 'another' WHERE path = ?").run(path('mount/b.jpg'));
    db.close();
    rmSync(path('deleted.jpg'));
    renameSync(path('mount'), join(root, 'away'));
    expect(await scan()).toMatchObject({ photos: 2, offline: 1 });
    renameSync(join(root, 'away'), path('mount'));
    expect(await scan()).toMatchObject({ photos: 2, offline: 0, described: 0 });
  });

  it('is not what a new, empty folder is', async () => {
    const { scan, library } = await album();
    await scan();
    expect(library.folders.list()).toMatchObject([{ offline: false, photos: 0 }]);
  });
});

describe.skipIf(process.platform === 'win32')('one file is one photo', () => {
  it('when a folder is added twice, through a link or inside another', async () => {
    const { scan, root, photos, path, library, groups, ids } = await album({ 'a.jpg': 1, 'x/b.jpg': 2 });
    await scan();
    const before = ids();
    symlinkSync(photos, join(root, 'alias'));
    library.folders.add([`${photos}/`, join(root, 'alias'), path('x')]);
    expect(await scan()).toMatchObject({ photos: 2, described: 0 });
    expect(library.folders.list()).toMatchObject([{ photos: 1 }, { photos: 1 }]);
    expect(groups()).toEqual([]);
    await library.folders.remove(path('x'));
    expect(ids()).toEqual(before);
  });

  it('with symbolic links and loops', async () => {
    const { scan, photos, path, names } = await album({ 'x/a.jpg': 1 });
    symlinkSync(path('x/a.jpg'), path('link.jpg'));
    symlinkSync(path('x'), path('y'));
    symlinkSync(photos, path('x/loop'));
    symlinkSync('self', path('self'));
    expect(await scan()).toMatchObject({ photos: 1, skipped: 0 });
    expect(names()).toEqual(['x/a.jpg']);
  });

  it('and a link that leads out of the library is listed', async () => {
    const { scan, path, write, skipped, library } = await album({ 'a.jpg': 1 });
    const outside = dirname(write('../outside/b.jpg', await picture(2)));
    symlinkSync(outside, path('more'));
    symlinkSync('nowhere', path('broken.jpg'));
    await scan();
    expect(skipped()).toEqual({
      more: expect.stringContaining(outside),
      'broken.jpg': expect.stringMatching(/missing/),
    });
    library.folders.add([outside]);
    expect(await scan()).toMatchObject({ photos: 2, skipped: 1 });
  });

  it('with hard links, which promise no space', async () => {
    const { scan, path, write, ids, library } = await album({ 'm.jpg': 1 });
    await scan();
    const { 'm.jpg': id } = ids();
    for (const name of ['b.jpg', 'z.jpg']) linkSync(path('m.jpg'), path(name));
    await scan();
    expect(ids()).toEqual({ 'm.jpg': id });
    rmSync(path('m.jpg'));
    await scan();
    expect(ids()).toEqual({ 'b.jpg': id });

    await library.folders.protect(dirname(write('safe/b.jpg', await picture(1))), true);
    await scan();
    expect(library.groups.totals()).toMatchObject({ groups: { duplicates: 1 }, gain: 0 });
  });

  it('when two copies are made hard links of each other', async () => {
    const { scan, path, groups } = await album({ 'a.jpg': 1, 'b.jpg': 1 });
    await scan();
    rmSync(path('b.jpg'));
    linkSync(path('a.jpg'), path('b.jpg'));
    expect((await scan()).photos).toBe(1);
    expect(groups()).toEqual([]);
  });

  it('when an added folder has become a link to another', async () => {
    const { scan, root, photos, library } = await album({ 'a.jpg': 1 });
    await scan();
    renameSync(photos, join(root, 'bigger'));
    symlinkSync(join(root, 'bigger'), photos);
    library.folders.add([join(root, 'bigger')]);
    expect(await scan()).toMatchObject({ photos: 1, described: 0 });
  });
});
