import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Codebook } from '../../core/vlad/codebook.ts';
import { aggregate, encode, normalise } from '../../core/vlad/encoder.ts';
import { dots, rootSift, UNIT } from '../../core/vlad/rows.ts';
import { dot, randomRows, rowsOf, split, squaredDistance } from './rows.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 5));

describe('an example worked out by hand, in two dimensions', () => {
  const codebook = new Codebook(rowsOf([0, 0], [16, 0], [0, 40]));
  //   x         c1  c2  quarter point  x - c1    nearer to  ANNC residual
  //   (1, 3)    0   1   (4, 0)         (1, 3)    c1         (1, 3)
  //   (3, -12)  0   1   (4, 0)         (3, -12)  q          (-1, -12)
  //   (12, 1)   1   0   (12, 0)        (-4, 1)   q          (0, 1)
  //   (11, 0)   1   0   (12, 0)        (-5, 0)   q          (-1, 0)
  const descriptors = rowsOf([1, 3], [3, -12], [12, 1], [11, 0]);
  const assignments = codebook.assign(descriptors);
  const cells = (...starts) => [...rowsOf(...starts)];

  it('assigns the two nearest codewords', () => {
    expect(assignments).toEqual({
      nearest: Uint8Array.of(0, 0, 1, 1),
      second: Uint8Array.of(1, 1, 0, 0),
      margins: Float32Array.of(234 - 10, 313 - 153, 145 - 17, 121 - 25),
    });
  });

  it('sums the residuals of VLAD', () => {
    expect([...aggregate(descriptors, assignments, codebook, 'vlad')]).toEqual(cells([4, -9], [-9, 1], [0, 0]));
  });

  it('sums the residuals of ANNC-VLAD', () => {
    expect([...aggregate(descriptors, assignments, codebook, 'annc-vlad')]).toEqual(cells([0, -9], [-1, 1], [0, 0]));
  });

  it('takes signed square roots and scales them to length 1', () => {
    const scaled = (roots, squares) => near(roots.map((root) => root / Math.sqrt(squares)));
    expect([...encode(descriptors, assignments, codebook, 'vlad')]).toEqual(
      scaled(cells([2, -3], [-3, 1], [0, 0]), 23),
    );
    // ANNC-VLAD is the default.
    expect([...encode(descriptors, assignments, codebook)]).toEqual(scaled(cells([0, -3], [-1, 1], [0, 0]), 11));
  });

  it('keeps the codeword for a descriptor midway to the quarter point', () => {
    const midway = rowsOf([2, 5]);
    expect([...aggregate(midway, codebook.assign(midway), codebook, 'annc-vlad')]).toEqual(
      cells([2, 5], [0, 0], [0, 0]),
    );
  });

  it('encodes no descriptors as zeros', () => {
    expect([...encode(rowsOf(), codebook.assign(rowsOf()), codebook)]).toEqual(cells([0, 0], [0, 0], [0, 0]));
  });
});

describe('the encoder', () => {
  it('agrees with measuring the distance to each codeword and to the quarter point', async () => {
    const taken = { codeword: 0, quarter: 0 };
    const property = fc.property(fc.integer({ min: 2, max: 256 }), fc.nat(), (size, seed) => {
      const codebook = new Codebook(randomRows(size, seed));
      const words = split(codebook.words);
      // From on a codeword to far from any, so that both outcomes are met.
      const descriptors = randomRows(20, seed + 1).map((value, at) => {
        const row = at >> 7;
        return value + (row / 19) * (words[(row * 31) % size][at % 128] - value);
      });
      const expected = words.map(() => Array(128).fill(0));
      for (const x of split(descriptors)) {
        const distances = words.map((word) => squaredDistance(x, word));
        const [first, second] = [...words.keys()].sort((a, b) => distances[a] - distances[b]);
        const quarter = words[first].map((value, i) => value + (words[second][i] - value) / 4);
        const from = squaredDistance(x, quarter) < distances[first] ? quarter : words[first];
        taken[from === quarter ? 'quarter' : 'codeword']++;
        x.forEach((value, i) => (expected[first][i] += value - from[i]));
      }
      const sums = aggregate(descriptors, codebook.assign(descriptors), codebook, 'annc-vlad');
      expect(squaredDistance([...sums], expected.flat())).toBe(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
    expect(Math.min(taken.codeword, taken.quarter)).toBeGreaterThan(100);
  });

  it('normalises any vector as the definition does', async () => {
    const values = fc.array(fc.integer({ min: -4e6, max: 4e6 }), { minLength: 1 });
    const property = fc.property(values, (sums) => {
      const roots = sums.map((sum) => Math.sign(sum) * Math.sqrt(Math.abs(sum)));
      const length = Math.hypot(...roots) || 1;
      expect([...normalise(Float32Array.from(sums))]).toEqual(near(roots.map((root) => root / length)));
    });
    await fc.assert(property, { seed: 1, examples: [[[0, 0]]] });
  });
});

describe('rows', () => {
  it('become RootSIFT: the square root of each share of the total', () => {
    const descriptors = new Uint8Array(256);
    descriptors.set([9, 0, 16, 25, 50]);
    const roots = [0.3, 0, 0.4, 0.5, Math.SQRT1_2].map((root) => Math.round(root * UNIT));
    expect(rootSift(descriptors)).toEqual(rowsOf(roots, []));
  });

  it('multiply exactly, however many there are', async () => {
    const property = fc.property(fc.nat(9), fc.nat(13), fc.nat(), (rowCount, columnCount, seed) => {
      const rows = randomRows(rowCount, seed);
      const columns = randomRows(columnCount, seed + 1).map((value) => value - 700);
      expect([...dots(rows, columns)]).toEqual(
        split(rows).flatMap((row) => split(columns).map((column) => dot(row, column))),
      );
    });
    await fc.assert(property, { seed: 1 });
  });
});
