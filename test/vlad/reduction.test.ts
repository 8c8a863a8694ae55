import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reduce, unitCells } from '../../core/vlad/reduction.ts';
import { SignProjection, UNIT } from '../../core/vlad/rows.ts';
import { bitsOf, dot, randomRows, rowsOf, split } from './rows.ts';

describe('reduction', () => {
  it('scales each cell to the same length', () => {
    const cells = unitCells(Float32Array.from(rowsOf([3, -4], [], [0, 0, 1])));
    expect(cells).toEqual(rowsOf([0.6 * UNIT, -0.8 * UNIT], [], [0, 0, UNIT]));
  });

  it('keeps one bit for each axis of each cell, and none for an empty cell', () => {
    // Each axis is one coordinate, and a value passes from 0 upwards.
    const identity = Array.from({ length: 3 * 128 }, (_, axis) => [...Array(axis % 128).fill(0), 1]);
    const hashing = new SignProjection(rowsOf(...identity), new Int32Array(3 * 128).fill(-1));
    const vector = Float32Array.from(rowsOf([3, -4, 1, -1], [], [...Array(15).fill(0), -2]));
    const rest = Array(14).fill(255);
    expect(split(reduce(vector, hashing), 16)).toEqual([
      [0b11110101, 255, ...rest],
      Array(16).fill(0),
      [255, 127, ...rest],
    ]);
  });

  it('hashes as comparing each product with its threshold does, with one set of axes or one for each row', async () => {
    const property = fc.property(fc.integer({ min: 1, max: 5 }), fc.boolean(), fc.nat(), (count, shared, seed) => {
      const sets = shared ? 1 : count;
      const axes = randomRows(sets * 128, seed).map((value) => value - 570);
      const thresholds = Int32Array.from(randomRows(sets, seed + 1), (value) => (value - 570) * 3000);
      const rows = randomRows(count, seed + 2);
      const eachAxis = split(axes);
      const expected = split(rows).flatMap((row, index) =>
        row.map((_, bit) => {
          const axis = (index % sets) * 128 + bit;
          return Number(dot(row, eachAxis[axis]) > thresholds[axis]);
        }),
      );
      expect(bitsOf(new SignProjection(axes, thresholds).hash(rows))).toEqual(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });
});
