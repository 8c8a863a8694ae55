import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, it } from 'vitest';
import { blank, graded, pasted } from '../support/edits.ts';
import { sandbox } from '../support/library.ts';
import { crop, jpeg, mirror, png, scene } from '../support/pictures.ts';

async function libraryOfScenes() {
  const box = sandbox();
  for (let seed = 0; seed < 8; seed++) box.write(`${seed}.jpg`, await jpeg(scene(seed)));
  box.write('retake.jpg', await jpeg(crop(scene(3), { x: 0, y: 0, width: 480, height: 400 })));
  const library = await box.open();
  await library.scanner.scan();
  return { box, library };
}

const names = (matches) => matches.map(({ photo }) => basename(photo.path));

it('ranks the same photo first, and sets it apart from look-alikes', async () => {
  const { library } = await libraryOfScenes();
  const bytes = await png(graded(crop(scene(3), { x: 140, y: 60, width: 480, height: 400 })));
  const matches = await library.search.similar({ image: { bytes }, top: 5 });
  expect(names(matches).slice(0, 2)).toEqual(['3.jpg', 'retake.jpg']);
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
  expect(names(await library.search.similar({ image: { photoId }, top: 2 }))).toEqual(['3.jpg', 'retake.jpg']);
  const region = { x: 400, y: 200, width: 240, height: 280 };
  expect(names(await library.search.similar({ image: { photoId }, region, top: 1 }))).toEqual(['3.jpg']);
});

it('finds nothing in an empty library', async () => {
  const library = await sandbox().open();
  expect(await library.search.similar({ image: { bytes: await jpeg(scene(1)) }, top: 3 })).toEqual([]);
});
