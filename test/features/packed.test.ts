import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  FEATURE_BYTES,
  FEATURE_LIMIT,
  HEADER_BYTES,
  PackedFeatures,
  packFeatures,
} from '../../core/features/packed.ts';
import { describe as describePicture } from '../../core/vlad/describe.ts';
import { nearest } from '../../core/vlad/nearest.ts';
import { indexedBytes } from '../../core/vlad/vector.ts';
import { mirror, scene, turn } from '../support/pictures.ts';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const side = fc.integer({ min: 1, max: 65_535 });
const feature = fc.record({
  across: between(0, 1),
  down: between(0, 1),
  scale: between(0.5, 700),
  angle: between(-Math.PI, 2 * Math.PI),
  hash: fc.uint8Array({ minLength: 16, maxLength: 16 }),
  word: fc.nat(255),
  mirroredWord: fc.nat(255),
});

describe('packed features', () => {
  it('come back in the order of their codewords, within half a step', async () => {
    const property = fc.property(side, side, fc.array(feature), (width, height, features) => {
      const packed = new PackedFeatures(
        packFeatures({
          size: { width, height },
          keypoints: features.map(({ across, down, scale, angle }) => ({
            x: across * width,
            y: down * height,
            scale,
            angle,
          })),
          hashes: Uint8Array.from(features.flatMap(({ hash }) => [...hash])),
          words: Uint8Array.from(features, ({ word }) => word),
          mirroredWords: Uint8Array.from(features, ({ mirroredWord }) => mirroredWord),
        }),
      );
      expect(packed).toMatchObject({ width, height, count: features.length });
      for (const [index, given] of features.toSorted((a, b) => a.word - b.word).entries()) {
        const record = [...packed.records.subarray(index * FEATURE_BYTES, (index + 1) * FEATURE_BYTES)];
        expect(record.toSpliced(16, 6)).toEqual([...given.hash, given.word, given.mirroredWord]);
        const fields = Buffer.from(record);
        expect(fields.readUInt16LE(16) / 0xffff).toBeCloseTo(given.across, 4);
        expect(fields.readUInt16LE(18) / 0xffff).toBeCloseTo(given.down, 4);
        expect(Math.abs(fields[20] / 24 - 1 - Math.log2(given.scale))).toBeLessThan(1 / 47);
        expect(Math.cos((fields[21] * Math.PI) / 128 - given.angle)).toBeGreaterThan(Math.cos(Math.PI / 255));
      }
    });
    await fc.assert(property, { seed: 1 });
  });

  it('give the coarsest as a stable sort by scale does', async () => {
    const property = fc.property(fc.array(fc.constantFrom(0, 1, 30, 31, 255)), fc.nat(12), (scales, count) => {
      const bytes = new Uint8Array(HEADER_BYTES + scales.length * FEATURE_BYTES);
      scales.forEach((scale, index) => (bytes[HEADER_BYTES + index * FEATURE_BYTES + 20] = scale));
      const sorted = [...scales.keys()].sort((a, b) => scales[b] - scales[a]);
      expect(new PackedFeatures(bytes).coarsest(count)).toEqual(sorted.slice(0, count).sort((a, b) => a - b));
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe("a picture's description", () => {
  const size = { width: 500, height: 375 };

  it('is the same each time, and fits in 16 KB', async () => {
    const pixels = scene(1, size);
    const described = await describePicture(pixels, 'wasm');
    expect(new PackedFeatures(described.features)).toMatchObject({ ...size, count: FEATURE_LIMIT });
    expect(described.features.length + described.vector.length).toBeLessThan(16_000);
    expect(await describePicture(pixels, 'wasm')).toEqual(described);
  });

  it.each([1, 5, 300])('has no features for a black square of %d pixels', async (side) => {
    const black = { width: side, height: side, data: new Uint8Array(side * side * 3) };
    const { features } = await describePicture(black, 'wasm');
    expect(new PackedFeatures(features).count).toBe(0);
  });

  it('finds its scene when turned, shrunk or mirrored, and knows which is the mirror image', async () => {
    const vectorsOf = (pictures) =>
      Promise.all(pictures.map(async (pixels) => (await describePicture(pixels, 'wasm')).vector));
    const scenes = [1, 2, 3, 4].map((seed) => scene(seed, size));
    const indexed = (await vectorsOf(scenes)).map((vector) => vector.subarray(0, indexedBytes(vector)));
    const queries = await vectorsOf([turn(scenes[1]), scene(3, { width: 320, height: 240 }), mirror(scenes[3])]);
    const found = nearest(
      queries.map((vector) => ({ vector, before: Infinity })),
      [{ ids: Int32Array.of(1, 2, 3, 4), vectors: Buffer.concat(indexed) }],
      { count: 1, layoutWeight: 0, colourWeight: 0 },
    );
    expect(found.flat()).toMatchObject([
      { id: 2, mirrored: false },
      { id: 3, mirrored: false },
      { id: 4, mirrored: true },
    ]);
  });
});
