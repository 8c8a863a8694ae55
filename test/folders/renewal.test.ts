import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openDatabase } from '../../core/store/database.ts';
import { SettingsStore } from '../../core/store/settings.ts';
import { withIptc } from '../imaging/tagging.ts';
import { album, picture } from './fixture.ts';

it('keeps offline photos through a change of model, and matches them when they return', async () => {
  const { file, root, reopen, scan, library, write, all, groups } = await album({ 'a.jpg': 1, 'b.jpg': 2 });
  write('../drive/tagged.jpg', withIptc(await picture(1), [[25, 'snow']]));
  library.folders.add([join(root, 'drive')]);
  await scan();
  const before = groups();
  renameSync(join(root, 'drive'), join(root, 'away'));
  const db = openDatabase(file);
  new SettingsStore(db).setMethod({ extractor: 'wasm', model: 'an older one' });
  db.close();

  expect(await scan()).toMatchObject({ photos: 3, offline: 1, described: 2 });
  const [away] = all().filter(({ offline }) => offline);
  expect(library.photos.thumbnail(away.contentId)).toBeDefined();
  const [match] = await (await reopen(file)).search.similar({ image: { photoId: away.id }, top: 1 });
  expect(match.photo.path).toMatch(/a\.jpg$/);

  renameSync(join(root, 'away'), join(root, 'drive'));
  expect(await scan()).toMatchObject({ photos: 3, offline: 0, described: 1 });
  expect([before.length, groups()]).toEqual([1, before]);
});

it('dates a photo by a day without a time', async () => {
  const { scan, write, all } = await album();
  write('old.jpg', withIptc(await picture(1), [[55, '19740500']]));
  await scan();
  expect(all()[0].date).toBe('1974-05-01T00:00:00');
});

it('lists a picture in a format that is not read, by its name or by its content', async () => {
  const { scan, write, skipped } = await album();
  write('a.TGA', 'any bytes');
  write('scan 0001', '\0\0\0\x0cjP  \r\n');
  write('letter.txt', 'no picture');
  await scan();
  expect(skipped()).toEqual({
    'a.TGA': 'TGA files are not supported',
    'scan 0001': 'JPEG 2000 files are not supported',
  });
});
