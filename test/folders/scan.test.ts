import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { onDisk } from '../../core/disk/paths.ts';
import { MAX_FILE_BYTES } from '../../core/disk/reading.ts';
import { readFacts } from '../../core/imaging/index.ts';
import { openDatabase, dataVersion } from '../../core/store/database.ts';
import { jpeg, scene } from '../support/pictures.ts';
import { album, eventually, picture, withoutPrivileges } from './fixture.ts';

const linux = process.platform === 'linux';
const posix = process.platform !== 'win32';

describe('a scan', () => {
  it('describes identical files once, and then only what changed', async () => {
    const { scan, write, groups, path } = await album({ 'a.jpg': 1, 'x/a.jpg': 1, 'x/y/a.jpg': 1, 'b.jpg': 2 });
    expect(await scan()).toEqual({ photos: 4, videos: 0, described: 2, skipped: 0, offline: 0 });
    expect(groups()).toEqual([['a.jpg', 'x/a.jpg', 'x/y/a.jpg']]);
    expect(await scan()).toMatchObject({ photos: 4, described: 0 });
    write('x/a.jpg', await picture(3));
    rmSync(path('b.jpg'));
    expect(await scan()).toMatchObject({ photos: 3, described: 1 });
    expect(groups()).toEqual([['a.jpg', 'x/y/a.jpg']]);
  });

  it('writes nothing when nothing changed', async () => {
    const { scan, write, file } = await album({ 'a.jpg': 1, 'b.jpg': 1 });
    write('a.xmp', '<x/>');
    write('empty.jpg', '');
    write('notes.txt', 'words');
    await scan();
    const observer = openDatabase(file);
    const before = dataVersion(observer);
    await scan();
    expect(dataVersion(observer)).toBe(before);
    observer.close();
  });

  it('notices a change that keeps the size and the date', async () => {
    const { scan, write, all } = await album();
    const [first, second] = [await picture(1), await picture(2)];
    const size = Math.max(first.length, second.length);
    const save = (bytes: Uint8Array) => utimesSync(write('a.jpg', Buffer.concat([bytes], size)), 1e9, 1e9);
    save(first);
    await scan();
    const [before] = all();
    save(second);
    expect((await scan()).described).toBe(1);
    expect(all()[0].id).toBe(before.id);
    expect(all()[0].contentId).not.toBe(before.contentId);
  });

  it('drops the description of a deleted photo', async () => {
    const { scan, path, all, library } = await album({ 'a.jpg': 1, 'b.jpg': 2 });
    await scan();
    const [{ contentId, path: gone }] = all().filter((photo) => photo.path === path('a.jpg'));
    expect(library.photos.thumbnail(contentId)).toBeDefined();
    rmSync(gone);
    await scan();
    expect(library.photos.thumbnail(contentId)).toBeUndefined();
  });

  it('finds pictures by their content, and passes over other files', async () => {
    const { scan, write, names } = await album({ noextension: 1, 'a.dat': 2, 'B.JPG': 3, 'c.NEF': 4 });
    write('notes.txt', 'words');
    write('nothing', '');
    expect(await scan()).toMatchObject({ photos: 4, skipped: 0 });
    expect(names()).toEqual(['B.JPG', 'a.dat', 'c.NEF', 'noextension']);
  });

  it('follows the sidecars of a photo that is itself unchanged', async () => {
    const { scan, write, path, library } = await album({ 'a.jpg': 1, 'b.jpg': 1 });
    const marked = async () => (await scan(), (await library.removal.plan()).files.map((file) => file.path));
    write('b.xmp', '<edits/>');
    expect(await marked()).toEqual([path('a.jpg')]);
    write('a.xmp', '<other edits/>');
    expect(await marked()).toEqual([]);
    write('a.xmp', '<edits/>');
    expect(await marked()).toHaveLength(1);
  });

  it('stops while paused, and goes on when resumed', async () => {
    const { scan, library, events } = await album({ 'a.jpg': 1, 'b.jpg': 2 });
    const scanning = scan();
    library.scanner.pause();
    await eventually(() => expect(events).toContainEqual({ type: 'progress', progress: library.scanner.progress() }));
    expect(library.scanner.progress().paused).toBe(true);
    expect(library.counts().photos).toBe(0);
    library.scanner.resume();
    expect(await scanning).toMatchObject({ photos: 2, described: 2 });
    expect(library.scanner.progress()).toEqual({ phase: 'idle', done: 0, total: 0, paused: false });
  });

  it('ends with a clear error when the library is closed', async () => {
    const { scan, library } = await album({ 'a.jpg': 1 });
    const outcome = expect(scan()).rejects.toThrow(/closed/);
    await library.close();
    await outcome;
  });

  it('leaves out a library that lies among the photos', async () => {
    const { photos, open } = await album({ 'a.jpg': 1 });
    const file = join(photos, 'library.jpg');
    const inner = await open({ file });
    expect(await inner.scanner.scan()).toMatchObject({ photos: 1, skipped: 0 });
  });
});

describe('odd names', () => {
  it('never stop a scan', async () => {
    const odd = ['a b.jpg', '#%.jpg', '📷/🙂.jpg', 'e\u0301.jpg', '-rf.jpg', "it's.jpg", `${'n'.repeat(200)}.jpg`];
    if (posix) odd.push('what?.jpg', 'line\nbreak.jpg', 'back*slash".jpg');
    const { scan, names } = await album(Object.fromEntries(odd.map((name) => [name, 1])));
    expect(await scan()).toMatchObject({ photos: odd.length, skipped: 0 });
    expect(names()).toEqual(odd.sort());
  });

  it.runIf(linux)('may be bytes that are not UTF-8', async () => {
    const { scan, photos, all, library } = await album();
    const raw = (name: string) => Buffer.concat([Buffer.from(photos), Buffer.from(name, 'latin1')]);
    mkdirSync(raw('/f\xeate'));
    for (const name of ['/f\xeate/\xe9.jpg', '/f\xeate/\xe8.jpg']) writeFileSync(raw(name), await picture(1));
    expect(await scan()).toMatchObject({ photos: 2, skipped: 0 });
    for (const { path } of all()) expect(statSync(onDisk(path)).isFile()).toBe(true);
    expect(await readFacts(await library.photos.render(all()[0].contentId, 100))).toMatchObject({ width: 100 });
    expect(await scan()).toMatchObject({ photos: 2, described: 0 });
  });

  it.runIf(linux)('may make a path longer than the system takes, which is listed', async () => {
    const { scan, photos, skipped } = await album({ 'a.jpg': 1, [`${'deep/'.repeat(300)}b.jpg`]: 2 });
    const name = 'd'.repeat(250);
    execFileSync('mkdir', ['-p', `${name}/`.repeat(20)], { cwd: photos });
    try {
      expect(await scan()).toMatchObject({ photos: 2, skipped: 1 });
      expect(Object.values(skipped())[0]).toMatch(/too long/);
    } finally {
      execFileSync('rm', ['-r', name], { cwd: photos });
    }
  });
});

describe('skipped files', () => {
  it('have a cause, and are tried again when they change', async () => {
    const { scan, write, skipped } = await album({ 'good.jpg': 1 });
    write('empty.jpg', '');
    write('text.png', 'not a picture at all');
    expect(await scan()).toMatchObject({ photos: 1, skipped: 2 });
    expect(skipped()).toEqual({
      'empty.jpg': expect.stringMatching(/empty/i),
      'text.png': expect.stringMatching(/\w \w/),
    });
    write('empty.jpg', await picture(2));
    expect(await scan()).toMatchObject({ photos: 2, skipped: 1, described: 1 });
  });

  it.runIf(linux)('include cloud placeholders and files past the limit', async () => {
    const { scan, write, skipped, path } = await album();
    truncateSync(write('cloud.jpg', ''), 3_000_000);
    truncateSync(write('huge.tif', 'II*\0'), MAX_FILE_BYTES + 1);
    write('.away.heic.icloud', 'bplist00');
    execFileSync('mkfifo', [path('pipe.jpg')]);
    await scan();
    expect(skipped()).toEqual({
      '.away.heic.icloud': expect.stringMatching(/cloud/),
      'cloud.jpg': expect.stringMatching(/cloud/),
      'huge.tif': expect.stringMatching(/limit/),
    });
  });

  it.runIf(posix)('include what may not be read, whose photos are kept', async () => {
    const { scan, root, path, write, skipped, ids } = await album({ 'a.jpg': 1, 'shut/b.jpg': 2, 'dim/c.jpg': 3 });
    await scan();
    const before = ids();
    write('new.jpg', await picture(1));
    const modes = { 'a.jpg': 0, 'new.jpg': 0, shut: 0, dim: 0o400 };
    for (const [name, mode] of Object.entries(modes)) chmodSync(path(name), mode);
    const summary = await withoutPrivileges(root, scan);
    for (const name of Object.keys(modes)) chmodSync(path(name), 0o700);
    expect(summary).toEqual({ photos: 3, videos: 0, described: 0, skipped: 4, offline: 3 });
    for (const reason of Object.values(skipped())) expect(reason).toMatch(/Permission denied/);
    expect(await scan()).toEqual({ photos: 4, videos: 0, described: 0, skipped: 0, offline: 0 });
    expect(ids()).toMatchObject(before);
  });
});

it.runIf(posix)('keeps the photos of an added folder that may not be read for a while', async () => {
  const { scan, root, photos } = await album({ 'a.jpg': 1 });
  await scan();
  chmodSync(photos, 0);
  const summary = await withoutPrivileges(root, scan);
  chmodSync(photos, 0o700);
  expect(summary).toEqual({ photos: 1, videos: 0, described: 0, skipped: 1, offline: 1 });
  expect(await scan()).toEqual({ photos: 1, videos: 0, described: 0, skipped: 0, offline: 0 });
});

describe('the photos', () => {
  it('are paged newest first, by the capture time or else the file’s', async () => {
    const { scan, write, library, path } = await album();
    const exif = { DateTimeOriginal: '2019:03:04 05:06:07' };
    write('taken.jpg', await jpeg(scene(1, { width: 64, height: 48 }), { exif }));
    for (const day of [10, 20]) {
      const date = new Date(2021, 5, day, 12);
      utimesSync(write(`${day}.jpg`, await picture(2)), date, date);
    }
    await scan();
    const { total, items } = library.photos.page({ offset: 1, limit: 5 });
    expect(total).toBe(3);
    expect(items.map((photo) => [photo.path, photo.date])).toEqual([
      [path('10.jpg'), '2021-06-10T12:00:00'],
      [path('taken.jpg'), '2019-03-04T05:06:07'],
    ]);
    expect(library.photos.list({}).months).toEqual([
      { month: '2021-06', count: 2 },
      { month: '2019-03', count: 1 },
    ]);
  });

  it('are rendered from whichever of their files is there', async () => {
    const { scan, all, path, library } = await album({ 'a.jpg': 1, 'b.jpg': 1 });
    await scan();
    const render = () => library.photos.render(all()[0].contentId, 160);
    rmSync(path('a.jpg'));
    expect(await readFacts(await render())).toMatchObject({ width: 160, height: 120 });
    rmSync(path('b.jpg'));
    await expect(render()).rejects.toThrow(/No such file/);
    expect((await library.photos.preview(await picture(2), 80)).size).toEqual({ width: 320, height: 240 });
  });
});
