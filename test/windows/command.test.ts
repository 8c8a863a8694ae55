// The command on drive letters. docs/installing.md says what Wine can show, and what it can't.
import * as fs from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { RECENTLY_REMOVED } from '../../core/disk/paths.ts';
import { withXmp } from '../imaging/support.ts';
import { jpeg, scene } from '../support/pictures.ts';
import { startWindows, type Windows } from './wine.ts';

let windows: Windows;
beforeAll(() => void (windows = startWindows()));
afterAll(() => windows?.close());

const picture = (seed: number) => jpeg(scene(seed, { width: 320, height: 240 }));
const exists = (path: string) => fs.existsSync(windows.unix(path));
const KERNEL = `const kernel = (await core('disk/native.js')).koffi().load('kernel32.dll');`;

/** A library of the running test's own, and empty drives D: and E: with these pictures, by their seeds. */
async function computer(name: string, pictures: Record<string, number>) {
  for (const drive of ['D:\\', 'E:\\']) {
    for (const item of fs.readdirSync(windows.unix(drive))) fs.rmSync(windows.unix(drive + item), { recursive: true });
  }
  for (const [path, seed] of Object.entries(pictures)) windows.write(path, await picture(seed));
  const start = (...args: string[]) => windows.command(...args, '--json', '--library', `C:\\libraries\\${name}.db`);
  async function json(...args: string[]) {
    const { status, stdout, stderr } = await start(...args).ended;
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  async function marked() {
    const photos = (await json('groups')).groups.flatMap((group) => group.photos);
    return photos.flatMap(({ path, suggestion }) => (suggestion === 'remove' ? [path] : [])).sort();
  }
  return { start, json, marked };
}

/** What a script prints as JSON. */
async function ask(code: string) {
  const { status, stdout, stderr } = await windows.startScript(code).ended;
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test("scans, cleans up and undoes at a drive's root, with long and non-Latin names, and a file in use", async () => {
  const long = `D:\\${`${'Holiday '.repeat(9)}x\\`.repeat(4)}a.jpg`;
  const copies = [long, 'D:\\Фото 写真\\Ü 😀 (2).JPG', 'D:\\z.jpg'].sort();
  const [inUse, safe] = ['D:\\open\\a (2).jpg', 'D:\\Originals\\b.jpg'];
  const { json, marked } = await computer('root', {
    ...Object.fromEntries(['D:\\Harbour.jpg', inUse, ...copies].map((path) => [path, 1])),
    ...{ [safe]: 2, 'D:\\Originals\\b copy.jpg': 2, 'D:\\$RECYCLE.BIN\\a.jpg': 1, 'E:\\Backup\\a copy.jpg': 1 },
  });
  fs.utimesSync(windows.unix('D:\\Harbour.jpg'), 1e9, 1e9);
  expect(long.length).toBeGreaterThan(260);
  expect(await json('scan', 'd:\\', 'e:/BACKUP', '--protect', 'd:\\ORIGINALS')).toMatchObject({
    photos: 8,
    skipped: 0,
  });
  expect(await marked()).toEqual([...copies, inUse].sort());

  // Node's own handles allow a rename, and a photo editor's don't.
  const holder = windows.startScript(`${KERNEL}
    const open = kernel.func('intptr_t CreateFileW(str16, uint32_t, uint32_t, void *, uint32_t, uint32_t, void *)');
    const [read, shareRead, existing] = [0x80000000, 1, 3];
    console.log(open(${JSON.stringify(inUse)}, read, shareRead, null, existing, 0, null));
    setInterval(() => {}, 1000);`);
  onTestFinished(async () => void (await holder.stop()));
  await expect.poll(() => Number(holder.output().stdout)).toBeGreaterThan(0);
  const { removed, refused } = await json('clean', '--apply');
  expect(removed.sort(), JSON.stringify(refused)).toEqual(copies);
  expect(refused).toMatchObject([{ path: inUse, reason: expect.stringMatching(/busy or locked/) }]);
  expect([...copies, inUse].filter(exists)).toEqual([inUse]);

  const isHidden = `(path) => (kernel.func('uint32_t GetFileAttributesW(str16)')(path) & 2) !== 0`;
  fs.mkdirSync(windows.unix('D:\\.dotted'));
  const folders = JSON.stringify([`D:\\${RECENTLY_REMOVED}`, 'D:\\.dotted']);
  expect(await ask(`${KERNEL} console.log(${folders}.map(${isHidden}))`)).toEqual([true, false]);

  // Nothing says what this drive's Recycle Bin would keep.
  expect(await json('empty')).toMatchObject({ emptied: [], withoutTrash: { length: copies.length } });
  expect((await json('history')).cleanups).toMatchObject([{ state: 'restorable', photos: copies.length }]);
  expect((await json('undo')).restored.sort()).toEqual(copies);
  for (const copy of copies) expect(fs.readFileSync(windows.unix(copy))).toEqual(Buffer.from(await picture(1)));
  expect(exists(`D:\\${RECENTLY_REMOVED}`)).toBe(false);
});

test('keeps a folder protected when its case changes, and uses the root of another drive as a quarantine', async () => {
  const pictures = { 'D:\\Photos\\safe\\a.jpg': 1, 'D:\\Photos\\safe\\b.jpg': 1, 'D:\\Photos\\IMG.jpg': 1 };
  const { json } = await computer('case', pictures);
  for (const path of ['D:\\Photos\\img.XMP', 'D:\\Photos\\safe\\A.xmp']) windows.write(path, 'edits');
  await json('scan', 'D:\\Photos', 'd:\\photos', '--protect', 'D:\\Photos\\safe');
  fs.renameSync(windows.unix('D:\\Photos\\safe'), windows.unix('D:\\Photos\\Safe'));
  expect(await json('scan')).toMatchObject({ photos: 3, described: 0 });
  const cleaned = await json('clean', '--apply', '--quarantine', 'E:\\');
  expect(cleaned).toMatchObject({ removed: ['D:\\Photos\\IMG.jpg'], refused: [] });
  expect(fs.readdirSync(windows.unix('D:\\Photos'))).toEqual(['Safe']);
  expect(await json('undo')).toMatchObject({ restored: ['D:\\Photos\\IMG.jpg'], refused: [] });
  expect(fs.readdirSync(windows.unix('D:\\Photos')).sort()).toEqual(['IMG.jpg', 'Safe', 'img.XMP']);
});

test("watches a drive's root, and a card without holding it", async () => {
  const { start, marked } = await computer('watch', { 'D:\\safe\\a.jpg': 1, 'D:\\b.jpg': 2, 'E:\\DCIM\\c.jpg': 3 });
  const isEjectable = `(await core('disk/windows.js')).isEjectable`;
  expect(await ask(`console.log(['C:/', 'D:/', 'E:/DCIM'].map(${isEjectable}))`)).toEqual([false, false, true]);

  const watch = start('watch', 'D:\\', 'E:\\DCIM', '--protect', 'D:\\safe');
  onTestFinished(async () => void (await watch.stop()));
  const photos = () => Number(/"photos":\s*(\d+)(?![^]*"photos")/.exec(watch.output().stdout)?.[1]);
  await expect.poll(photos).toBe(3);
  await expect.poll(() => windows.heldOpen().filter((path) => /^[DE]:/.test(path))).toEqual(['D:\\']);
  windows.write('D:\\safe\\a copy.jpg', await picture(1));
  await expect.poll(photos).toBe(4);
  fs.rmSync(windows.unix('D:\\b.jpg'));
  await expect.poll(photos).toBe(3);
  windows.write('E:\\DCIM\\d.jpg', await picture(4));
  await expect.poll(photos).toBe(4);
  expect(await marked()).toEqual([]);
  expect(watch.output().stderr).not.toMatch(/cannot|error/i);
});

test('checks a card and imports what it has', async () => {
  const card = { 'E:\\DCIM\\old.JPG': 1, 'E:\\DCIM\\Новый.JPG': 2, 'E:\\DCIM\\IMG.JPG': 3 };
  const { json } = await computer('import', { ...card, 'D:\\Photos\\a.jpg': 1, 'D:\\Photos\\new\\DCIM\\img.jpg': 4 });
  await json('scan', 'D:\\Photos');
  const { safe, files } = await json('check', 'E:\\');
  expect(safe).toBe(false);
  expect(Object.fromEntries(files.map(({ path, status }) => [path, status]))).toEqual({
    'E:\\DCIM\\old.JPG': 'identical',
    'E:\\DCIM\\Новый.JPG': 'new',
    'E:\\DCIM\\IMG.JPG': 'new',
  });
  const { copied, refused } = await json('import', 'E:\\', '--into', 'd:\\photos\\new', '--apply');
  expect(refused).toEqual([]);
  expect(copied).toHaveLength(2);
  for (const { from, to } of copied) {
    expect(to).toMatch(/^D:\\Photos\\new\\DCIM\\/);
    expect(fs.readFileSync(windows.unix(to))).toEqual(fs.readFileSync(windows.unix(from)));
  }
  // The name that differs only in case was taken.
  expect(fs.readFileSync(windows.unix('D:\\Photos\\new\\DCIM\\img.jpg'))).toEqual(Buffer.from(await picture(4)));
  expect((await json('check', 'E:\\')).safe).toBe(true);
});

test("merges a copy's tags into a sidecar, and takes that away again", async () => {
  const { json } = await computer('merge', {});
  const files = { 'D:\\Снимки\\Harbour.JPG': 'xmp:Rating="5"', 'D:\\Снимки\\Harbour (2).JPG': 'xmp:Label="Красный"' };
  for (const [path, tag] of Object.entries(files)) windows.write(path, withXmp(await picture(1), tag));
  await json('scan', 'D:\\');
  const { removed, merged } = await json('clean', '--merge', '--apply');
  expect(merged).toMatchObject([{ from: removed[0] }]);
  const [stayer] = Object.keys(files).filter(exists);
  expect(fs.readFileSync(windows.unix(`${stayer}.xmp`), 'utf8')).toMatch(/Красный/);
  expect(await json('undo')).toMatchObject({ restored: removed, refused: [] });
  expect(fs.readdirSync(windows.unix('D:\\Снимки')).sort()).toEqual(['Harbour (2).JPG', 'Harbour.JPG']);
});

test('counts on the Recycle Bin only where it is known to be on, and large enough', async () => {
  await computer('bin', {});
  windows.write('D:\\small\\a.jpg', Buffer.alloc(500_000));
  // Too large only with what is in the bin already.
  windows.write('D:\\large\\a.jpg', Buffer.alloc(700_000));
  windows.write(`D:\\deep\\${'x'.repeat(200)}\\a.jpg`, 'little');
  windows.write('E:\\a.jpg', 'little');
  for (const drive of 'DE') windows.write(`${drive}:\\$Recycle.Bin\\S-1-5-21\\$R1.jpg`, Buffer.alloc(400_000));
  const answers = await ask(`
    const { hasTrash } = await core('disk/trash.js');
    const { volumeOf } = await core('disk/windows.js');
    const registry = (await core('disk/native.js')).koffi().load('advapi32.dll');
    const setValue = registry.func('int RegSetKeyValueW(intptr_t, str16, str16, uint32_t, void *, uint32_t)');
    const [user, dword] = [0x80000001 | 0, 4];
    const keyOf = (key) => ('Software/Microsoft/Windows/CurrentVersion/' + key).replaceAll('/', '\\\\');
    const set = (key, name, value) => setValue(user, keyOf(key), name, dword, Uint32Array.of(value), 4);
    const setBin = (name, value) =>
      ['D:/', 'E:/'].forEach((drive) => set('Explorer/BitBucket/Volume/' + volumeOf(drive).id, name, value));
    const answers = { unknown: await hasTrash('D:/small') };
    setBin('NukeOnDelete', 0);
    setBin('MaxCapacity', 1);
    for (const path of ['D:/small', 'D:/large', 'D:/deep', 'E:/a.jpg']) answers[path] = await hasTrash(path);
    set('Policies/Explorer', 'NoRecycleFiles', 1);
    answers.forbidden = await hasTrash('D:/small');
    set('Policies/Explorer', 'NoRecycleFiles', 0);
    setBin('NukeOnDelete', 1);
    answers.off = await hasTrash('D:/small');
    console.log(JSON.stringify(answers));`);
  expect(Object.keys(answers)).toHaveLength(7);
  expect(Object.keys(answers).filter((name) => answers[name])).toEqual(['D:/small']);
});
