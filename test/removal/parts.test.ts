import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { before, withHooks } from './faults.ts';
import { another, filesIn, mirrored, original, scanned, smaller } from './fixture.ts';

const MARKED = { 'a.jpg': original, 'x/a.jpg': original, 'x/b.jpg': smaller, 'c.jpg': another, 'y/c.jpg': another };

describe('a part of the marked files', () => {
  test.for([
    [{ only: 'identical' }, ['x/a.jpg', 'y/c.jpg']],
    [{ folder: 'x' }, ['x/a.jpg', 'x/b.jpg']],
    [{ folder: 'x', only: 'identical' }, ['x/a.jpg']],
    [{ filter: { kind: 'duplicates', sort: 'gain', name: 'c.' } }, ['y/c.jpg']],
  ] as const)('%j is counted, planned and removed alone', async ([given, names]) => {
    const { removal, path } = await scanned(MARKED);
    const scope = { ...given, folder: 'folder' in given ? path(given.folder) : undefined };
    expect(removal.count(scope)).toBe(names.length);
    expect((await removal.plan(scope)).files.map((file) => file.path)).toEqual(names.map(path));
    expect(await removal.clean(scope)).toMatchObject({ removed: names.map(path), refused: [] });
  });

  test('that drops out after its plan is listed, with why', async () => {
    const { library, removal, path, idOf } = await scanned(MARKED);
    const photoIds = (await removal.plan()).files.map(({ photoId }) => photoId);
    await library.decisions.choose([idOf('x/b.jpg')], 'keep');
    fs.rmSync(path('y/c.jpg'));
    await library.scanner.scan();
    expect(await removal.clean({ photoIds })).toMatchObject({
      removed: [path('x/a.jpg')],
      refused: [
        { path: path('x/b.jpg'), code: 'no-longer-marked' },
        { path: path('y/c.jpg'), code: 'left-library' },
      ],
    });
  });

  test('shows its progress', async () => {
    const { removal } = await scanned(MARKED);
    const seen: unknown[] = [];
    const note = before(
      ({ name }) => name === 'rename',
      () => seen.push(removal.progress()),
    );
    await withHooks([note], () => removal.clean());
    expect([...seen, removal.progress()]).toMatchObject([{ phase: 'moving', total: 3 }, { phase: 'idle' }]);
  });
});

describe('clearing a folder', () => {
  test('takes its keepers and its copies, and nothing from the other side', async () => {
    const archive = { 'archive/a (1).jpg': original, 'archive/a (2).jpg': original };
    const laptop = { 'laptop/a.jpg': original, 'laptop/b.jpg': smaller, 'laptop/edit.jpg': mirrored };
    const onlyHere = { 'laptop/c.jpg': another, 'laptop/c (1).jpg': another };
    const { removal, path, photos, marked } = await scanned({ ...archive, ...laptop, ...onlyHere });
    const [files, marks] = [filesIn(photos), marked()];
    await removal.plan({ from: path('laptop') });
    expect(marked()).toEqual(marks);
    const { removed, refused } = await removal.clean({ from: path('laptop') });
    expect({ removed, refused }).toEqual({ removed: [path('laptop/a.jpg'), path('laptop/b.jpg')], refused: [] });
    await removal.undo();
    expect(filesIn(photos)).toEqual(files);
  });

  test('leaves what is better, holds more, or was kept or protected, whatever is marked', async () => {
    const { library, removal, path, idOf } = await scanned({
      'archive/a.jpg': smaller,
      'archive/c.jpg': another,
      'laptop/better.jpg': original,
      'laptop/edit.jpg': mirrored,
      'laptop/edited.jpg': another,
      'laptop/edited.xmp': 'edits',
      'laptop/kept.jpg': another,
      'laptop/safe/c.jpg': another,
      'laptop/twin.jpg': another,
    });
    await library.decisions.choose([idOf('laptop/kept.jpg')], 'keep');
    await library.decisions.choose([idOf('laptop/edit.jpg')], 'remove');
    await library.folders.protect(path('laptop/safe'), true);
    const { files } = await removal.plan({ from: path('laptop') });
    expect(files).toMatchObject([{ path: path('laptop/twin.jpg'), stays: path('archive/c.jpg') }]);
  });

  test('counts a file on another drive, but none that is offline', async () => {
    const { removal, path, sql } = await scanned({ 'archive/a.jpg': original, 'laptop/a.jpg': original });
    sql(`UPDATE files SET device = 'another' WHERE path = '${path('archive/a.jpg')}'`);
    expect((await removal.plan({ from: path('laptop') })).files).toHaveLength(1);
    sql(`UPDATE files SET offline = 1 WHERE device = 'another'`);
    expect((await removal.plan({ from: path('laptop') })).files).toEqual([]);
  });

  test('that is missing, outside the library or protected is an error', async () => {
    const { library, run, path, write } = await scanned(MARKED);
    write('../elsewhere/a.jpg', original);
    await library.folders.protect(path('x'), true);
    const errors = { nowhere: /does not exist/, '../elsewhere': /not in the library/, x: /is protected/ };
    for (const [folder, message] of Object.entries(errors)) {
      const result = await run('clean', '--apply', '--from', path(folder));
      expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    }
  });
});
