import { existsSync, renameSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import type { Library } from '../../core/library.ts';
import { formatOneLibrary } from './format-1.ts';

function members({ groups }: Library) {
  return groups.get(groups.ids({ kind: 'duplicates', sort: 'date' }), 1000).flatMap((group) => group.members);
}

function marked(library: Library) {
  return members(library)
    .flatMap(({ suggestion, photo }) => (suggestion === 'remove' ? basename(photo.path) : []))
    .sort();
}

const photosOf = ({ photos }: Library) => photos.page({ offset: 0, limit: 100 }).items;

test('it opens whole, and only what the user chose is still marked', async () => {
  const { open, path } = formatOneLibrary();
  const library = await open();
  expect(library.counts()).toMatchObject({ photos: 22, offline: 2, skipped: 1 });
  expect(library.photos.skipped().items).toMatchObject([{ reason: { code: 'skipped-earlier' } }]);
  expect(library.folders.protectedPaths()).toEqual([path('protected')]);
  expect(library.removal.history()).toMatchObject([{ id: 1, state: 'restorable' }]);
  expect(marked(library)).toEqual(['unwanted.jpg']);
});

test('without a scan no automatic mark is acted on, even after a regrouping', async () => {
  const { json, path, open } = formatOneLibrary();
  await json('unprotect', path('protected'));
  await json('protect', path('protected'));
  expect((await json('clean', '--apply')).removed).toEqual([path('unwanted.jpg')]);
  const twin = members(await open()).find(({ photo }) => photo.path === path('twin (1).jpg'));
  expect(twin?.kept).toEqual({ code: 'needs-scan' });
});

test('a scan judges it again, describes only what was outdated, and keeps every decision', async () => {
  const { open, path, root } = formatOneLibrary();
  const library = await open();
  const ids = (key: 'id' | 'contentId') =>
    Object.fromEntries(photosOf(library).map((photo) => [relative(root, photo.path), photo[key]]));
  const [fileIds, contentIds] = [ids('id'), ids('contentId')];

  expect(await library.scanner.scan()).toMatchObject({ photos: 22, described: 2, offline: 2, skipped: 1 });
  expect(ids('id')).toEqual(fileIds);
  const renewed = Object.entries(ids('contentId')).filter(([name, id]) => contentIds[name] !== id);
  expect(renewed.map(([name]) => basename(name)).sort()).toEqual(['logo-10.png', 'logo-11.png']);
  expect(marked(library)).toEqual([
    'bare.jpg',
    'client.jpg',
    'keeper.jpg',
    'small.jpg',
    'twin (1).jpg',
    'unwanted.jpg',
  ]);
  expect(members(library).map(({ photo }) => photo.path)).not.toContain(path('apart.jpg'));
  expect(library.photos.skipped().items).toMatchObject([{ reason: { code: 'not-a-picture' } }]);

  renameSync(join(root, 'unplugged'), join(root, 'drive'));
  expect(await library.scanner.scan()).toMatchObject({ photos: 22, described: 0, offline: 0 });
  expect(marked(library)).toContain('away-small.jpg');
  expect(photosOf(library).filter(({ facts }) => facts.outdated)).toEqual([]);
});

test('its clean-up can be undone, also after a scan', async () => {
  const { open, path } = formatOneLibrary();
  const library = await open();
  await library.scanner.scan();
  expect((await library.removal.undo(1)).refused).toEqual([]);
  expect(['removed (1).jpg', 'removed (1).xmp'].map((name) => existsSync(path(name)))).toEqual([true, true]);
  await library.scanner.scan();
  expect(marked(library)).toContain('removed (1).jpg');
});
