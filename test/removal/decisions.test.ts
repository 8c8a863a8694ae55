// What the user has decided, seen from the files that a clean-up takes.
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { mirrored, original, PAIR, scanned, smaller } from './fixture.ts';

test('"not duplicates" survives renames and rescans, and a new copy still shows up', async () => {
  const { library, removal, path, write, marked, names } = await scanned(PAIR);
  await library.decisions.dismiss({ paths: [path('a.jpg'), path('b/copy.jpg')] });
  fs.renameSync(path('b'), path('moved'));
  fs.renameSync(path('a.jpg'), path('z.jpg'));
  await library.scanner.scan();
  expect(marked()).toEqual([]);

  write('z (1).jpg', original);
  await library.scanner.scan();
  await removal.clean();
  expect(names()).toEqual(['moved/copy.jpg', 'z.jpg']);
});

test('two dismissed identical files stay, and a third goes', async () => {
  const { library, removal, path, write, names } = await scanned({ 'a.jpg': original, 'b.jpg': original });
  await library.decisions.dismiss({ paths: [path('a.jpg'), path('b.jpg')] });
  fs.renameSync(path('b.jpg'), path('c.jpg'));
  write('a (1).jpg', original);
  await library.scanner.scan();
  await removal.clean();
  expect(names()).toEqual(['a.jpg', 'c.jpg']);
});

test('keep and remove choices survive renames and restarts, but not a change of content', async () => {
  const { library, open, path, write, idOf, marked } = await scanned({ ...PAIR, 'edit.jpg': mirrored });
  await library.decisions.choose([idOf('b/copy.jpg')], 'keep');
  await library.decisions.choose([idOf('edit.jpg')], 'remove');
  await library.close();
  fs.renameSync(path('b/copy.jpg'), path('kept.jpg'));
  fs.renameSync(path('edit.jpg'), path('b/unwanted.jpg'));
  const reopened = await open();
  await reopened.scanner.scan();
  expect(marked(reopened)).toEqual(['b/unwanted.jpg']);

  write('b/unwanted.jpg', Buffer.concat([mirrored, Buffer.of(0)]));
  await reopened.scanner.scan();
  expect((await reopened.removal.clean()).removed).toEqual([]);
});

test('keeper rules are applied in their order', async () => {
  const files = { 'a/x.jpg': original, 'a/y.jpg': original, 'b/x.jpg': original, 'b/y.jpg': original };
  const { library, removal, path } = await scanned({ ...files, 'small.jpg': smaller });
  [...Object.keys(files)].forEach((name, index) => fs.utimesSync(path(name), 1e9, 1e9 + index * 1e6));
  fs.utimesSync(path('small.jpg'), 1e9, 1e9 + 1.5e6);
  await library.scanner.scan();
  expect(library.settings.get().keeperRules).toEqual(['quality']);
  for (const [keeperRules, keeper] of [
    [['oldest'], 'a/x.jpg'],
    [['newest'], 'b/y.jpg'],
    [['folder', 'oldest'], 'b/x.jpg'],
    [['oldest', 'folder'], 'a/x.jpg'],
  ] as const) {
    await library.settings.update({ keeperRules: [...keeperRules], preferredFolders: [path('b')] });
    const stayers = (await removal.plan()).files.map(({ stays }) => stays);
    expect(stayers, keeperRules.join()).toEqual(Array(4).fill(path(keeper)));
  }
});

test('no rule removes the best version for a lesser one', async () => {
  const { library, removal, path, names } = await scanned(PAIR);
  await library.settings.update({ keeperRules: ['folder'], preferredFolders: [path('b')] });
  await removal.clean();
  expect(names()).toContain('a.jpg');
});
