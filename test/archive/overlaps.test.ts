import { dirname, join, resolve } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findLeftOver, findOverlaps, type PlacedFile } from '../../core/coverage/overlaps.ts';
import { isInside } from '../../core/disk/paths.ts';
import { overlapWords } from '../../core/model/reasons/checks.ts';
import { another, mirrored, original, scanned, smaller } from '../removal/fixture.ts';
import { avi } from '../support/videos.ts';

test('lesser copies and videos count as held; a photo with a sidecar of its own, and other files, are left over', async () => {
  const { library, path, json } = await scanned({
    'archive/2010/a.jpg': original,
    'archive/2011/b.jpg': another,
    'archive/2011/c.avi': avi(1),
    ...Object.fromEntries([2, 3, 4].map((seed) => [`archive/${seed}.avi`, avi(seed)])),
    'laptop/x/small.jpg': smaller,
    'laptop/y/c.avi': avi(1),
    'laptop/y/2.avi': avi(2),
    'laptop/b.jpg': another,
    'laptop/b.xmp': 'edits',
    'laptop/only.jpg': mirrored,
    'laptop/list.txt': 'milk',
    'laptop/Thumbs.db': 'litter',
  });
  const { overlaps } = await json('overlaps');
  const bytes = smaller.length + 2 * avi(1).length;
  expect(overlaps[0]).toEqual({
    folder: path('archive/2011'),
    in: path('laptop'),
    files: 2,
    covered: 2,
    bytes: another.length + 2000,
    others: 0,
  });
  expect(overlaps.slice(1)).toEqual([
    { folder: path('laptop'), in: path('archive'), files: 5, covered: 3, bytes, others: 1 },
  ]);
  expect(overlaps.map((overlap: never) => overlapWords(overlap, 'There'))).toEqual([
    'all 2 files are in There',
    '3 of 5 photos and videos are in There; 1 other file was not compared',
  ]);
  const { items } = await library.overlaps.leftOver(overlaps[1], { offset: 0, limit: 9 });
  expect(items.map((file) => file.path)).toEqual(
    ['b.jpg', 'list.txt', 'only.jpg'].map((name) => path(`laptop/${name}`)),
  );
});

test('it lists exactly the topmost folders that are mostly in another, as counting by hand does', async () => {
  const root = resolve('/photos');
  const folder = fc.array(fc.constantFrom('a', 'ab', 'c'), { maxLength: 3 }).map((parts) => join(root, ...parts));
  const property = fc.property(fc.array(fc.tuple(folder, fc.nat(7)), { maxLength: 25, size: 'max' }), (placed) => {
    const files: PlacedFile[] = placed.map(([at], n) => ({ path: join(at, `${n}.jpg`), bytes: 1, holders: [] }));
    files.forEach((file, n) => (file.holders = files.filter((_, other) => placed[other][1] === placed[n][1])));
    const above = (path: string): string[] => (path === root ? [root] : [path, ...above(dirname(path))]);
    const folders = [...new Set(placed.flatMap(([at]) => above(at)))];
    const count = (at: string) => files.filter(({ path }) => isInside(path, at)).length;
    const held = (at: string, other: string) =>
      isInside(at, other) || isInside(other, at)
        ? 0
        : count(at) - findLeftOver(files, { folder: at, in: other }).length;
    const most = (at: string) => Math.max(...folders.map((other) => held(at, other)));
    const isMostly = (at: string) => most(at) > count(at) / 2;

    const found = findOverlaps(files, [root]);
    const topmost = folders.filter((at) => isMostly(at) && !above(at).slice(1).some(isMostly));
    expect(found.map((row) => row.folder).sort()).toEqual(topmost.sort());
    for (const row of found)
      expect([row.files, row.covered, held(row.folder, row.in)]).toEqual([
        count(row.folder),
        most(row.folder),
        row.covered,
      ]);
  });
  await fc.assert(property, { numRuns: 300, seed: 1 });
});
