import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { PackedFeatures, packFeatures } from '../../core/features/packed.ts';
import { align } from '../../core/matching/measure/alignment.ts';
import { candidatesFor } from '../../core/matching/candidates.ts';
import { compareClocks } from '../../core/matching/measure/clocks.ts';
import { wholeFrame } from '../../core/matching/classify/frames.ts';
import { KeyIndex } from '../../core/matching/key-index.ts';
import { apply, compose, determinant, invert } from '../../core/model/transform.ts';
import { describe } from '../../core/vlad/describe.ts';
import { indexedBytes } from '../../core/vlad/vector.ts';
import { crop, mirror, random, scene } from '../support/pictures.ts';

const seeded = { seed: 1 };
const number = fc.double({ min: -3, max: 3, noNaN: true });
const transforms = fc
  .tuple(number, number, number, number, number, number)
  .filter((values) => Math.abs(determinant(values)) > 0.05);

it('undoes a transform with its inverse', async () => {
  await fc.assert(
    fc.property(transforms, number, number, (transform, x, y) => {
      const [u, v] = apply(compose(invert(transform), transform), x, y);
      expect(Math.hypot(u - x, v - y)).toBeLessThan(1e-9);
    }),
    seeded,
  );
});

it('recovers any turn, scale and mirroring from features, half of which match at random places', async () => {
  const size = { width: 500, height: 500 };
  const [turns, scales] = [
    fc.double({ min: 0, max: 6.28, noNaN: true }),
    fc.double({ min: 0.3, max: 0.7, noNaN: true }),
  ];
  const property = fc.property(fc.nat(), turns, scales, fc.boolean(), (seed, turn, scale, mirrored) => {
    const next = random(seed);
    const [a, b] = [scale * Math.cos(turn), scale * Math.sin(turn)];
    const moved = (x, y) => {
      const [across, down] = [(mirrored ? -1 : 1) * (x - 250), y - 250];
      return { x: 250 + a * across - b * down, y: 250 + b * across + a * down };
    };
    const anywhere = () => ({ x: 500 * next(), y: 500 * next(), scale: 3 + 9 * next(), angle: 6.28 * next() });
    const inner = Array.from({ length: 80 }, anywhere);
    const outer = inner.map((point, index) => {
      const angle = (mirrored ? Math.PI - point.angle : point.angle) + turn;
      return index % 2 ? anywhere() : { ...moved(point.x, point.y), scale: point.scale * scale, angle };
    });
    const hashes = Uint8Array.from({ length: 80 * 16 }, () => 256 * next());
    const words = Uint8Array.from(inner, () => 64 * next());
    const packed = (keypoints, hashes) =>
      new PackedFeatures(packFeatures({ size, keypoints, hashes, words, mirroredWords: words }));
    const first = packed(outer, mirrored ? hashes.map((_, at) => hashes[at ^ 8]) : hashes);

    for (const effort of ['quick', 'thorough'] as const) {
      const { transform, exact, inliers } = align(first, packed(inner, hashes), mirrored, effort);
      const [[u, v], corner] = [apply(transform, 1, 0), moved(500, 0)];
      expect(Math.hypot(500 * u - corner.x, 500 * v - corner.y)).toBeLessThan(0.2);
      expect(exact).toBeGreaterThan(32);
      expect(inliers).toBeLessThan(43);
    }
    expect(align(first, packed([], hashes), mirrored, 'thorough')).toBeUndefined();
  });
  await fc.assert(property, seeded);
});

it('snaps to a whole frame only within reach', () => {
  expect(wholeFrame([0.001, 0.999, -1, 0, 1.001, 0], 0.004)).toEqual([0, 1, -1, 0, 1, 0]);
  expect(wholeFrame([1, 0, 0, 1, 0.01, 0], 0.004)).toBeUndefined();
  expect(wholeFrame([1, 0, 0, 1, 1, 0], 0.004)).toBeUndefined();
});

it('takes whole quarter-hours for a corrected clock, and any other gap for another capture', async () => {
  const at = (time) => ({ takenAt: new Date(time).toISOString().slice(0, 23) });
  await fc.assert(
    fc.property(
      fc.nat(2e9),
      fc.integer({ min: 1, max: 200 }),
      fc.integer({ min: 1, max: 899_999 }),
      (start, quarters, rest) => {
        expect(compareClocks(at(start), at(start))).toBe('unknown');
        expect(compareClocks(at(start), at(start + quarters * 900_000))).toBe('shifted');
        expect(compareClocks(at(start + quarters * 900_000 + rest), at(start))).toBe('apart');
      },
    ),
    seeded,
  );
  expect(compareClocks({ takenAt: '2024-05-17T14:03:09.250' }, { takenAt: '2024-05-17T14:03:09' })).toBe('unknown');
  expect(compareClocks({}, at(0))).toBe('unknown');
});

it('finds a mirrored crop through the key index, far from its original', async () => {
  const size = { width: 500, height: 375 };
  const pictures = Array.from({ length: 12 }, (_, seed) => scene(seed, size));
  pictures.push(mirror(crop(scene(1, { width: 750, height: 562 }), { x: 100, y: 80, ...size })));
  const described = await Promise.all(pictures.map((pixels) => describe(pixels, 'wasm')));
  const photos = described.map(({ vector, features }, id) => ({ id, vector, features: new PackedFeatures(features) }));
  const shards = photos.map(({ id, vector }) => ({
    ids: Int32Array.of(id),
    vectors: vector.slice(0, indexedBytes(vector)),
  }));
  const keys = new KeyIndex();
  keys.add(photos.slice(0, 5).map(({ features }) => features));
  keys.add(photos.slice(5).map(({ features }) => features));
  const [[best]] = candidatesFor(photos.slice(-1), shards, keys.table);
  expect(best).toMatchObject({ id: 1, mirrored: true });
  expect(best).toEqual(candidatesFor(photos.slice(-1), shards)[0][0]);
});
