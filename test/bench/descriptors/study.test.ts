import { describe, expect, it } from 'vitest';
import { sandbox } from '../../support/library.ts';
import { random } from '../../support/pictures.ts';
import { averagePrecision, findCollections, ranksOf, scoreScenes } from './collections.ts';
import { learnPca } from './reductions.ts';
import { cosines } from './vectors.ts';

describe("the descriptor study's scores", () => {
  it('follow the trapezoid rule', () => {
    expect(averagePrecision([0, 1])).toBe(1);
    expect(averagePrecision([1])).toBe(0.25);
    expect(averagePrecision([0, 2])).toBeCloseTo((1 + (1 / 2 + 2 / 3) / 2) / 2, 9);
  });

  it('leave the query out, and count ties as wrong', () => {
    expect(ranksOf(1, [1, 2, 3], Float32Array.of(0.5, 1, 0.5, 0.9, 0.1))).toEqual([0, 2]);
  });

  it('find the scenes of the official folders by their names', () => {
    const { write } = sandbox();
    const holidays = ['100000', '100001', '100100', '100101', '100102'].map((name) =>
      write(`jpg/${name}.jpg`, 'photo'),
    );
    const ukbench = [0, 1, 2, 3, 4, 5, 6, 7].map((number) => write(`full/ukbench0000${number}.jpg`, 'photo'));
    const others = [write('thumbnails/ukbench00003.jpg', '.'), write('cat.jpg', 'photo')];
    const found = findCollections([...holidays, ...ukbench, ...others].reverse());
    expect(found).toMatchObject([
      {
        paths: holidays,
        scenes: [
          [0, 1],
          [2, 3, 4],
        ],
      },
      {
        paths: ukbench,
        scenes: [
          [0, 1, 2, 3],
          [4, 5, 6, 7],
        ],
      },
    ]);
    // Photos are as alike as their numbers are near, and the last is a distractor that is like them all.
    const similarities = (count) => (queries) =>
      queries.map((query) =>
        Float32Array.from({ length: count + 1 }, (_, at) => (at === count ? 0 : -Math.abs(at - query))),
      );
    expect(scoreScenes(found[0], similarities(5))).toEqual([25, 100 * averagePrecision([2, 4])]);
    expect(scoreScenes(found[1], similarities(8))).toEqual([2.75, 2.75]);
  });
});

describe("the descriptor study's PCA", () => {
  it('keeps the angles about the mean when it has room for every direction', () => {
    const next = random(1);
    const vectors = Array.from({ length: 40 }, () => Float32Array.from({ length: 300 }, () => next() / 20));
    const mean = vectors.reduce(
      (sum, vector) => sum.map((value, at) => value + vector[at] / 40),
      new Float32Array(300),
    );
    const centred = vectors.map((vector) => vector.map((value, at) => value - mean[at]));
    const [expected] = cosines(centred.map((vector) => vector.map((value) => value / Math.hypot(...vector))))([3]);
    const [found] = learnPca(vectors)(vectors)([3]);
    expect(found[3]).toBeCloseTo(1, 3);
    expect([...found]).toEqual([...expected].map((cosine) => expect.closeTo(cosine, 2)));
  });
});
