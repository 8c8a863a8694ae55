import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderNames } from '../../renderer/lib/format.ts';
import { middleOf, nudged } from '../../renderer/search/region.ts';

const seeded = { seed: 1, numRuns: 300 };

test('the search box stays inside the picture, whatever the keys', async () => {
  const side = fc.integer({ min: 1, max: 9000 });
  const step = fc.integer({ min: -1, max: 1 });
  const keys = fc.array(fc.tuple(step, step, fc.boolean()), { maxLength: 60, size: 'max' });
  await fc.assert(
    fc.property(fc.record({ width: side, height: side }), keys, (picture, keys) => {
      const box = keys.reduce((box, [x, y, shift]) => nudged(box, picture, [x, y], shift), middleOf(picture));
      const margins = [box.x, box.y, picture.width - box.x - box.width, picture.height - box.y - box.height];
      expect(Math.min(...margins, box.width - 1, box.height - 1)).toBeGreaterThanOrEqual(0);
    }),
    seeded,
  );
});

test('no two folders are called the same', async () => {
  const parts = fc.array(fc.constantFrom('a', 'b', 'Photos', 'Photos (a)'), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.property(fc.uniqueArray(parts.map((names) => `/${names.join('/')}`)), (paths) => {
      expect(new Set(folderNames(paths).values()).size).toBe(paths.length);
    }),
    seeded,
  );
});
