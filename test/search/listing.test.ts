import { renameSync, rmSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { openDatabase } from '../../core/store/database.ts';
import { LISTING } from '../../core/store/schema/format-2/listing.ts';
import { sandbox } from '../support/library.ts';
import { jpeg, png, scene } from '../support/pictures.ts';

const small = (seed) => scene(seed, { width: 320, height: 240 });
const shot = (seed, DateTimeOriginal, Model) => jpeg(small(seed), { exif: { DateTimeOriginal, Model } });
const NAMES = ['Été [1].JPG', 'backup/Été [1].JPG', 'trip/Москва+.jpg', 'e\u0301cole.jpg', 'plan.png'];

async function album() {
  const box = sandbox();
  const summer = await shot(1, '2023:08:31 23:59:59', 'Alpha');
  const files = [
    summer,
    summer,
    await shot(2, '2023:09:01 00:00:00', 'Beta'),
    await shot(3, '2023:08:01 08:00:00', 'Alpha'),
    await png(small(4)),
  ];
  NAMES.forEach((name, index) => utimesSync(box.write(name, files[index]), new Date(2020, 1, 2), new Date(2020, 1, 2)));
  const library = await box.open();
  await library.scanner.scan();
  const listed = (filter = {}) =>
    library.photos
      .withIds([...library.photos.list(filter).ids])
      .map(({ path }) => NAMES.findIndex((name) => box.path(name) === path));
  return { box, library, listed };
}

it('filters by folder, name, camera, kind and date', async () => {
  const { box, library, listed } = await album();
  expect(listed().map((index) => index || 1)).toEqual([2, 1, 1, 3, 4]);
  expect(listed({ folder: box.path('trip') })).toEqual([2]);
  expect(listed({ folder: box.path('tri') })).toEqual([]);
  expect(listed({ name: ' МОСК ' })).toEqual([2]);
  expect(listed({ name: 'École' })).toEqual([3]);
  expect(listed({ name: 'trip' })).toEqual([]);
  expect(listed({ camera: 'Alpha' }).at(-1)).toBe(3);
  expect(listed({ format: 'png' })).toEqual([4]);
  expect(listed({ from: '2023-08-02', to: '2023-08-31' }).sort()).toEqual([0, 1]);
  expect(listed({ from: '2023-09' })).toEqual([2]);
  expect(listed({ to: '2020' })).toEqual([4]);
  expect(library.photos.list({ camera: 'Alpha', format: 'jpeg' })).toMatchObject({
    months: [{ month: '2023-08', count: 3 }],
    choices: { cameras: ['Alpha', 'Beta'], formats: ['jpeg', 'png'] },
  });
});

it('takes any text in a name literally', async () => {
  const { listed } = await album();
  const text = fc.string({ unit: fc.constantFrom(...'*?[]^-%_\\+.1jJpgÉМм '), minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.property(text, (name) => {
      const wanted = name.trim().toLowerCase();
      const holding = [...NAMES.keys()].filter((at) => basename(NAMES[at]).normalize().toLowerCase().includes(wanted));
      expect(listed({ name }).sort()).toEqual(holding);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('shows one file for each capture, among those that the filter leaves', async () => {
  const { box, listed } = await album();
  expect(listed({ onePerCapture: true })).toEqual([2, 0, 3, 4]);
  expect(listed({ onePerCapture: true, folder: box.path('backup') })).toEqual([1]);
});

it('follows files that are renamed, rewritten and deleted, as a list made afresh would', async () => {
  const { box, library, listed } = await album();
  renameSync(box.path('plan.png'), box.path('trip/map.png'));
  box.write(NAMES[3], await shot(5, '2019:01:01 08:00:00', 'Gamma'));
  rmSync(box.path(NAMES[2]));
  await library.scanner.scan();
  expect([listed({ name: 'plan' }), listed({ name: 'map' }).length, listed({ to: '2019' })]).toEqual([[], 1, [3]]);
  expect(library.photos.list({}).choices.cameras).toEqual(['Alpha', 'Gamma']);

  const db = openDatabase(box.file);
  db.exec(`UPDATE contents SET facts = json_set(facts, '$.metadata.camera', 'Delta')`);
  const rows = () => db.prepare('SELECT * FROM listing').all();
  const followed = rows();
  for (const [, name] of LISTING.matchAll(/CREATE TRIGGER (\w+)/g)) db.exec(`DROP TRIGGER ${name}`);
  db.exec(`DROP TABLE listing; ${LISTING}`);
  expect([rows(), followed.length]).toEqual([followed, 4]);
  db.close();
});

it('lists from the command line, and says which cameras there are', async () => {
  const { box } = await album();
  const { photos } = await box.json('photos', '--folder', join('photos', 'trip'), '--kind', 'jpeg', '--from', '2023');
  expect(photos).toMatchObject([{ path: box.path(NAMES[2]), camera: 'Beta', kind: 'jpeg', width: 320 }]);
  expect(await box.run('photos', '--camera', 'Alfa')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Alpha; Beta'),
  });
  expect(await box.run('photos', '--to', '17.5.2024')).toMatchObject({ status: 2 });
});
