import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseCall } from '../../electron/arguments.ts';
import { COMMANDS } from '../../electron/commands.ts';
import { Pace } from '../../renderer/frame/pace.ts';
import { duration, folderNames, folderOf, nameOf, trail } from '../../renderer/lib/format.ts';
import { layOut, neighbour, rowOf } from '../../renderer/photos/rows.ts';
import { keepPlaces, split } from '../../renderer/review/order.ts';

const seeded = { seed: 6 };

test('no key has two commands', () => {
  const keys = Object.values(COMMANDS).flatMap(({ keys }) => keys);
  expect(new Set(keys).size).toBe(keys.length);
});

describe('calls from the window', () => {
  test('pass when they fit the contract', () => {
    expect(parseCall('groups', 'get', [[1, 2], 24])).toEqual({ service: 'groups', method: 'get', args: [[1, 2], 24] });
  });

  test.each([
    ['folders', 'add', [['/']]],
    ['groups', 'constructor', []],
    ['photos', 'page', [{ offset: 0, limit: 1e9 }]],
    ['search', 'similar', [{ image: { path: 'a.jpg' }, top: 1 }]],
    ['removal', 'clean', [{ photoIds: [1], quarantine: 'elsewhere' }]],
    ['removal', 'clean', []],
    ['decisions', 'dismiss', [{ paths: ['a.jpg', 'b.jpg'] }]],
    [['groups'], 'ids', undefined],
  ])('are refused when they don’t: %s.%s', (service, method, args) => {
    expect(() => parseCall(service, method, args)).toThrow();
  });
});

describe('the list of groups', () => {
  test('holds the fresh groups, with those already shown first and in their order', async () => {
    const ids = fc.uniqueArray(fc.nat(40));
    await fc.assert(
      fc.property(ids, ids, (shown, fresh) => {
        const list = split(keepPlaces(shown, fresh, new Map()), fresh).present;
        const staying = shown.filter((id) => fresh.includes(id));
        expect(list.toSorted()).toEqual(fresh.toSorted());
        expect(list.slice(0, staying.length)).toEqual(staying);
      }),
      seeded,
    );
  });

  test('keeps a group in its place under a new id', () => {
    expect(keepPlaces([1, 2, 3], [9, 7, 3, 1], new Map([[2, 7]]))).toEqual([1, 7, 3, 9]);
  });

  test('puts a group that comes back where it was', () => {
    const without = keepPlaces([1, 2, 3], [3, 1], new Map());
    expect(keepPlaces(without, [3, 1, 2], new Map())).toEqual([1, 2, 3]);
  });
});

test('the grid holds each photo once, and down leads to the next row of photos', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 }),
      fc.integer({ min: 1, max: 6 }),
      (counts, columns) => {
        const rows = layOut(counts, columns);
        const tiles = rows.filter(({ heading }) => !heading);
        const photos = tiles.flatMap(({ first, count }) => Array.from({ length: count }, (_, at) => first + at));
        expect(photos).toEqual([...Array(counts.reduce((a, b) => a + b)).keys()]);
        for (const photo of photos) {
          const place = tiles.indexOf(rows[rowOf(rows, photo)]);
          expect(rows[rowOf(rows, neighbour(rows, photo, 1))]).toBe(tiles[place + 1] ?? tiles[place]);
          expect(rows[rowOf(rows, neighbour(rows, photo, -1))]).toBe(tiles[place - 1] ?? tiles[place]);
        }
      },
    ),
    seeded,
  );
});

test('the time left follows the rate, and a pause doesn’t count', () => {
  const pace = new Pace();
  const at = (ms: number, done: number, paused = false) =>
    pace.measure({ phase: 'reading', done, total: 1000, paused }, ms);
  expect(at(0, 0)).toBeUndefined();
  expect(at(2000, 100)).toEqual({ perSecond: 50, secondsLeft: 18 });
  expect(at(2100, 100, true)).toBeUndefined();
  at(9000, 100);
  expect(at(11_000, 200)).toEqual({ perSecond: 50, secondsLeft: 16 });
  expect([3, 58, 3725].map(duration)).toEqual(['5 s', '1 min', '1 h 2 min']);
});

test('a folder is named from its added folder down, unless that would be ambiguous', () => {
  expect(trail('/me/Pictures/2024', folderNames(['/me/Pic', '/me/Pictures']))).toBe('Pictures › 2024');
  expect(trail('/me/Pictures/2024', folderNames(['/backup/Pictures', '/me/Pictures']))).toBe('Pictures (me) › 2024');
  expect(trail('D:\\DCIM', folderNames(['D:\\']))).toBe('D:\\ › DCIM');
  const namesakes = ['/a/me/Photos', '/b/me/Photos', '/me/Photos', '/Photos'];
  expect([...folderNames(namesakes).values()]).toEqual(['Photos (a)', 'Photos (b)', 'Photos (me)', 'Photos (/)']);
  expect([...folderNames(['/a/b/Photos', '/b/a/b/Photos']).values()]).toEqual(['/a/b/Photos', '/b/a/b/Photos']);
});

test.each([
  ['/photos/a\\b.jpg', '/photos', 'a\\b.jpg'],
  ['/a.jpg', '/', 'a.jpg'],
  ['C:\\Photos\\a.jpg', 'C:\\Photos', 'a.jpg'],
])('%s is split into its folder and name', (path, folder, name) => {
  expect([folderOf(path), nameOf(path)]).toEqual([folder, name]);
});
