import { createRequire } from 'node:module';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../core/basics/errors.ts';
import { seededRandom } from '../../core/basics/random.ts';
import { encode } from '../../core/vlad/encoder.ts';
import { kMeans } from '../../core/vlad/k-means.ts';
import { parseModel, serialiseModel } from '../../core/vlad/model.ts';
import { principalComponents } from '../../core/vlad/pca.ts';
import { reduce } from '../../core/vlad/reduction.ts';
import { mirrorRows } from '../../core/vlad/rows.ts';
import { train } from '../../core/vlad/training.ts';
import { randomRows, rowsOf, split } from './rows.ts';

describe('k-means', () => {
  it('finds the middles of two clusters from any start', () => {
    const points = rowsOf([0, 0], [10, 2], [2, 10], [1000, 900], [1020, 940]);
    for (let seed = 0; seed < 20; seed++) {
      const words = split(kMeans(points, 2, seededRandom(seed)).words).sort((a, b) => a[0] - b[0]);
      expect(words).toEqual(split(rowsOf([4, 4], [1010, 920])));
    }
  });

  it.each([16, 17, 63, 255, 256])('learns %d words that are all used, the same for the same seed', (size) => {
    const points = randomRows(1500, 1);
    const [codebook, again, other] = [1, 1, 2].map((seed) => kMeans(points, size, seededRandom(seed)));
    expect(new Set(codebook.assign(points).nearest).size).toBe(size);
    expect(again.words.join()).toBe(codebook.words.join());
    expect(other.words.join()).not.toBe(codebook.words.join());
  });

  it('copes with fewer distinct points than words', () => {
    const points = rowsOf([5], [5], [900]);
    const { words } = kMeans(points, 16, seededRandom(1));
    expect(new Set(split(words).map(([first]) => first))).toEqual(new Set([5, 900]));
  });
});

describe('PCA', () => {
  it('finds the mean, the axes and the variances of a cross', () => {
    // About (100, 200): 50 either way along (3, 4), and 5 either way along (4, -3).
    const { mean, axes, variances } = principalComponents(rowsOf([130, 240], [70, 160], [104, 197], [96, 203]));
    expect([...mean.subarray(0, 3)]).toEqual([100, 200, 0]);
    expect(variances.slice(0, 3)).toEqual([1250, 12.5, 0].map((value) => expect.closeTo(value)));
    expect(Math.abs(0.6 * axes[0][0] + 0.8 * axes[0][1])).toBeCloseTo(1, 6);
    expect(Math.abs(0.8 * axes[1][0] - 0.6 * axes[1][1])).toBeCloseTo(1, 6);
  });
});

describe('training', () => {
  const pictures = Array.from({ length: 30 }, (_, seed) => randomRows(100, seed));
  const hashesBy = ({ codebook, cellHashing, featureHashing }, rows) => ({
    cells: reduce(encode(rows, codebook.assign(rows), codebook), cellHashing),
    features: featureHashing.hash(rows),
  });

  it('gives the same file for the same seed', () => {
    const [file, again, other] = [1, 1, 2].map((seed) => serialiseModel(train(pictures, 16, seed)));
    expect([file.equals(again), file.equals(other)]).toEqual([true, false]);
  });

  it.each([17, 256])('gives a model of %d words that works the same when read from its file', (words) => {
    const model = train(pictures, words, 1);
    const file = serialiseModel(model);
    expect(file.length).toBeLessThan(10e6);
    const read = parseModel(Buffer.concat([Buffer.of(0), file]).subarray(1)); // at an odd address
    const rows = randomRows(300, 99);
    const { cells, features } = hashesBy(model, rows);
    expect(cells).toHaveLength(words * 16);
    expect(new Set(cells).size).toBeGreaterThan(100);
    expect(hashesBy(read, rows)).toEqual({ cells, features });
    expect(read.featureHashing.hash(mirrorRows(rows))).toEqual(features.map((_, at) => features[at ^ 8]));
  });

  it.each([15, 257, 20.5, NaN])('refuses %d words', (words) => {
    expect(() => train(pictures, words, 1)).toThrow(new UserError('A codebook has from 16 to 256 words.'));
  });

  it('refuses photos with too little in them', () => {
    expect(() => train([rowsOf(), pictures[0]], 16, 1)).toThrow(/too little detail/);
  });

  it('has left a whole model of 64 words in the repository', () => {
    const file = readFileSync(createRequire(import.meta.url).resolve('#model'));
    const model = parseModel(file);
    expect(model.codebook.size).toBe(64);
    expect(serialiseModel(model).equals(file)).toBe(true);
  });
});
