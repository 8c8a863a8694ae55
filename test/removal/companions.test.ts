import * as fs from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { companionOwners, holdingOf } from '../../core/folders/companion-names.ts';
import { findCompanions } from '../../core/folders/companions.ts';
import { companionLosses } from '../../core/model/companions.ts';
import { sandbox } from '../support/library.ts';
import { before, systemError, withHooks } from './faults.ts';
import { another, filesIn, heldIn, original, PAIR, scanned, smaller } from './fixture.ts';

describe('whose a companion is', () => {
  const PHOTOS = ['IMG.jpg', 'IMG.CR2', 'IMG(1).jpg', 'IMG_2.jpg', 'v1.2.jpg'];
  test.for<[string, string[] | undefined]>([
    ['IMG.xmp', ['IMG.jpg', 'IMG.CR2']],
    ['img.AAE', ['IMG.jpg', 'IMG.CR2']],
    ['IMG.MOV', ['IMG.jpg', 'IMG.CR2']],
    ['IMG_2.MOV', ['IMG_2.jpg']],
    ['IMG.jpg.xmp', ['IMG.jpg']],
    ['IMG.jpg.json', ['IMG.jpg']],
    ['IMG.jpg.supplemental-metadata.json', ['IMG.jpg']],
    ['IMG.jpg.supplemental-me.json', ['IMG.jpg']],
    ['IMG.jpg(1).json', ['IMG(1).jpg']],
    ['IMG(1).jpg.json', ['IMG(1).jpg']],
    ['IMG.jpg.supplemental-metadata(1).json', ['IMG(1).jpg']],
    ['v1.2.xmp', ['v1.2.jpg']],
    ['IMG.jpg(2).json', undefined],
    ['IMG.json', ['IMG.jpg', 'IMG.CR2']],
    ['IMG.supplemental-metadata(1).json', ['IMG(1).jpg']],
    ['IMG.MP4', ['IMG.jpg', 'IMG.CR2']],
    ['IMG_2_HEVC.MOV', ['IMG_2.jpg']],
    ['IMG_O2.AAE', ['IMG_2.jpg']],
    ['IMG_2_O.aae', ['IMG_2.jpg']],
    ['IMG_2.WAV', ['IMG_2.jpg']],
    [join('CaptureOne', 'Settings166', 'IMG.CR2.cos'), ['IMG.CR2']],
    [join('NKSC_PARAM', 'IMG.jpg.nksc'), ['IMG.jpg']],
    ['._IMG.xmp', undefined],
    ['clip.mp4', undefined],
    ['IMG.txt', undefined],
    ['v1.xmp', undefined],
  ])('%s', ([name, owners]) => {
    expect(companionOwners([...PHOTOS, name]).get(name)).toEqual(owners);
  });

  const LONG = 'Screenshot_20210101-101010_Some Long Application';
  test.for([
    ['PXL_1.MP.jpg', 'PXL_1.MP'],
    ['PXL_1.MP~2.jpg', 'PXL_1.MP~2'],
    ['PXL_1.MP(1).jpg', 'PXL_1(1).MP'],
    ['TVVD0254.HEIC', 'TVVDO0254.AAE'],
    [`${LONG}.jpg`, `${LONG.slice(0, 46)}.json`],
    [`${LONG.slice(0, 47)}(2).jpg`, `${LONG.slice(0, 46)}(2).json`],
    [`${LONG.slice(0, 44)}.jpg`, `${LONG.slice(0, 44)}.j.json`],
    [`${LONG.slice(0, 44)}(1).jpg`, `${LONG.slice(0, 44)}.j(1).json`],
    [`${LONG.slice(0, 41)}.jpg`, `${LONG.slice(0, 41)}.jpg..json`],
  ])('%s has %s', ([photo, companion]) => {
    expect(companionOwners([photo, companion, ...PHOTOS]).get(companion)).toEqual([photo]);
  });

  test("a video is a photo's, or else a file of its own, and its sidecars go where it goes", () => {
    const names = ['a.jpg', 'a.MOV', 'a.MOV.json', 'b.mov', 'b.mp4', 'b.srt', 'b.mp4.json', 'c.MOV', 'c.THM'];
    expect(Object.fromEntries(companionOwners(names))).toEqual({
      'a.MOV': ['a.jpg'],
      'a.MOV.json': ['a.jpg'],
      'b.mp4.json': ['b.mp4'],
      'c.THM': ['c.MOV'],
    });
  });

  test('any name owns its own companions, and no companion owns one', async () => {
    const stem = fc.string({ unit: fc.constantFrom(...'aB1 .()é\n'), minLength: 1 }).map((text) => `x${text}`);
    const property = fc.property(stem, stem, (first, second) => {
      const own = ['.xmp', '.jpg.xmp', '.MOV', '.jpg.json', '.jpg.supplemental-metadata.json'].map(
        (end) => first + end,
      );
      const owners = companionOwners([`${first}.jpg`, `${second}.png`, ...own]);
      for (const name of own) expect(owners.get(name)).toContain(`${first}.jpg`);
      expect([...owners.values()].flat().filter(holdingOf)).toEqual([]);
    });
    await fc.assert(property, { seed: 5 });
  });
});

test("a Takeout sidecar counts for what the user added, and for its date where that isn't in the photo", () => {
  const { write, photos } = sandbox();
  const read = (content: object | string) => {
    write('a.jpg.json', typeof content === 'string' ? content : JSON.stringify(content));
    return findCompanions(photos, ['a.jpg', 'a.jpg.json']).get('a.jpg') ?? [];
  };
  const dated = { photoTakenTime: { timestamp: '1500000000' }, geoData: { latitude: 0 }, description: '' };
  expect(companionLosses(read({ ...dated, imageViews: '1' }), read({ ...dated, imageViews: '2' }))).toEqual([]);
  expect(companionLosses(read(dated), [])).toEqual([{ code: 'sidecar-date' }]);
  expect(companionLosses(read(dated), [], true)).toEqual([]);
  expect(companionLosses(read({ description: 'Lisbon' }), read(dated), true)).toEqual([{ code: 'caption' }]);
  expect(companionLosses(read('{ cut off'), [], true)).toHaveLength(1);
  expect(companionLosses(read({ ...dated, sharedAlbumComments: [{ text: 'Wow' }] }), [], true)).toHaveLength(1);
  expect(companionLosses(read(`\ufeff${JSON.stringify(dated, null, 2)}`), read(dated))).toEqual([]);
  expect(companionLosses(read({ title: "Another program's", shapes: [] }), read(dated))).toHaveLength(1);
});

test('companions travel with their photo, there and back', async () => {
  const ends = ['.AAE', '.MOV', '.jpg.json', '.jpg.supplemental-metadata.json', '.jpg.xmp', '.xmp', '.WAV'];
  const companions = (stem: string) => ({
    ...Object.fromEntries(ends.map((end) => [stem + end, JSON.stringify({ end })])),
    [`${stem.replace('/', '/CaptureOne/Settings166/')}.jpg.cos`]: 'layers',
  });
  const { removal, photos, bin, path } = await scanned({
    'a/IMG.jpg': original,
    ...companions('a/IMG'),
    'a/IMG.json': '{}',
    'b/IMG.jpg': smaller,
    ...companions('b/IMG'),
    'c/IMG.jpg': another,
    'c/IMG.jpg.json': '{}',
    'c/IMG(1).jpg': smaller,
    'c/IMG.jpg(1).json': '{}',
  });
  const files = filesIn(photos);
  const plan = await removal.plan();
  expect(plan.files[1].companions).toEqual([path('c/IMG.jpg(1).json')]);
  await removal.clean();
  expect(heldIn(bin)).toEqual(
    ['b/IMG.jpg', ...Object.keys(companions('b/IMG')), 'c/IMG(1).jpg', 'c/IMG.jpg(1).json'].sort(),
  );
  expect(removal.history()).toMatchObject([{ photos: 2, bytes: plan.bytes }]);
  await removal.undo();
  expect(filesIn(photos)).toEqual(files);
});

test('a shared sidecar stays with a file that stays, and goes with the last that goes', async () => {
  const { removal, names } = await scanned({
    'a/IMG.jpg': original,
    'a/IMG.jpeg': smaller,
    'a/IMG.xmp': 'edits',
    'b/IMG.jpg': smaller,
    'b/IMG.jpeg': smaller,
    'b/IMG.xmp': 'edits',
    'c/IMG.jpg': smaller,
    'c/IMG.psd': 'layers',
    'c/IMG.xmp': 'edits',
  });
  await removal.clean();
  expect(names()).toEqual(['a/IMG.jpg', 'a/IMG.xmp', 'c/IMG.psd', 'c/IMG.xmp']);
});

test('a shared sidecar stays when one of its photos fails to move', async () => {
  const files = { ...PAIR, 'a.xmp': 'edits', 'b/copy.jpeg': smaller, 'b/copy.xmp': 'edits' };
  const { removal, names, bin } = await scanned(files);
  const denied = before(
    ({ name }) => name === 'rename',
    () => expect.unreachable('Denied'),
  );
  await withHooks([denied], () => removal.clean());
  expect(names()).toEqual(['a.jpg', 'a.xmp', 'b/copy.jpeg', 'b/copy.xmp']);
  expect(heldIn(bin)).toEqual(['b/copy.jpg']);
});

test.for(['xmp', 'AAE', 'MOV', 'MP4', 'WAV'])(
  'a photo with its own .%s beats a bare copy; with two different, both stay',
  async (end) => {
    const { library, marked, write } = await scanned({
      'IMG.jpg': original,
      'IMG copy.jpg': original,
      [`IMG copy.${end}`]: 'one',
    });
    expect(marked()).toEqual(['IMG.jpg']);
    write(`IMG.${end}`, 'two');
    await library.scanner.scan();
    expect(marked()).toEqual([]);
  },
);

test("Capture One's settings count, from the scan after they are written", async () => {
  const { library, removal, marked, write } = await scanned(PAIR);
  write('b/CaptureOne/Settings166/copy.jpg.cos', 'layers');
  expect((await removal.clean()).refused).toMatchObject([{ code: 'holds-more' }]);
  await library.scanner.scan();
  expect(marked()).toEqual([]);
});

test.for(['a/IMG.jpg', 'a/IMG.jpeg'])('two files of one name both stay when %s has gone', async (gone) => {
  const pair = (folder: string) => ({ [`${folder}/IMG.jpg`]: original, [`${folder}/IMG.jpeg`]: another });
  const { removal, path, marked } = await scanned({ ...pair('a'), ...pair('backup') });
  expect(marked()).toEqual(['backup/IMG.jpeg', 'backup/IMG.jpg']);
  fs.rmSync(path(gone));
  const { removed, refused } = await removal.clean();
  expect(removed).toEqual([]);
  expect(refused.map(({ code }) => code).sort()).toEqual(['missing', 'partner-stays']);
});

test('companions are looked at afresh', async () => {
  const video = Buffer.alloc(400_000, 1);
  const { removal, write, path, names } = await scanned({
    ...PAIR,
    'a.MOV': video,
    'c.jpg': smaller,
    'c.MOV': Buffer.from(video).fill(2, 200_000, 200_001),
    'd.jpg': smaller,
  });
  write('b/copy.xmp', 'edited after the scan');
  write('d.xmp', 'only here');
  fs.symlinkSync(path('d.xmp'), path('a.xmp'));
  const files = names();
  const { refused } = await removal.clean();
  expect(refused.map(({ reason }) => /edits|video/.exec(reason)?.[0])).toEqual(['edits', 'video', 'edits']);
  expect(names()).toEqual(files);
});

test("the user's own choice takes a photo with its edits", async () => {
  const { library, removal, idOf, bin } = await scanned({ ...PAIR, 'a.xmp': 'one', 'b/copy.xmp': 'two' });
  await library.decisions.choose([idOf('b/copy.jpg')], 'remove');
  await removal.clean();
  expect(heldIn(bin)).toEqual(['b/copy.jpg', 'b/copy.xmp']);
  expect((await removal.empty()).emptied).toHaveLength(1);
});

test('a photo stays when its companion cannot move', async () => {
  const { removal, photos } = await scanned({ ...PAIR, 'a.xmp': 'edits', 'b/copy.xmp': 'edits' });
  const files = filesIn(photos);
  const denied = before(
    ({ name, paths }) => name === 'rename' && paths[0].endsWith('.xmp'),
    () => {
      throw systemError('EACCES');
    },
  );
  const { refused } = await withHooks([denied], () => removal.clean());
  expect(refused).toMatchObject([{ reason: "Its companion copy.xmp can't go with it. Permission denied" }]);
  expect(filesIn(photos)).toEqual(files);
});

test('a sidecar is not restored beside a stranger, nor emptied once its photo is back', async () => {
  const { removal, write, path, bin } = await scanned({ ...PAIR, 'a.xmp': 'edits', 'b/copy.xmp': 'edits' });
  await removal.clean();
  write('b/copy.jpg', another);
  await removal.undo();
  expect(heldIn(bin)).toEqual(['b/copy.jpg', 'b/copy.xmp']);

  fs.rmSync(path('b/copy.jpg'));
  write('b/copy.xmp', 'newer');
  expect(await removal.undo()).toMatchObject({
    restored: [path('b/copy.jpg')],
    refused: [{ path: path('b/copy.xmp') }],
  });
  expect((await removal.empty()).refused).toHaveLength(1);
  expect(heldIn(bin)).toEqual(['b/copy.xmp']);
});
