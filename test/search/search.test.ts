import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, it } from 'vitest';
import { resize } from '../../core/imaging/index.ts';
import { amongNeighbours, leastLikeness } from '../../core/search/score.ts';
import { blank, graded, pasted } from '../support/edits.ts';
import { sandbox } from '../support/library.ts';
import { crop, jpeg, mirror, png, scene } from '../support/pictures.ts';

async function libraryOfScenes() {
  const box = sandbox();
  for (let seed = 0; seed < 8; seed++) box.write(`${seed}.jpg`, await jpeg(scene(seed)));
  box.write('crop.jpg', await jpeg(crop(scene(3), { x: 0, y: 0, width: 480, height: 400 })));
  const library = await box.open();
  await library.scanner.scan();
  return { box, library };
}

const names = (matches) => matches.map(({ photo }) => basename(photo.path));

it('ranks the same photo first, and sets it apart from look-alikes', async () => {
  const { library } = await libraryOfScenes();
  const bytes = await png(graded(crop(scene(3), { x: 140, y: 60, width: 480, height: 400 })));
  const matches = await library.search.similar({ image: { bytes }, top: 5 });
  expect(names([matches[0], ...matches[0].versions])).toEqual(['3.jpg', 'crop.jpg']);
  expect(matches.map(({ samePhoto }) => samePhoto)).toEqual([true, false, false, false, false]);
  const scores = matches.map(({ score }) => score);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  expect(scores.every((score) => score >= 0 && score <= 1)).toBe(true);
});

it('finds a mirror image', async () => {
  const { library } = await libraryOfScenes();
  const [best] = await library.search.similar({ image: { bytes: await jpeg(mirror(scene(5))) }, top: 1 });
  expect([basename(best.photo.path), best.samePhoto]).toEqual(['5.jpg', true]);
});

it('searches by a region, and refuses one outside the picture', async () => {
  const { library } = await libraryOfScenes();
  const bytes = await jpeg(pasted(pasted(blank(1280, 480, [0, 0, 0]), scene(1), 0, 0), scene(6), 640, 0));
  const within = (x) =>
    library.search.similar({ image: { bytes }, region: { x, y: 100, width: 300, height: 260 }, top: 1 });
  expect(names(await within(200))).toEqual(['1.jpg']);
  expect(names(await within(900))).toEqual(['6.jpg']);
  await expect(within(2000)).rejects.toThrow('outside the picture, which is 1280x480');
});

it('searches from a photo whose drive is away', async () => {
  const { box, library } = await libraryOfScenes();
  rmSync(box.photos, { recursive: true });
  await library.scanner.scan();
  const photoId = library.photos.page({ offset: 0, limit: 20 }).items.find(({ path }) => path.endsWith('3.jpg')).id;
  const [best] = await library.search.similar({ image: { photoId }, top: 2 });
  expect(names([best, ...best.versions])).toEqual(['3.jpg', 'crop.jpg']);
  const region = { x: 400, y: 200, width: 240, height: 280 };
  expect(names(await library.search.similar({ image: { photoId }, region, top: 1 }))).toEqual(['3.jpg']);
});

it('finds nothing in an empty library', async () => {
  const library = await sandbox().open();
  expect(await library.search.similar({ image: { bytes: await jpeg(scene(1)) }, top: 3 })).toEqual([]);
});

async function libraryOfVersions() {
  const box = sandbox();
  const original = scene(1, { width: 1280, height: 960 });
  const small = (width) => resize(original, { width, height: (width * 3) / 4 });
  box.write('z-original.jpg', await jpeg(original, { quality: 95 }));
  box.write('messenger.jpg', await jpeg(small(640), { quality: 70 }));
  box.write('corner.jpg', await jpeg(crop(original, { x: 0, y: 0, width: 700, height: 600 })));
  for (const seed of [2, 3, 4]) box.write(`${seed}.jpg`, await jpeg(scene(seed)));
  const library = await box.open();
  await library.scanner.scan();
  return { box, library, query: box.write('../query.jpg', await jpeg(small(500), { quality: 70 })) };
}

it('gives each capture once, led by its original', async () => {
  const { box, library, query } = await libraryOfVersions();
  for (const path of [query, box.path('messenger.jpg'), box.path('corner.jpg')]) {
    const [best, ...others] = await library.search.similar({ image: { path }, top: 10 });
    expect(best).toMatchObject({ photo: { path: box.path('z-original.jpg') }, role: 'original', samePhoto: true });
    expect([names(best.versions).sort(), best.files]).toEqual([['corner.jpg', 'messenger.jpg'], 3]);
    expect(names(others).sort()).toEqual(['2.jpg', '3.jpg', '4.jpg']);
  }
  const { results } = await box.json('similar', query);
  expect(results[0].matches.map(({ path, relation, of }) => [basename(path), relation, of])).toEqual([
    ['z-original.jpg', 'original', null],
    ['messenger.jpg', 'copy', box.path('z-original.jpg')],
    ['corner.jpg', 'edit', box.path('z-original.jpg')],
  ]);
});

it('follows the user’s decisions about the groups', async () => {
  const { box, library } = await libraryOfVersions();
  const find = () => library.search.similar({ image: { path: box.path('z-original.jpg') }, top: 10 });
  const messenger = (await find())[0].versions[0].photo;
  await library.decisions.makeKeeper(library.groups.idOf(messenger.id, 'duplicates'), messenger.id);
  expect((await find())[0]).toMatchObject({ photo: { id: messenger.id }, role: 'keeper' });

  await library.decisions.dismiss({ groupId: library.groups.idOf(messenger.id, 'duplicates') });
  const matches = await find();
  expect(names(matches.filter(({ samePhoto }) => samePhoto))).toEqual(['z-original.jpg']);
  expect(names(matches.filter(({ lookAlike }) => lookAlike))).toHaveLength(3);
});

it('takes a picture without a clock for one frame of a still burst only', async () => {
  const box = sandbox();
  for (const shot of [1, 2, 3]) {
    box.write(
      `${shot}.jpg`,
      await jpeg(scene(1), { quality: 90 + shot, exif: { DateTimeOriginal: `2023:08:02 10:15:0${shot}` } }),
    );
  }
  const library = await box.open();
  await library.scanner.scan();
  const matches = await library.search.similar({ image: { bytes: await jpeg(scene(1), { quality: 70 }) }, top: 5 });
  expect(matches.map(({ samePhoto, lookAlike }) => [samePhoto, lookAlike])).toEqual([
    [true, true],
    [false, true],
    [false, true],
  ]);
});

it('finds nothing like an unrelated picture, unless it is asked for the nearest', async () => {
  const { box } = await libraryOfScenes();
  const query = box.write('../query.jpg', await jpeg(scene(50)));
  expect((await box.json('similar', query)).results[0].matches).toEqual([]);
  const { matches } = (await box.json('similar', query, '--top', '3')).results[0];
  expect(matches.map(({ lookAlike }) => lookAlike)).toEqual([false, false, false]);
});

it('lifts a photo that is like a good match, and holds back one that is like everything', () => {
  const among = (links, size = 12) =>
    Array.from({ length: size }, (_, a) =>
      Array.from({ length: size }, (_, b) => (a === b ? 1 : (links(Math.min(a, b), Math.max(a, b)) ?? 0.15))),
    );
  const likeness = [0.4, ...Array(11).fill(0.19)];
  const linked = amongNeighbours(
    likeness,
    among((a, b) => (a === 0 && b === 1 ? 0.35 : undefined)),
  );
  expect(linked[1]).toBeGreaterThan(leastLikeness());
  expect(linked[2]).toBeCloseTo(0.19);
  const crowded = amongNeighbours(
    likeness,
    among((a, b) => (a > 0 && b === 11 ? 0.19 : undefined)),
  );
  expect(crowded[11]).toBeLessThan(crowded[10]);
  // Copies of a photo are no crowd.
  expect(
    amongNeighbours(
      likeness,
      among((a) => (a > 3 ? 0.9 : undefined)),
    )[11],
  ).toBeCloseTo(0.19);
});
