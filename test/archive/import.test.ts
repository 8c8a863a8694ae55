import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { companionOwners } from '../../core/folders/companion-names.ts';
import { before, fault, FAULTS, noHardLinks, systemError, withHooks, type Hook } from '../removal/faults.ts';
import { another, filesIn, mirrored, original, smaller } from '../removal/fixture.ts';
import { jpeg, scene } from '../support/pictures.ts';
import { webm } from '../support/videos.ts';
import { archiveAndCard } from './fixture.ts';

const KILLED_IMPORT = fileURLToPath(new URL('killed-import.ts', import.meta.url));
const ARCHIVE = { 'a.jpg': original };
const TEXTS = { 'x/y/1.txt': 'one', 'x/y/1.xmp': 'edits', '2.txt': 'two' };
const namesIn = (folder: string) => Object.keys(filesIn(folder)).sort();
const everythingIn = (folder: string) => fs.readdirSync(folder, { recursive: true }).sort();

test('it copies what is lacking, with dates, and undo leaves the archive as it was', async () => {
  const box = await archiveAndCard(ARCHIVE, {
    'same.jpg': original,
    'small.jpg': smaller,
    'day 1/new.jpg': another,
    'day 1/new.xmp': 'edits',
    'day 1/CaptureOne/Settings153/new.jpg.cos': 'more edits',
    'memo.wav': 'a memo',
    'excluded.txt': 'text',
  });
  const { archive, card, photos, library } = box;
  await library.settings.update({ exclusions: ['*.txt'] });
  fs.utimesSync(join(card, 'day 1/new.jpg'), 1e9, 1e9);
  const [onCard, archived] = [filesIn(card), filesIn(photos)];
  const plan = await archive.planImport({ from: card, into: photos });
  expect(filesIn(photos)).toEqual(archived);

  const imported = await box.copyIn();
  expect(imported).toMatchObject({ copied: plan.copied, bytes: plan.bytes, refused: [], stopped: null });
  expect(namesIn(photos)).toEqual(['a.jpg', ...Object.keys(onCard).filter((name) => !name.startsWith('s'))].sort());
  expect(fs.statSync(box.path('day 1/new.jpg')).mtimeMs).toBeCloseTo(1e12, 1);
  expect(filesIn(card)).toEqual(onCard);
  expect(library.counts().photos).toBe(2);
  expect(await box.isSafe()).toBe(true);
  expect(await box.copyIn()).toMatchObject({ copied: [], importId: null });

  expect(await box.removal.undo()).toMatchObject({ takenBack: { length: 5 }, refused: [] });
  expect(everythingIn(photos)).toEqual(['a.jpg']);
  expect(library.counts()).toMatchObject({ photos: 1, offline: 0 });
  expect(archive.imports()).toEqual([]);
});

test("by date it goes by the camera's clock, a video's header, a Takeout sidecar, or the file's time", async () => {
  const { copyIn, photos, put } = await archiveAndCard(ARCHIVE, {
    'x/dated.jpg': await jpeg(scene(5), { exif: { DateTimeOriginal: '2019:07:14 23:30:00' } }),
    'x/dated.mov': 'its Live video',
    'clip.webm': await webm(1, { date: new Date(2020, 1, 3, 12) }),
    'g.jpg': another,
    'g.jpg.json': JSON.stringify({ photoTakenTime: { timestamp: String(+new Date(2014, 4, 6, 12) / 1000) } }),
  });
  fs.utimesSync(put('list.txt', 'milk'), new Date(2001, 0, 2, 12), new Date(2001, 0, 2, 12));
  await copyIn(true);
  expect(namesIn(photos)).toEqual([
    '2001/2001-01-02/list.txt',
    '2014/2014-05-06/g.jpg',
    '2014/2014-05-06/g.jpg.json',
    '2019/2019-07-14/dated.jpg',
    '2019/2019-07-14/dated.mov',
    '2020/2020-02-03/clip.webm',
    'a.jpg',
  ]);
});

test('a taken name renames the whole family, and no sidecar comes to lie beside a stranger', async () => {
  const { copyIn, photos, isSafe } = await archiveAndCard(
    { 'IMG.jpg': original, 'ORPHAN.xmp': 'of another photo', 'held.jpg': mirrored },
    {
      'img.JPG': another,
      'img.JPG.xmp': 'edits',
      'img_HEVC.MOV': 'video',
      'ORPHAN.png': 'no picture',
      'held.jpg': mirrored,
      'held.xmp': 'new edits',
    },
  );
  const archived = filesIn(photos);
  const { copied } = await copyIn();
  expect(copied.map(({ to }) => basename(to)).sort()).toEqual([
    'ORPHAN (2).png',
    'held.xmp',
    'img (2).JPG',
    'img (2).JPG.xmp',
    'img (2)_HEVC.MOV',
  ]);
  expect(filesIn(photos)).toMatchObject(archived);
  expect(await isSafe()).toBe(true);
});

test('whatever the names, nothing is overwritten and each companion keeps its own files', async () => {
  const box = await archiveAndCard(ARCHIVE, {});
  const plain = ['p.jpg', 'p.cr2', 'p.xmp', 'p.jpg.json', 'p.mov', 'p (2).jpg'].map((name) => [name]);
  const pairs = [
    ['q.MP.jpg', 'q.MP'],
    ['p(1).jpg', 'p.jpg(1).json'],
    ['IMG_1.jpg', 'IMG_O1.aae'],
  ];
  const names = fc.subarray([...plain, ...pairs]).map((some) => some.flat());
  const owned = (folder: string) =>
    [...companionOwners(fs.readdirSync(folder))].map((pair) =>
      pair
        .flat()
        .map((name) => fs.readFileSync(join(folder, name), 'utf8'))
        .sort()
        .join(),
    );
  const property = fc.asyncProperty(names, names, async (there, coming) => {
    for (const folder of [box.card, box.path('in')]) fs.rmSync(folder, { recursive: true, force: true });
    for (const folder of [box.card, box.path('in')]) fs.mkdirSync(folder);
    for (const name of there) box.write(`in/${name}`, `old ${name}`);
    for (const name of coming) box.put(name, `new ${name}`);
    const [archived, families] = [filesIn(box.path('in')), [...owned(box.card), ...owned(box.path('in'))].sort()];
    const { copied, refused } = await box.archive.import({ from: box.card, into: box.path('in') });
    expect([copied.length, refused]).toEqual([coming.length, []]);
    expect(filesIn(box.path('in'))).toMatchObject(archived);
    expect(owned(box.path('in')).sort()).toEqual(families);
  });
  await fc.assert(property, { numRuns: 60, seed: 1 });
});

test("what a source's Recently Removed holds becomes an ordinary photo of the archive", async () => {
  const removed = { '.Twinlens Recently Removed/2024-05-17 14.03.09 0123abcd/x.jpg': another };
  const { copyIn, path, library } = await archiveAndCard(ARCHIVE, removed);
  expect((await copyIn()).copied).toMatchObject([{ to: path('Twinlens Recently Removed/2024-05-17 14.03.09/x.jpg') }]);
  expect(library.counts().photos).toBe(2);
});

test('a file that takes the name at the last moment is not overwritten, nor taken by undo', async () => {
  const { copyIn, write, path, removal } = await archiveAndCard(ARCHIVE, { '1.txt': 'one', '2.txt': 'two' });
  const intruder = before(
    ({ name }) => name === 'link',
    () => write('1.txt', 'one'),
  );
  expect(await withHooks([intruder], copyIn)).toMatchObject({
    copied: { length: 1 },
    refused: [{ code: 'name-taken' }],
  });
  expect((await removal.undo()).takenBack).toEqual([path('2.txt')]);
});

test('undo keeps a copy that is the only one, was changed, or has gained a sidecar, each with its family', async () => {
  const files = {
    'erased.jpg': another,
    'erased.xmp': 'edits',
    'changed.txt': 'text',
    'rated.jpg': mirrored,
    'plain.txt': 'plain',
  };
  const { copyIn, card, write, removal, path } = await archiveAndCard(ARCHIVE, files);
  await copyIn();
  fs.rmSync(join(card, 'erased.jpg'));
  write('changed.txt', 'TEXT');
  write('rated.xmp', 'five stars');
  const { takenBack, refused } = await removal.undo();
  expect(takenBack).toEqual([path('plain.txt')]);
  expect(Object.fromEntries(refused.map(({ path, code }) => [basename(path), code]))).toEqual({
    'erased.jpg': 'only-copy',
    'erased.xmp': 'belongs-with',
    'changed.txt': 'differs-from-source',
    'rated.jpg': 'belongs-with',
  });
});

test('undo takes nothing from a protected folder whose new name no scan has seen', async () => {
  const { archive, card, path, library, removal } = await archiveAndCard(
    { 'safe/a.jpg': original },
    { '1.txt': 'one' },
  );
  fs.mkdirSync(path('inbox'));
  await archive.import({ from: card, into: path('inbox') });
  await library.folders.protect(path('safe'), true);
  fs.renameSync(path('inbox/1.txt'), path('safe/1.txt'));
  fs.rmdirSync(path('inbox'));
  fs.renameSync(path('safe'), path('inbox'));
  expect(await removal.undo()).toMatchObject({ takenBack: [], refused: [{ code: 'protected' }] });
});

test('undo takes back imports and clean-ups in their order', async () => {
  const { copyIn, removal, put } = await archiveAndCard({ 'a.jpg': original, 'b.jpg': original }, { '1.txt': 'one' });
  const { importId } = await copyIn();
  await removal.clean();
  put('2.txt', 'two');
  await copyIn();
  expect((await removal.undo()).takenBack?.map((path) => basename(path))).toEqual(['2.txt']);
  expect((await removal.undo()).restored).toHaveLength(1);
  expect((await removal.undo(importId ?? 0)).takenBack?.map((path) => basename(path))).toEqual(['1.txt']);
});

test.for(['disk-full', 'cancelled'] as const)(
  '%s: it stops at once, leaves no part of a file, and goes on later',
  async (stop) => {
    const { copyIn, archive, photos, isSafe } = await archiveAndCard(ARCHIVE, { ...TEXTS, '3.txt': 'three' });
    let writes = 0;
    const atSecondCopy: Hook = ({ name }) => {
      if (name !== 'writeFile' || ++writes < 2) return;
      if (stop === 'disk-full') throw systemError('ENOSPC');
      archive.cancel();
    };
    const { copied, refused, stopped } = await withHooks([atSecondCopy], copyIn);
    expect([stopped, writes, copied.length, refused.map(({ code }) => code)]).toEqual([stop, 2, 1, [stop, stop, stop]]);
    expect(everythingIn(photos)).toEqual(['2.txt', 'a.jpg']);
    expect((await copyIn()).copied).toHaveLength(3);
    expect(await isSafe()).toBe(true);
  },
);

/** Interrupts at the first write, the second, and so on. Each time it must go on, and be taken back, without a trace. */
async function atEveryWrite(
  box: Awaited<ReturnType<typeof archiveAndCard>>,
  interrupt: (at: number) => Promise<boolean>,
) {
  const [onCard, archived] = [filesIn(box.card), everythingIn(box.photos)];
  let at = 0;
  for (let struck = true; struck; at++) {
    struck = await interrupt(at);
    expect((await box.copyIn()).refused, `write ${at}`).toEqual([]);
    expect(namesIn(box.photos), `write ${at}`).toEqual([...Object.keys(onCard), 'a.jpg'].sort());
    for (const { id } of box.archive.imports()) expect((await box.removal.undo(id)).refused).toEqual([]);
    expect(everythingIn(box.photos), `write ${at}`).toEqual(archived);
    expect(filesIn(box.card)).toEqual(onCard);
  }
  expect(at).toBeGreaterThan(3);
}

test.for(
  FAULTS.flatMap(
    (kind) =>
      [
        [kind, 'with'],
        [kind, 'without'],
      ] as const,
  ),
)('%s at any write, %s hard links', async ([kind, links]) => {
  const box = await archiveAndCard(ARCHIVE, TEXTS);
  await atEveryWrite(box, async (at) => {
    const failure = fault(kind, at);
    await withHooks([failure, ...(links === 'with' ? [] : [noHardLinks])], box.copyIn).catch(() => undefined);
    return failure.struck();
  });
});

test.skipIf(process.platform === 'win32').for(['import', 'undo'])('kill -9 at any write of %s', async (command) => {
  const box = await archiveAndCard(ARCHIVE, command === 'undo' ? TEXTS : { 'x/1.txt': 'one' });
  await atEveryWrite(box, async (at) => {
    if (command === 'undo') await box.copyIn();
    const folders = command === 'undo' ? [] : [box.card, box.photos];
    const { signal, stderr } = spawnSync(process.execPath, [KILLED_IMPORT, box.file, String(at), ...folders]);
    expect(String(stderr)).toBe('');
    return signal === 'SIGKILL';
  });
});

test('a folder that is missing, unreadable, read-only or inside the source is an error, and changes nothing', async () => {
  const { archive, card, photos, root, path, library } = await archiveAndCard(ARCHIVE, TEXTS);
  const failing =
    (call: string, folder: string, code: string): Hook =>
    ({ name, paths }) => {
      if (name === call && paths[0] === folder) throw systemError(code);
    };
  const cases: [string, string, RegExp, Hook?][] = [
    [join(root, 'nowhere'), photos, /nowhere does not exist/],
    [card, path('nowhere'), /nowhere does not exist/],
    [card, path('a.jpg'), /is not a folder/],
    [card, card, /into itself/],
    [card, join(card, 'x'), /into itself/],
    [card, photos, /card cannot be read. Permission denied/, failing('readdir', card, 'EACCES')],
    [card, photos, /cannot be written to. Read-only/, failing('access', photos, 'EROFS')],
  ];
  const files = [filesIn(card), filesIn(photos)];
  for (const [from, into, message, hook] of cases) {
    await expect(withHooks(hook ? [hook] : [], () => archive.import({ from, into }))).rejects.toThrow(message);
  }
  expect([filesIn(card), filesIn(photos)]).toEqual(files);
  expect(library.folders.list()).toHaveLength(1);

  // A mount point without its drive.
  fs.renameSync(photos, join(root, 'unplugged'));
  fs.mkdirSync(photos);
  await expect(archive.import({ from: card, into: photos })).rejects.toThrow('offline');
});

test('a destination outside the library is added first, so that what it holds is not copied again', async () => {
  const { archive, card, root, library, isSafe } = await archiveAndCard(ARCHIVE, { 'n.jpg': another, '1.txt': 'one' });
  const into = join(root, 'new archive');
  fs.mkdirSync(into);
  fs.writeFileSync(join(into, 'renamed.jpg'), another);
  expect((await archive.import({ from: card, into })).copied).toMatchObject([{ to: join(into, '1.txt') }]);
  expect(library.folders.list()).toHaveLength(2);
  expect(await isSafe()).toBe(true);
});
