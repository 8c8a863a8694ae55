import { appendFileSync, cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { album, picture } from './fixture.ts';

/** `backup/client` is protected, and would lose its file to `a.jpg` without that. */
async function withProtection() {
  const box = await album({ 'a.jpg': 1, 'backup/client/a (1).jpg': 1, 'b.jpg': 2, 'b (1).jpg': 2 });
  await box.library.folders.protect(box.path('backup/client'), true);
  await box.scan();
  const { groups } = box.library;
  const members = () => groups.get(groups.ids({ kind: 'duplicates', sort: 'date' }), 9).flatMap((one) => one.members);
  return {
    ...box,
    members,
    marked: () => members().flatMap(({ suggestion, photo }) => (suggestion === 'remove' ? [photo.path] : [])),
    /** Gives both files other bytes, so that nothing but the folder ties the new file to the old. */
    tag: (folder: string) => ['a.jpg', `${folder}/a (1).jpg`].forEach((name) => rewrite(box.path(name))),
  };
}

function rewrite(path: string) {
  cpSync(path, `${path}.new`);
  appendFileSync(`${path}.new`, Buffer.alloc(4));
  renameSync(`${path}.new`, path);
}

it.each([
  ['backup/client', 'backup/wedding', 'backup/wedding'],
  ['backup', 'older', 'older/client'],
])('follows %s to %s, though its files have changed', async (from, to, folder) => {
  const { scan, path, tag, marked, library } = await withProtection();
  renameSync(path(from), path(to));
  mkdirSync(path('backup/client'), { recursive: true });
  tag(folder);
  await scan();
  expect(library.folders.protectedPaths()).toContain(path(folder));
  expect(marked()).not.toContain(path(`${folder}/a (1).jpg`));
});

it('marks nothing that turned up while the folder cannot be found, until the user gives it up', async () => {
  const { scan, path, tag, marked, library, members, write } = await withProtection();
  cpSync(path('backup/client'), path('copied'), { recursive: true });
  rmSync(path('backup/client'), { recursive: true });
  tag('copied');
  await scan();
  write('later/b (2).jpg', await picture(2));
  await scan();
  expect(marked()).not.toContain(path('copied/a (1).jpg'));
  expect(marked()).toContain(path('b (1).jpg'));
  expect(marked()).not.toContain(path('later/b (2).jpg'));
  write('later/b (3).jpg', await picture(2));
  await scan();
  expect(members().map(({ kept }) => kept)).toContainEqual({ code: 'maybe-protected', folder: path('backup/client') });

  await library.folders.protect(path('backup/client'), false);
  expect(marked()).toEqual(expect.arrayContaining([path('copied/a (1).jpg'), path('later/b (2).jpg')]));
});

it('lifts its doubts when the folder returns', async () => {
  const { scan, path, root, marked, write } = await withProtection();
  renameSync(path('backup'), join(root, 'outside'));
  write('b (2).jpg', await picture(2));
  await scan();
  expect(marked()).not.toContain(path('b (2).jpg'));
  renameSync(join(root, 'outside'), path('back'));
  await scan();
  expect(marked()).toContain(path('b (2).jpg'));
  expect(marked()).not.toContain(path('back/client/a (1).jpg'));
});

it('doubts only the files with its names while its drive seems offline', async () => {
  const { scan, path, root, tag, marked, write, library } = await withProtection();
  const drive = join(root, 'drive');
  renameSync(path('backup/client'), drive);
  library.folders.add([drive]);
  await scan();
  cpSync(drive, path('copied'), { recursive: true });
  rmSync(drive, { recursive: true });
  tag('copied');
  write('b (2).jpg', await picture(2));
  await scan();
  expect(marked()).toContain(path('b (2).jpg'));
  expect(marked()).not.toContain(path('copied/a (1).jpg'));
});

it('gives back the photos that were excluded while offline', async () => {
  const { scan, library, photos, root, ids } = await album({ 'a.jpg': 1, 'x/b.jpg': 2 });
  await scan();
  const before = ids();
  renameSync(photos, join(root, 'away'));
  await library.settings.update({ exclusions: ['x'] });
  expect(await scan()).toMatchObject({ photos: 1 });
  await library.settings.update({ exclusions: [] });
  expect(await scan()).toMatchObject({ photos: 2, offline: 2 });
  renameSync(join(root, 'away'), photos);
  expect(await scan()).toMatchObject({ photos: 2, offline: 0, described: 0 });
  expect(ids()).toEqual(before);
});
